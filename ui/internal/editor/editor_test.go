package editor

import "testing"

func TestLine(t *testing.T) {
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "nano")
	for setting, want := range map[string]string{
		"":                            "nano +7 '/a b/$x.go'",
		"emacsclient -t":              "emacsclient -t +7 '/a b/$x.go'",
		"/usr/bin/code":               "/usr/bin/code --wait --goto '/a b/$x.go':7",
		"hx":                          "hx '/a b/$x.go':7",
		`idea --line {line} "{file}"`: "idea --line 7 '/a b/$x.go'",
	} {
		if got := Line(setting, "/a b/$x.go", 7); got != want {
			t.Errorf("%q: got %s", setting, got)
		}
	}
}
