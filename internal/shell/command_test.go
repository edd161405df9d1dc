package shell

import (
	"slices"
	"testing"
)

func TestPlainCommand(t *testing.T) {
	for line, want := range map[string][]string{
		`go test -run 'A|B' "./a b"`:   {"go", "test", "-run", "A|B", "./a b"},
		`cd "$D" && go test $P <input`: {"go", "test", "$P"},
		"go test # > log":              {"go", "test"},
	} {
		if got := PlainCommand(line); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", line, got)
		}
	}
	for _, line := range []string{"", "a | b", "a > log", "a 2>&1", "X=1 a", "a; b", "a\nb", "a && b", "cd x || a", "cd x && a | b", "a &", "! a", "(a)", "a 'b"} {
		if got := PlainCommand(line); got != nil {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
