package bisect

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

func TestWhichFailuresAreTheSame(t *testing.T) {
	code := testCode{home: "a_test.go", whole: map[string]string{"a_test.go": "t.Logf(\"%d\", n)\nt.Error(a)\nt.Error(b)\n"}}
	for name, tc := range map[string]struct {
		today, then string
		want        Verdict
	}{
		"another value":             {"a_test.go:2: got 1", "a_test.go:2: got 2", OtherFailure},
		"the same words elsewhere":  {"a_test.go:2: wrong", "a_test.go:3: wrong", OtherFailure},
		"a further complaint":       {"a_test.go:3: b", "a_test.go:2: a\na_test.go:3: b", SameFailure},
		"one complaint of two":      {"a_test.go:2: a\na_test.go:3: b", "a_test.go:3: b", Untestable},
		"another log":               {"a_test.go:1: 7\na_test.go:2: a", "a_test.go:1: 8\na_test.go:2: a", SameFailure},
		"only the log is the same":  {"a_test.go:1: 7\na_test.go:2: a", "a_test.go:1: 7\na_test.go:3: b", OtherFailure},
		"other prints":              {"hello\na_test.go:2: a\nbye", "a_test.go:2: a\ngoodbye", SameFailure},
		"another second line":       {"a_test.go:2: want 1\n    got 2", "a_test.go:2: want 1\n    got 3", OtherFailure},
		"a helper that moved":       {"util.go:20: a", "util.go:31: a", SameFailure},
		"a panic at another place":  {"panic: nil map\n[signal pc=0x4f2]", "panic: nil map\n[signal pc=0x511]", SameFailure},
		"another panic":             {"panic: index [3]", "panic: no refunds yet", OtherFailure},
		"addresses and times":       {"<Cart at 0x7f3a2b10> in /tmp/a1/x after 0.31s", "<Cart at 0x7f99aa00> in /tmp/b2/x after 1.2s", SameFailure},
		"a duration that is wrong":  {"got 5s", "got 3s", OtherFailure},
		"frames of Node":            {"Error: no\n    at a (x.js:1:2)", "Error: no\n    at b (y.js:3:4)\n    at c (y.js:9:1)", SameFailure},
		"frames of Python":          {"  File \"a.py\", line 3, in f\n    g()\nKeyError: 1", "  File \"b.py\", line 9, in h\n    i()\nKeyError: 1", SameFailure},
		"the same exception's type": {"KeyError: 'a'", "KeyError: 'b'", OtherFailure},
	} {
		today := symptomOf(testcase.Case{Message: tc.today}, code.lineAt)
		if got := today.in(symptomOf(testcase.Case{Message: tc.then}, code.lineAt)); got != tc.want {
			t.Errorf("%s: got %s, want %s", name, got, tc.want)
		}
	}
}
