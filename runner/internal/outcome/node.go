package outcome

import (
	"bytes"
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// nodeResult takes one result of Node's test runner or another TAP producer, which report on a group as on a test.
// It returns the case, not yet counted, and whether that is a test: it holds no tests, or it failed by itself.
func nodeResult(t *tally, open *groups, title []byte, indent int, status testcase.Status) (c testcase.Case, isTest bool) {
	var own group
	for _, g := range *open {
		if g.indent == indent {
			own = g
		}
	}
	open.leave(indent)
	c = open.caseOf(title, 0)
	c.Status = status
	passed := status == testcase.Passed && (!own.hasTests || own.hasPassed)
	if n := len(*open); n > 0 {
		parent := &(*open)[n-1]
		parent.hasTests = true
		parent.hasPassed = parent.hasPassed || passed
		parent.hasFailed = parent.hasFailed || status == testcase.Failed
	}
	if own.hasTests && passed {
		t.listPassing(c.Name)
	}
	return c, !own.hasTests || status == testcase.Failed && !own.hasFailed
}

// isFileResult says whether Node reports on a whole file, which it does when
// the file held no test or did not load.
func isFileResult(open groups, title []byte, indent int) bool {
	return indent == 0 && bytes.IndexByte(title, '.') > 0 && jsTestFile().Match(title) && (len(open) == 0 || !open[0].hasTests)
}

// noteLoadError finds the error that Node printed before a file's failure.
func noteLoadError(t *tally, file []byte, at int64) {
	var thrownError string
	for _, line := range t.log.lines(at-lineEnds, at) {
		if jsError().MatchString(line) {
			thrownError = strings.TrimPrefix(line, "# ")
		}
	}
	t.buildError.note(path.Base(clip(file))+" failed outside any test", thrownError)
}
