package shell

import (
	"flag"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestCommands(t *testing.T) {
	want := [][]Word{
		{{"export", "export"}, {"A=1", "A=1"}},
		{{"B=x y", "B='x y'"}, {"jest", "jest"}, {"a && $b", `"a && $b"`}},
		{{"tee", "tee"}},
	}
	if diff := cmp.Diff(want, Commands(`export A=1;B='x y' jest "a && $b"|tee # mocha`)); diff != "" {
		t.Error(diff)
	}
}

func TestWords(t *testing.T) {
	for line, want := range map[string][]string{
		`A=b run my\ file "\"x\d" <in`: {"b", "run", "my file", `"x\d`, "in"},
		`echo $(cat list)`:             {"echo", "$(cat list)", "cat", "list"},
		`echo 'open`:                   nil,
	} {
		if diff := cmp.Diff(want, Words(line)); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

func TestAnyLineCanBeRead(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	pieces := []string{"a", " ", "=", "'", `"`, "`", `\`, "$", "(", ")", "{", "}", "<<", "\n", "\r", "\x00", "export ", ";", "é"}
	rapid.Check(t, func(t *rapid.T) {
		line := ""
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces") {
			line += piece
		}
		for _, command := range Commands(line) {
			if len(command) == 0 {
				t.Fatalf("%q has a command without words", line)
			}
		}
		Words(line)
	})
}
