package reported

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

func TestCompare(t *testing.T) {
	const nilPointer = "runtime error: invalid memory address 0xc0001 or nil pointer"
	crash := ledger.Failure{Message: "panic: " + nilPointer, File: "cart.go", Line: 8, Function: "Average"}
	from := func(file string, line int, function, text string) Shown {
		return Shown{Failure: ledger.Failure{File: file, Line: line, Function: function}, Text: text, StartsInTest: strings.Contains(file, "_test")}
	}
	for name, tc := range map[string]struct {
		report ledger.Failure
		shown  []Shown
		want   Likeness
		says   string
	}{
		"moved lines and another address": {
			crash, []Shown{from("cart.go", 20, "shop.(*Cart).Average", "panic: runtime error: invalid memory address 0xff or nil pointer [recovered]")},
			SameMessage, "the same message, from Average in cart.go",
		},
		"a test that catches it":        {crash, []Shown{from("cart_test.go", 3, "TestEmpty", "got "+nilPointer)}, SameMessage, "same message as"},
		"a common message from another": {crash, []Shown{from("user.go", 8, "Name", nilPointer)}, SameMessage, "but from Name in user.go"},
		"another message":               {crash, []Shown{from("cart.go", 9, "Average", "panic: divide by zero")}, SameFrame, "with another message"},
		"another function on that line": {crash, []Shown{from("cart.go", 8, "Total", "panic: divide by zero")}, Different, "nil pointer, from Average"},
		"the second test has it":        {crash, []Shown{{Text: "got 1"}, from("cart.go", 8, "Average", nilPointer)}, SameMessage, "shows the reported"},
		"top-level code":                {ledger.Failure{File: "a.py", Line: 2}, []Shown{from("a.py", 2, "", "")}, SameFrame, "a.py:2"},
		"one word says too little":      {ledger.Failure{Message: "AssertionError"}, []Shown{{Text: "AssertionError"}}, Different, "(AssertionError)"},
		"a longer number":               {ledger.Failure{Message: "got 1"}, []Shown{{Text: "got 12"}}, Different, "(got 1)"},
		"escapes in the report":         {ledger.Failure{Message: "a\x1b]0;title\a\nb"}, []Shown{{}}, Different, "(a b)"},
	} {
		if got := Compare(tc.report, tc.shown); got.Likeness != tc.want || !strings.Contains(got.Sentence, tc.says) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
