package trace

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	rustNumbered   = lazyre.New(`^(\d+):\s+(?:0x[0-9a-f]+ - )?(.+)$`)
	rustOldPlace   = lazyre.New(`^(.*)', (.+\.rs:\d+(?::\d+)?)$`)
	rustHash       = lazyre.New(`::h[0-9a-f]{16}$|\[[0-9a-f]{8,16}\]`)
	rustPath       = lazyre.New(`(?:^|[^\w:])(\w+)::`)
	rustDiagnostic = lazyre.New(`^(error|warning|note|help)(?:\[\w+\])?: `)
)

// rustParser reads panics in both styles, backtraces, and the compiler's diagnostics.
type rustParser struct {
	*reader
	stack      *Stack
	place      Frame // where the panic's heading says it happened
	inTrace    bool  // the stack has begun its backtrace
	diagnostic *Stack
}

func parseRust(r *reader) {
	p := rustParser{reader: r}
	for i, line := range r.untaken() {
		switch {
		case strings.Contains(line, "panicked at "):
			p.panicked(i, line)
		case hasAnyPrefix(line, "--> ", "::: "):
			p.arrow(i, line)
		case strings.EqualFold(line, "stack backtrace:"):
			if p.stack == nil || p.inTrace || i-p.stack.at > maxHeadingDistance {
				p.begin(i, p.errorAbove(i))
			}
			p.inTrace = true
		case strings.HasPrefix(line, "at "):
			p.frame(i, line)
		}
	}
	p.finish()
}

func (p *rustParser) begin(i int, message string) {
	p.finish()
	p.stack = p.open(i, message)
	p.place = Frame{}
	p.inTrace = false
}

func (p *rustParser) finish() {
	if p.place.Line > 0 {
		p.stack.startAt(p.place)
	}
}

// errorAbove is the message of a backtrace that came with an error value: the last of its causes.
func (p *rustParser) errorAbove(i int) string {
	if m := rustNumbered().FindStringSubmatch(p.line(i - 1)); m != nil {
		return m[2]
	}
	return p.line(i - 1)
}

func (p *rustParser) panicked(i int, line string) {
	thread, rest, _ := strings.Cut(line, "panicked at ")
	place := strings.TrimSuffix(rest, ":")
	message := ""
	last := i
	if strings.HasPrefix(rest, "'") {
		place, message, last = p.oldHeading(i, rest[1:])
	} else if next := p.line(i + 1); !hasAnyPrefix(next, "note: run with", "stack backtrace:") {
		message = p.withOperands(next, i+1)
	}
	f, ok := location(place)
	if !ok {
		return
	}
	p.begin(i, message)
	p.place = f
	p.taken[last] = true
	if start := strings.Index(thread, "thread '"); start >= 0 {
		p.stack.Title = strings.TrimSpace(withoutBrackets(thread[start:], "()"))
	}
}

// oldHeading reads the style before Rust 1.73, where the place follows a quoted message of any number of lines.
func (p *rustParser) oldHeading(i int, text string) (place, message string, last int) {
	for last = i; last < i+20 && text != ""; last++ {
		if m := rustOldPlace().FindStringSubmatch(text); m != nil {
			return m[2], message + m[1], last
		}
		message += text + " "
		text = p.line(last + 1)
	}
	return "", "", i
}

func (p *rustParser) withOperands(message string, i int) string {
	for j := i + 1; j <= i+2 && hasAnyPrefix(p.line(j), "left: ", "right: "); j++ {
		message += ", " + p.line(j)
	}
	return message
}

func (p *rustParser) frame(i int, line string) {
	f, ok := location(line[len("at "):])
	if !ok {
		return
	}
	numbered := rustNumbered().FindStringSubmatch(p.line(i - 1))
	switch {
	case numbered != nil && (p.inTrace || strings.HasSuffix(f.Path, ".rs")):
		f = withRustFunc(f, numbered[2])
	case !strings.HasSuffix(f.Path, ".rs"):
		return
	case p.inTrace && strings.Contains(p.line(i-1), "::"): // an inlined call has no number
		f = withRustFunc(f, p.line(i-1))
	}
	if p.stack == nil {
		p.begin(i, "")
	}
	p.inTrace = true
	p.add(p.stack, i, f)
}

func withRustFunc(f Frame, name string) Frame {
	f.Func = rustHash().ReplaceAllString(name, "")
	// In "<Vec<u8> as shop::Count>::count" the code is in whichever crate is not the standard library.
	for _, m := range rustPath().FindAllStringSubmatch(f.Func, 4) {
		if m[1] != "std" && m[1] != "core" && m[1] != "alloc" {
			f.Package = m[1]
			break
		}
	}
	for part := range strings.SplitSeq(withoutBrackets(f.Func, "<>"), "::") {
		if name := identifier(strings.TrimPrefix(part, "r#")); name != "" {
			f.Name = name
		}
	}
	return f
}

// arrow reads the place under a diagnostic's heading. A note's place goes with the diagnostic it explains.
func (p *rustParser) arrow(i int, line string) {
	f, ok := location(line[len("--> "):])
	if !ok {
		return
	}
	heading := p.line(p.above(i, rustDiagnostic().MatchString))
	if p.diagnostic == nil || hasAnyPrefix(heading, "error", "warning") {
		p.diagnostic = p.open(i, heading)
		if strings.HasPrefix(heading, "warning") {
			p.diagnostic.rank = remark
		}
	}
	p.add(p.diagnostic, i, f)
}
