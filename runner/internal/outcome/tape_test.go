package outcome

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

func TestAnExceptionFailsTheTapeTestThatThrewIt(t *testing.T) {
	const (
		start   = "TAP version 13\n# two\nok 1 should be strictly equal\n# empty\n"
		message = "TypeError: Reduce of empty array with no initial value\n"
		inCode  = "    at Array.reduce (<anonymous>)\n    at exports.avg (/app/calc.js:1:24)\n"
		inTest  = "    at Test.<anonymous> (/app/test/calc.js:4:52)\n    at Test.run (/app/node_modules/tape/lib/test.js:211:28)\n\nNode.js v20.20.2\n"
		passed  = "ok 2 should be strictly equal\n"
	)
	for name, tc := range map[string]struct {
		log  string
		exit int
		want Kind
	}{
		"before any assertion":       {start + message + inCode + inTest, 1, Crashed},
		"after one that passed":      {start + passed + message + inCode + inTest, 1, Crashed},
		"a name that the base lacks": {start + "TypeError: avg is not a function\n" + inTest, 1, BuildError},
		"in a child process":         {start + message + inCode + inTest + passed + "1..2\n", 0, Passed},
	} {
		cases, report := readCases(t, []byte(tc.log), tc.exit)
		want := map[string]testcase.Status{"two": testcase.Passed, "empty": testcase.Failed}
		if tc.want == Passed {
			want["empty"] = testcase.Passed
		}
		if diff := cmp.Diff(want, statuses(cases)); diff != "" || report.Kind != tc.want {
			t.Errorf("%s: it %s\n%s", name, report.Kind, diff)
		}
		if tc.want == Crashed && !strings.Contains(report.Excerpt, "Reduce of empty array") {
			t.Errorf("%s: the excerpt is %q", name, report.Excerpt)
		}
	}
}
