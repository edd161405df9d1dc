package outcome

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// groupSeparator joins the titles of a JavaScript test and the groups around it.
const groupSeparator = " > "

var (
	jsFile     = lazyre.New(`\.[cm]?[jt]sx?$`)
	jsTestFile = lazyre.New(`^(?:/.*|\S*/\S*|\S*test\S*|\S*spec\S*)\.[cm]?[jt]sx?$`)
	jsFrame    = lazyre.New(`(?:^|[ (])(?:file://)?([^\s()]+\.[cm]?[jt]sx?):(\d+):\d+\)?(?: \{)?$`)
	jsNoModule = lazyre.New(`Cannot find (?:module|package) '|does not provide an export named`)
	jsNoName   = lazyre.New(`^(?:TypeError.*: |ReferenceError.*: )?.* is not (?:a function|a constructor|defined)$`)
	jsDuration = lazyre.New(` \(?([\d.]+) ?(m?s)\)?$`)
	jsError    = lazyre.New(`^(?:# )?\s*\w*Error(?: \[\w+\])?: `)
)

// jsCase returns the case of the test that the titles lead to.
func jsCase(titles []string) testcase.Case {
	return newCase([]byte(strings.Join(titles, groupSeparator)), titles)
}

// passStatus is the status of a test that passed in the end.
func passStatus(wasRetried bool) testcase.Status {
	if wasRetried {
		return testcase.PassedOnRetry
	}
	return testcase.Passed
}

// jsFailure reads the text under a failing JavaScript test.
type jsFailure struct {
	*failure
	sawFrame     bool // in code that is not a dependency's
	sawTestFrame bool // in the test's own file
}

// read takes a line of the message or of the stack.
func (j *jsFailure) read(line []byte) {
	if j.failure == nil {
		return
	}
	unindented, _ := unindent(line)
	text := strings.TrimSpace(clip(unindented))
	frame := jsFrame().FindStringSubmatch(text)
	if frame == nil {
		if !j.sawFrame && !strings.HasPrefix(text, "at ") && !strings.Contains(text, "(node:") && !isCodeFrame(text) {
			j.note(line)
			j.missingName = j.missingName || jsNoModule().MatchString(j.Message)
		}
		return
	}
	if strings.Contains(frame[1], "node_modules/") {
		return
	}
	inTest := path.Base(frame[1]) == path.Base(j.File)
	if !j.sawFrame {
		j.sawFrame = true
		// Thrown by the code under test, the same error is a real bug.
		j.missingName = j.missingName || inTest && jsNoName().MatchString(j.Message)
	}
	if inTest && !j.sawTestFrame {
		j.sawTestFrame = true
		j.test.Line = lineNumber(frame[2])
	}
}

// readFromLog is read for the log's current line, which it adds to the test's output.
func (j *jsFailure) readFromLog(line []byte, log *window) {
	if j.failure != nil {
		j.test.cover(log.line)
		j.read(line)
	}
}

// isCodeFrame matches the source lines that Jest quotes: "> 2 | code".
func isCodeFrame(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "> 0123456789"), "|")
}

// groups tracks the titles around a test by their indentation.
type groups []group

type group struct {
	title  []byte
	indent int
	// These are about the tests inside.
	hasTests, hasPassed, hasFailed bool
}

// leave closes the groups that are not around a line with this indentation.
func (g *groups) leave(indent int) {
	for n := len(*g); n > 0 && (*g)[n-1].indent >= indent; n-- {
		*g = (*g)[:n-1]
	}
}

func (g *groups) enter(title []byte, indent int) {
	const deepest = 50
	g.leave(indent)
	n := len(*g)
	if n == deepest {
		return
	}
	// Any indented line may be a group, so the buffer of the last one at this depth is used again.
	*g = slices.Grow(*g, 1)[:n+1]
	(*g)[n] = group{title: append((*g)[n].title[:0], title...), indent: indent}
}

// caseOf returns the case of a test in these groups. An absolute file is no part of its path: only some versions of
// Node nest tests under one.
func (g groups) caseOf(title []byte, duration time.Duration) testcase.Case {
	var file string
	titles := make([]string, 0, len(g)+1)
	for _, outer := range g {
		if starts(outer.title, "/") {
			file = clip(outer.title)
		} else {
			titles = append(titles, string(outer.title))
		}
	}
	c := jsCase(append(titles, string(title)))
	c.Duration = duration
	if jsFile().MatchString(file) {
		c.File = file
	}
	return c
}

// cutDuration cuts " (3 ms)" or " 1.5s" off the end of a title.
func cutDuration(text []byte) (title []byte, duration time.Duration) {
	if !ends(text, "s") && !ends(text, "s)") {
		return text, 0
	}
	const longestDuration = 32
	match := jsDuration().FindSubmatch(text[max(len(text)-longestDuration, 0):])
	if match == nil {
		return text, 0
	}
	unit := time.Second
	if string(match[2]) == "ms" {
		unit = time.Millisecond
	}
	return text[:len(text)-len(match[0])], parseDuration(match[1], unit)
}
