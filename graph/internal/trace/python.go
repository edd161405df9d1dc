package trace

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	pythonFrame     = lazyre.New(`^File "([^"]+)", line (\d+)(?:,? in (\S+))?`)
	pythonPretty    = lazyre.New(`^(?:File )?(\S+\.py):(\d+),? in ([\w.<>]+)(?:\(.*)?$`) // IPython's and Rich's
	pythonRepeated  = lazyre.New(`^\[Previous line repeated (\d+) more time`)
	pythonMember    = lazyre.New(`^\+[-+]+ \d+ -+$`)
	pythonException = lazyre.New(`^(?:(?:[\w<>]+\.)*_?[A-Z]\w*(?::.*)?|(?:\w+\.)+(?:\w*error|timeout): .*)$`)
	pythonSurely    = lazyre.New(`^[\w.<>]*(?:Error|Exception|Warning|Exit|Interrupt|Group)(?::|$)`)
)

// pythonSource is how many lines of quoted source may follow a frame.
const pythonSource = 16

// pythonParser reads tracebacks, their chains and groups, syntax errors, and faulthandler's dumps.
type pythonParser struct {
	*reader
	stack      *Stack // still taking frames
	previous   *Stack
	last       int  // the line of the last frame or heading
	innerFirst bool // faulthandler's order
	link       pythonLink
	fatal      *Stack
}

// A pythonLink is how the next traceback relates to the one before.
type pythonLink int

const (
	unrelated pythonLink = iota
	consequence
	member
)

func parsePython(r *reader) {
	p := pythonParser{reader: r}
	for i, line := range r.untaken() {
		switch {
		case strings.HasPrefix(line, `File "`), strings.Contains(line, ".py:") && pythonPretty().MatchString(line):
			p.frame(i, line)
		case strings.Contains(line, "Traceback (most recent call last)"):
			p.begin(i)
			if strings.Contains(line, "Exception Group") {
				p.stack.order = 1 // its members are what went wrong
			}
		case strings.HasPrefix(line, "Fatal Python error: "):
			p.fatal = r.open(i, line)
		case strings.HasSuffix(line, " (most recent call first):"):
			p.thread(i, strings.TrimSuffix(line, " (most recent call first):"))
		case isPythonChain(line):
			p.finish()
			p.link = consequence
		case line[0] == '+' && pythonMember().MatchString(line):
			p.link = member
		case p.stack != nil:
			p.afterFrame(i, line)
		}
	}
	p.finish()
}

func isPythonChain(line string) bool {
	return hasAnyPrefix(line, "The above exception was the direct cause", "During handling of the above exception")
}

func (p *pythonParser) begin(i int) {
	p.finish()
	p.stack = p.open(i, "")
	p.last = i
	p.innerFirst = false
	if p.link != unrelated && p.previous != nil {
		p.stack.at = p.previous.at
		if p.link == consequence {
			p.previous.Title = causedBy(p.previous.Title)
		}
	}
	p.link = unrelated
}

func causedBy(message string) string { return strings.TrimSpace("Caused by " + message) }

func (p *pythonParser) thread(i int, title string) {
	p.begin(i)
	p.stack.Title = title
	p.stack.state = "thread"
	p.innerFirst = true
	if p.fatal != nil {
		p.stack.at = p.fatal.at
		p.stack.message = p.fatal.message
	}
	if strings.HasPrefix(title, "Current thread") {
		p.stack.order = -1
	}
}

func (p *pythonParser) finish() {
	if p.stack == nil {
		return
	}
	if !p.innerFirst {
		slices.Reverse(p.stack.Frames)
	}
	p.previous = p.stack
	p.stack = nil
}

func (p *pythonParser) frame(i int, line string) {
	f, ok := readPythonFrame(line)
	if !ok {
		return
	}
	if p.stack == nil {
		p.begin(i)
	}
	p.add(p.stack, i, f)
	p.last = i
}

func readPythonFrame(line string) (Frame, bool) {
	m := pythonFrame().FindStringSubmatch(line)
	if m == nil {
		m = pythonPretty().FindStringSubmatch(line)
	}
	if m == nil {
		return Frame{}, false
	}
	return Frame{Path: m[1], Line: number(m[2]), Func: m[3], Name: identifier(afterLast(m[3], "."))}, true
}

// afterFrame tells the exception, which ends the traceback, from the source that a frame quotes.
func (p *pythonParser) afterFrame(i int, line string) {
	frames := p.stack.Frames
	switch {
	case i-p.last > pythonSource:
		p.finish()
	case len(frames) == 0 || p.innerFirst:
	case line[0] == '[':
		if m := pythonRepeated().FindStringSubmatch(line); m != nil {
			frames[len(frames)-1].Repeats = number(m[1])
		}
	case pythonSurely().MatchString(line),
		pythonException().MatchString(line) && !strings.HasPrefix(p.line(i+1), `File "`) &&
			(i > p.last+1 || !pythonException().MatchString(p.line(i+1))):
		p.stack.message = p.sentence(line, i, i+2)
		p.stack.Title = p.stack.message
		p.finish()
	}
}
