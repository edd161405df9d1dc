package project

import "testing"

func TestNames(t *testing.T) {
	for _, tc := range []struct {
		command, file string
		want          bool
	}{
		{"sh ./repro.sh|tail", "repro.sh", true},
		{"sh 'my repro.sh'", "my repro.sh", true},
		{`sh my\ repro.sh`, "my repro.sh", true},
		{"(cd 'my app' && run <in.txt)", "my app/in.txt", true},
		{"CASES=a.json run", "a.json", true},
		{"run --cases='my a.json'", "my a.json", true},
		{"bash -c 'cd app&&sh repro.sh'", "app/repro.sh", true},
		{`node -e "require('./repro.js')"`, "repro.js", true},
		{"make test # not repro.sh", "repro.sh", false},
		{"sh old/repro.sh", "repro.sh", false},
	} {
		if Names(tc.command, tc.file) != tc.want {
			t.Errorf("%s in %s: want %v", tc.file, tc.command, tc.want)
		}
	}
}
