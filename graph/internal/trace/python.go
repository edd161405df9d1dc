package trace

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	pythonFrame     = lazyre.New(`^File "([^"]+)", line (\d+)(?:,? in (\S+))?`)
	pythonPretty    = lazyre.New(`^(?:File )?((?:[/~]|[A-Za-z]:).*\.py|\S+\.py):(\d+)(?:,? in ([\w.<>]+)(?:\(.*)?)?$`) // IPython's and Rich's
	notebookFrame   = lazyre.New(`^((?:[/~]|[A-Za-z]:).*\.py|\S+\.py) in ([\w.<>]+)(?:\(.*)?$`)                        // before IPython 8
	notebookArrow   = lazyre.New(`^-+> ?(\d+) `)
	pythonRepeated  = lazyre.New(`^\[Previous line repeated (\d+) more time`)
	pythonMember    = lazyre.New(`^\+[-+]+ \d+ -+$`)
	pythonException = lazyre.New(`^(?:(?:[\w<>]+\.)*_?[A-Z]\w*(?::.*)?|(?:\w+\.)+(?:\w*error|timeout): .*)$`)
	pythonSurely    = lazyre.New(`^[\w.<>]*(?:Error|Exception|Warning|Exit|Interrupt|Group)(?::|$)`)
)

// pythonSource is how many lines of quoted source may follow a frame.
const pythonSource = 32

// pythonParser reads tracebacks, their chains and groups, syntax errors, notebooks and faulthandler's dumps.
// Sentry prints the stacks of most languages in the same form.
type pythonParser struct {
	*reader
	stack      *Stack // still taking frames
	previous   *Stack
	last       int    // the line of the last frame or heading
	innerFirst bool   // faulthandler's order, and Sentry's for other languages
	isHeadless bool   // no line announced the traceback, so its message may be above it
	quote      string // the line below the last frame; it is source if the traceback goes on after it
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
		case strings.HasPrefix(line, `File "`), strings.Contains(line, ".py:") && isPrettyFrame(line):
			if f, ok := readPythonFrame(line); ok {
				p.frame(i, f)
			}
		case strings.Contains(line, ".py in "):
			p.oldNotebookFrame(i, line)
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

// isPrettyFrame tells a frame at the top level of a module, which names no function, from any other file and line.
func isPrettyFrame(line string) bool {
	m := pythonPretty().FindStringSubmatch(line)
	return m != nil && (m[3] != "" || strings.HasPrefix(line, "File "))
}

func isPythonChain(line string) bool {
	return hasAnyPrefix(line, "The above exception was the direct cause", "During handling of the above exception")
}

func (p *pythonParser) begin(i int) {
	p.finish()
	p.stack = p.open(i, "")
	p.last = i
	p.innerFirst = false
	p.isHeadless = false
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
	if p.isHeadless && p.stack.message != "" {
		p.keepQuote()
	}
	p.quote = ""
	if !p.innerFirst {
		slices.Reverse(p.stack.Frames)
	}
	p.previous = p.stack
	p.stack = nil
}

func (p *pythonParser) frame(i int, f Frame) {
	if p.stack == nil {
		p.beginHeadless(i, f)
	}
	p.keepQuote()
	p.add(p.stack, i, f)
	p.last = i
}

// beginHeadless starts a traceback at its first frame, as Sentry prints it: below the message.
func (p *pythonParser) beginHeadless(i int, f Frame) {
	p.begin(i)
	p.isHeadless = true
	p.innerFirst = IsSource(f.Path) && !strings.Contains(path.Ext(f.Path), ".py")
	h := i - 1
	for h > i-3 && isOmission(p.line(h)) {
		h--
	}
	if above := p.line(h); p.innerFirst || pythonException().MatchString(above) && strings.Contains(above, ": ") || pythonSurely().MatchString(above) {
		p.stack.message = above
		p.stack.Title = above
	}
}

func isOmission(line string) bool {
	return line == "..." || strings.HasSuffix(line, "frame(s) were not displayed)")
}

// oldNotebookFrame takes the line's number from the arrow in the source below.
func (p *pythonParser) oldNotebookFrame(i int, line string) {
	m := notebookFrame().FindStringSubmatch(line)
	for j := i + 1; m != nil && j < i+pythonSource; j++ {
		if arrow := notebookArrow().FindStringSubmatch(p.line(j) + " "); arrow != nil {
			p.frame(i, Frame{Path: m[1], Line: number(arrow[1]), Func: m[2], Name: identifier(m[2])})
			return
		}
	}
}

func (p *pythonParser) keepQuote() {
	if frames := p.stack.Frames; len(frames) > 0 && frames[len(frames)-1].Quote == "" {
		frames[len(frames)-1].Quote = p.quote
	}
	p.quote = ""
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
	case len(frames) == 0:
	case p.innerFirst:
		if p.isHeadless && pythonSurely().MatchString(line) {
			p.finish()
		}
	case strings.HasPrefix(line, "[Previous line"):
		if m := pythonRepeated().FindStringSubmatch(line); m != nil {
			frames[len(frames)-1].Repeats = number(m[1])
		}
	case p.isException(i, line):
		p.keepQuote()
		headsNext := p.stack.message != "" && (strings.HasPrefix(p.line(i+1), `File "`) || isOmission(p.line(i+1)))
		if !headsNext {
			p.stack.message = p.sentence(line, i, i+2)
			p.stack.Title = p.stack.message
		}
		p.finish()
	case i == p.last+1 && strings.HasPrefix(p.lines[p.last], `File "`) && !isOmission(line):
		p.quote = line
	}
}

func (p *pythonParser) isException(i int, line string) bool {
	return pythonSurely().MatchString(line) ||
		pythonException().MatchString(line) && !strings.HasPrefix(p.line(i+1), `File "`) &&
			(i > p.last+1 || !pythonException().MatchString(p.line(i+1)))
}
