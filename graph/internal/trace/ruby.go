package trace

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	rubyFrame = lazyre.New("^(\\d+: from |from |# )?(.+?):(\\d+):in [`']([^']*)'(?:: (.*))?$")
	rubyError = lazyre.New(`^(?:Failure/Error:|(?:\w+::)*\w*(?:Error|Exception)\w*(?::| \())`)
)

// rubyParser reads backtraces in either direction, their causes, and RSpec's and Minitest's reports.
type rubyParser struct {
	*reader
	stack    *Stack
	last     int
	reversed bool // printed outermost first, with the message on the last line
}

func parseRuby(r *reader) {
	p := rubyParser{reader: r}
	for i, line := range r.untaken() {
		if !strings.Contains(line, ":in ") {
			continue
		}
		if m := rubyFrame().FindStringSubmatch(line); m != nil && (m[1] != "" || plausiblePath(m[2])) {
			name := identifier(afterLast(afterLast(afterLast(m[4], " in "), "#"), "."))
			p.frame(i, m[1], Frame{Path: m[2], Line: number(m[3]), Func: m[4], Name: name}, m[5])
		}
	}
}

func (p *rubyParser) frame(i int, margin string, f Frame, message string) {
	follows := p.stack != nil && i == p.last+1
	switch {
	case message != "" && follows && p.reversed:
		p.stack.message = message
		p.stack.Title = message
		p.reversed = false
		slices.Reverse(p.stack.Frames)
		p.stack.Frames = slices.Insert(p.stack.Frames, 0, f)
		p.taken[i] = true
		return
	case message != "" && follows:
		p.stack = p.join(p.stack, -1, message)
		p.stack.Title = causedBy(message)
	case message != "":
		p.stack = p.open(i, message)
	case !follows && (margin != "from " || p.stack == nil):
		h := p.above(i, rubyError().MatchString)
		if h < 0 {
			h = i - 1
		}
		p.stack = p.open(i, p.sentence(p.line(h), h, i))
	}
	p.reversed = strings.HasSuffix(margin, ": from ")
	p.add(p.stack, i, f)
	p.last = i
}
