package trace

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	pytestHeading = lazyre.New(`^_+ (.*[^_ ].*) _+$`)
	pytestFrame   = lazyre.New(`^(.+\.py):(\d+):(?: in (\S+)| [A-Z]\w*)?$`)
)

// pytestParser reads pytest's long and short styles, where "E" marks the exception's lines.
type pytestParser struct {
	*reader
	stack *Stack
	test  string
}

func parsePytest(r *reader) {
	p := pytestParser{reader: r}
	for i, line := range r.untaken() {
		switch {
		case line[0] == '_':
			if m := pytestHeading().FindStringSubmatch(line); m != nil {
				p.finish()
				p.stack = r.open(i, "")
				p.test = m[1]
			}
		case strings.HasPrefix(line, "===") || strings.HasPrefix(line, "---") && strings.Contains(line, " Captured "):
			p.finish()
			p.test = ""
		case p.stack != nil && isPythonChain(line):
			cause := p.stack
			p.finish()
			cause.Title = causedBy(cause.message)
			p.stack = r.join(cause, 0, "")
		case hasAnyPrefix(line, "E  ", "E\t") || p.stack != nil && strings.HasPrefix(line, "E "):
			p.explanation(i, strings.TrimSpace(line[1:]))
		case strings.Contains(line, ".py:"):
			if m := pytestFrame().FindStringSubmatch(line); m != nil && plausiblePath(m[1]) {
				f := Frame{Path: m[1], Line: number(m[2]), Func: m[3], Name: identifier(m[3])}
				if next := r.line(i + 1); f.Func != "" && !hasAnyPrefix(next, "E ", "E\t") && !strings.Contains(next, ".py:") {
					f.Quote = next
				}
				r.add(p.current(i), i, f)
			}
		}
	}
	p.finish()
}

func (p *pytestParser) current(i int) *Stack {
	if p.stack == nil {
		p.stack = p.open(i, "")
	}
	return p.stack
}

func (p *pytestParser) explanation(i int, text string) {
	s := p.current(i)
	// A syntax error gives its place and source first, and its name last.
	if f, ok := readPythonFrame(text); ok && s.message == "" {
		p.add(s, i, f)
	} else if s.message == "" || (pythonSurely().MatchString(text) && !pythonException().MatchString(s.message) && !strings.HasPrefix(s.message, "assert ")) {
		s.message = text
	}
}

func (p *pytestParser) finish() {
	if p.stack == nil {
		return
	}
	slices.Reverse(p.stack.Frames)
	p.stack.Title = strings.Trim(p.test+": "+p.stack.message, ": ")
	p.stack = nil
}
