package outcome

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// Tape catches no exception. Node prints it and exits, and the test that threw it gets no result.

// uncaught is an error in the middle of tape's output, with its stack.
type uncaught struct {
	lines []string
	at    int64
	// endedNode says that Node's version followed, which it prints when an error ends it.
	endedNode bool
}

func (u *uncaught) read(line []byte, at int64) {
	const mostLines = 30
	switch {
	case starts(line, "Node.js v"):
		u.endedNode = len(u.lines) > 0
	case u.endedNode:
	case !starts(line, " ") && jsError().Match(line):
		*u = uncaught{lines: []string{clip(line)}, at: at}
	case len(u.lines) > 0 && len(u.lines) < mostLines:
		u.lines = append(u.lines, clip(line))
	}
}

// testFile is the file of the test function in the stack, or "".
func (u *uncaught) testFile() string {
	for _, line := range u.lines {
		if frame := jsFrame().FindStringSubmatch(line); frame != nil && strings.Contains(line, "at Test.<anonymous>") {
			return frame[1]
		}
	}
	return ""
}

// failByException gives the error that ended Node to the test that was running.
func (p *tap) failByException() {
	if !p.byHeading { // it has no assertion yet, so the latest test is the one before it
		p.finishTest()
	}
	c := p.groups.caseOf(p.heading, 0)
	c.Status = testcase.Failed
	p.failTest(c, p.heading, p.thrown.at)
	if p.text.File == "" {
		p.text.File = p.thrown.testFile()
	}
	for _, line := range p.thrown.lines {
		p.text.read([]byte(line))
	}
	if !p.text.missingName {
		p.crash.note()
	}
}
