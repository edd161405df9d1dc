package testtree

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
)

func TestAGistSaysWhatWentWrong(t *testing.T) {
	for message, want := range map[string]string{
		"a_test.go:3: got 1, want 2\nmore":                                                                         "got 1, want 2",
		"Expected\n    <int>: 1\nto equal\n    <int>: 2\nmore":                                                     "Expected <int>: 1 to equal <int>: 2",
		"a_test.go:3: \n\tError Trace:\t/x/a_test.go:3\n\tError:  \tNot equal: \n\t\texpected: 2\n\t\tactual  : 1": "Error: Not equal: expected: 2 actual : 1",
	} {
		if got := gistOf(&model.TestRow{Case: testcase.Case{Status: testcase.Failed, Message: message}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
