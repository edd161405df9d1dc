package outcome

import (
	"bytes"
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// groupSeparator joins the titles of a JavaScript test and the groups around it.
const groupSeparator = " > "

var (
	jsFile     = lazyre.New(`\.[cm]?[jt]sx?$`)
	jsTestFile = lazyre.New(`^(?:/.*|\S*/\S*|\S*test\S*|\S*spec\S*)\.[cm]?[jt]sx?$`)
	jsFrame    = lazyre.New(`(?:^|[ (])(?:file://)?([^\s()]+\.[cm]?[jt]sx?):\d+:\d+\)?(?: \{)?$`)
	jsNoModule = lazyre.New(`Cannot find (?:module|package) '|does not provide an export named`)
	jsNoName   = lazyre.New(`^(?:TypeError.*: |ReferenceError.*: )?.* is not (?:a function|a constructor|defined)$`)
	jsDuration = lazyre.New(` \(?[\d.]+ ?m?s\)?$`)
	jsError    = lazyre.New(`^(?:# )?\s*\w*Error(?: \[\w+\])?: `)
)

// jsFailure reads the text under a failing JavaScript test.
type jsFailure struct {
	*failure
	sawFrame bool
}

// line takes a line of the message or of the stack.
func (j *jsFailure) line(text string) {
	if j.failure == nil {
		return
	}
	text = strings.TrimSpace(text)
	m := jsFrame().FindStringSubmatch(text)
	switch {
	case m == nil && !j.sawFrame && !strings.HasPrefix(text, "at ") && !strings.Contains(text, "(node:") && !isCodeFrame(text):
		j.note(text)
		j.missingName = j.missingName || jsNoModule().MatchString(j.Message)
	case m != nil && !j.sawFrame && !strings.Contains(m[1], "node_modules/"):
		// Thrown by the code under test, the same error is a real bug.
		j.sawFrame = true
		byTest := path.Base(m[1]) == path.Base(j.File)
		j.missingName = j.missingName || byTest && jsNoName().MatchString(j.Message)
	}
}

// isCodeFrame matches the source lines that Jest quotes: "> 2 | code".
func isCodeFrame(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "> 0123456789"), "|")
}

// groups tracks the titles around a test by their indentation.
type groups []group

type group struct {
	title             string
	indent            int
	passed, hasFailed bool // of the tests inside
	hasTests          bool
}

// leave closes the groups that are not around a line with this indentation.
func (g *groups) leave(indent int) {
	for n := len(*g); n > 0 && (*g)[n-1].indent >= indent; n-- {
		*g = (*g)[:n-1]
	}
}

func (g *groups) enter(title []byte, indent int) {
	const deepest = 50
	if g.leave(indent); len(*g) < deepest {
		*g = append(*g, group{title: clip(title), indent: indent})
	}
}

// name joins the titles. A file is left out: only some versions of Node nest tests under one.
func (g groups) name(title []byte) []byte {
	var name []byte
	for _, outer := range g {
		if !path.IsAbs(outer.title) {
			name = append(append(name, outer.title...), groupSeparator...)
		}
	}
	return append(name, title...)
}

func withoutDuration(title []byte) []byte {
	if ends(title, "s") || ends(title, "s)") {
		if span := jsDuration().FindIndex(title); span != nil {
			return title[:span[0]]
		}
	}
	return title
}

// nodeResult counts one result of Node's test runner or another TAP producer,
// given the groups that are open. It returns the failure, if that is what it is.
func nodeResult(t *tally, open *groups, title []byte, indent int, verdict Kind, at int64) *failure {
	var inner group
	for _, g := range *open {
		if g.indent == indent {
			inner = g
		}
	}
	open.leave(indent)
	name := open.name(title)
	passed := verdict == Passed && (!inner.hasTests || inner.passed)
	if n := len(*open); n > 0 {
		up := &(*open)[n-1]
		up.hasTests, up.passed, up.hasFailed = true, up.passed || passed, up.hasFailed || verdict == Failed
	}
	switch {
	case verdict == Failed && !inner.hasFailed:
		f := t.fail(clip(name), at)
		f.Func = clip(title)
		return f
	case inner.hasTests:
		if passed {
			t.list(name)
		}
	case passed:
		t.pass(name)
	default:
		t.skip(name)
	}
	return nil
}

// isFileResult says whether Node reports on a whole file, which it does when
// the file held no test or did not load.
func isFileResult(open groups, title []byte, indent int) bool {
	return indent == 0 && bytes.IndexByte(title, '.') > 0 && jsTestFile().Match(title) && (len(open) == 0 || !open[0].hasTests)
}

// noteLoadError finds the error that Node printed before a file's failure.
func noteLoadError(t *tally, log *window, file []byte, at int64) {
	var message string
	for _, line := range log.lines(at-lineEnds, at) {
		if jsError().MatchString(line) {
			message = strings.TrimPrefix(line, "# ")
		}
	}
	t.buildError.note(path.Base(clip(file))+" failed outside any test", message)
}
