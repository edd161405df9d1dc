package findings

import (
	"slices"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	for name, tc := range map[string]struct {
		base, now string
		want      []string
	}{
		"moved by the fix": {"/base/a.go:3:1: unused x\n\tx := 1\n2 issues:", "/now/a.go:14:1: unused x\n\tx := 2\n1 issue:", nil},
		"one more of the same": {
			"a.py:3:1: E501 too long", "a.py:3:1: E501 too long\na.py:9:1: E501 too long", []string{"a.py:9:1: E501 too long"},
		},
		"one traded for another": {"a1.py:3:1: E501 x", "a2.py:3:1: E501 x\na1.py:3:1: E502 x", []string{"a2.py:3:1: E501 x", "a1.py:3:1: E502 x"}},
		"rows under a file": {
			"/base/a.js\n  1:7  error  no x  no-undef\n\n/base/b.js\n  1:1  error  semi\n✖ 2 problems",
			"/now/a.js\n  12:7   error  no x  no-undef\n/now/b.js\n  3:7  error  no x  no-undef\n✖ 2 problems",
			[]string{"b.js:3:7  error  no x  no-undef"},
		},
		"rows under a new file": {"a.js\n  1:1  error  semi", "a.js\n  1:1  error  semi\nb.js\n  2:1  error  semi", []string{"b.js:2:1  error  semi"}},
		"a place under its message": {
			"warning: needless return\n --> src/a.rs:3:5\nerror: could not compile `a` due to 2 previous errors",
			"warning: needless borrow\n --> src/a.rs:3:5\nerror: could not compile `a` due to 1 previous error",
			[]string{"warning: needless borrow --> src/a.rs:3:5"},
		},
		"a formatter's list":   {"a.go\n", "\x1b[1ma.go\x1b[0m\nb.go\n", []string{"b.go"}},
		"the linter crashed":   {"a.go:1: x", "a.go:1: x\npanic: boom", []string{"panic: boom"}},
		"nothing like a place": {"tabs are wrong (took 3s)", "tabs are wrong (took 12s)\nthe licence is missing", []string{"the licence is missing"}},
		"an endless line":      {"a.go:1: x", "a.go:1: x\n" + strings.Repeat("=", 3*longestLine) + "\nb.go:1: x", []string{"b.go:1: x"}},
	} {
		got, err := Compare(Log{strings.NewReader(tc.base), "/base"}, Log{strings.NewReader(tc.now), "/now"})
		if err != nil || !slices.Equal(got.Lines, tc.want) || got.New != len(tc.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}
