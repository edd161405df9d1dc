package trace

import (
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	nativeNumbered  = lazyre.New(`^(?:\* )?(?:frame )?#(\d+):?\s+(?:0x[0-9a-f]+\s+(?:in )?)?(.*)$`)
	nativeModule    = lazyre.New(`(?: \([^()]+\+0x[0-9a-f]+\))?(?: \(BuildId: \w+\))?$`)
	nativeRoot      = lazyre.New(`\s(?:/|[A-Za-z]:[\\/])`)
	nativeAddress   = lazyre.New(` on (?:unknown )?address .*| \(pid=\d+\)| at pc 0x.*`)
	valgrindFrame   = lazyre.New(`^(at|by) 0x[0-9A-Fa-f]+: (.*?)(?: \(([^()]*)\))?$`)
	debuggerThread  = lazyre.New(`^(?:\[Current thread is|Thread|\* thread #|thread #) ?([\d.]+)`)
	nativeComplaint = lazyre.New(`^(?:ERROR|WARNING): \w+Sanitizer|^Program (?:received|terminated with) signal|` +
		`^Thread \d.* received signal|^terminate called |: runtime error: |Assertion .* failed`)
)

var nativeHints = []string{"Sanitizer", " signal ", "terminate called", "runtime error: ", "Assertion "}

// nativeParser reads the stacks of the sanitizers, gdb, lldb and Valgrind.
type nativeParser struct {
	*reader
	failure *Stack // holds the message until a stack does
	fresh   bool   // no stack has followed the failure yet
	thread  string // the one that failed
	stack   *Stack
	last    int
	leads   map[*Stack]Frame
}

func parseNative(r *reader) {
	p := nativeParser{reader: r, thread: "1", leads: map[*Stack]Frame{}}
	for i, line := range r.untaken() {
		switch {
		case hasAnyPrefix(line, "#", "frame #", "* frame #"):
			p.numbered(i, line)
		case hasAnyPrefix(line, "at 0x", "by 0x"):
			if m := valgrindFrame().FindStringSubmatch(line); m != nil {
				p.frame(i, m[1] == "at", m[2], m[3])
			}
		default:
			p.complaint(i, line)
		}
	}
	for s, f := range p.leads {
		s.startAt(f)
	}
}

func (p *nativeParser) complaint(i int, line string) {
	if strings.HasPrefix(line, "[Current thread is") || strings.Contains(line, " received signal") {
		if m := debuggerThread().FindStringSubmatch(line); m != nil {
			p.thread = m[1]
		}
	}
	if _, reason, ok := strings.Cut(line, "stop reason = "); ok && strings.HasPrefix(line, "* thread #") {
		if !p.fresh { // a complaint just above says more
			p.failure = p.open(i, reason)
			p.fresh = true
		}
		return
	}
	hinted := false
	for _, hint := range nativeHints {
		hinted = hinted || strings.Contains(line, hint)
	}
	if !hinted || !nativeComplaint().MatchString(line) || strings.HasPrefix(line, "panic: ") {
		return
	}
	if p.fresh && strings.Contains(line, " signal ") { // the abort that follows a complaint says less
		return
	}
	message := nativeAddress().ReplaceAllString(strings.TrimPrefix(line, "ERROR: "), "")
	if what, ok := strings.CutPrefix(p.line(i+1), "what():"); ok {
		message += ": " + strings.TrimSpace(what)
	}
	p.failure = p.open(i, message)
	p.fresh = true
}

func (p *nativeParser) numbered(i int, line string) {
	m := nativeNumbered().FindStringSubmatch(line)
	if m == nil {
		return
	}
	text := m[2]
	// gdb wraps a long frame.
	for j := i + 1; j < i+8 && strings.Contains(text, " (") && p.line(j) != "" && p.line(j)[0] != '#'; j++ {
		if !strings.HasSuffix(text, ",") && !strings.HasSuffix(text, "(") && !strings.HasPrefix(p.line(j), "at ") {
			break
		}
		text += " " + p.line(j)
		p.taken[j] = true
	}
	name, place := splitNativeFrame(text)
	_, placed := location(place)
	if placed || strings.Contains(line, " 0x") || (p.stack != nil && i == p.last+1) {
		p.frame(i, m[1] == "0", name, place)
	}
}

func splitNativeFrame(text string) (name, place string) {
	if at := strings.LastIndex(text, " at "); at >= 0 {
		name, _, _ = strings.Cut(text[:at], " (")
		return afterLast(name, "`"), strings.TrimSuffix(text[at+len(" at "):], " [opt]")
	}
	text = nativeModule().ReplaceAllString(text, "")
	gap := strings.LastIndexByte(text, ' ')
	if root := nativeRoot().FindStringIndex(text); root != nil {
		gap = root[0]
	}
	return text[:max(gap, 0)], text[gap+1:]
}

func (p *nativeParser) frame(i int, innermost bool, name, place string) {
	if innermost || p.stack == nil || i-p.last > maxHeadingDistance {
		p.begin(i, innermost)
	}
	p.taken[i] = true
	p.last = i
	if f, ok := location(place); ok && strings.Contains(f.Path, ".") {
		f.Func = name
		f.Name = nativeName(name)
		p.add(p.stack, i, f)
	}
}

func (p *nativeParser) begin(i int, titled bool) {
	title := ""
	if titled {
		title = strings.TrimSuffix(p.line(i-1), ":")
	}
	thread := debuggerThread().FindStringSubmatch(title)
	if p.failure == nil || (!p.fresh && i-p.last > 8) {
		p.failure = p.open(i, title)
		if thread != nil || strings.HasPrefix(title, "(") { // a debugger's prompt
			p.failure.message = ""
		}
	}
	p.stack = p.join(p.failure, 0, p.failure.message)
	switch {
	case thread != nil:
		p.stack.Title = "thread " + thread[1]
		p.stack.state = "thread"
		if thread[1] == p.thread || title[0] == '*' {
			p.stack.order = -1
		}
	case !p.fresh:
		p.stack.Title = cmp.Or(title, p.stack.Title)
	}
	if d, ok := readDiagnostic(p.line(p.failure.at)); ok && p.fresh {
		p.taken[p.failure.at] = true
		p.leads[p.stack] = d.Frame
		p.stack.message = d.message
		p.failure.message = d.message
	}
	p.fresh = false
}

// nativeName is the bare name in a C++ signature. A lambda, an operator and a test macro have none in the source.
func nativeName(signature string) string {
	if strings.Contains(signature, "operator") || strings.Contains(signature, "TestBody") {
		return ""
	}
	name := withoutBrackets(withoutBrackets(withoutBrackets(signature, "<>"), "()"), "[]")
	name = strings.TrimSuffix(strings.TrimSpace(name), " const")
	name, _, _ = strings.Cut(afterLast(afterLast(name, "::"), " "), ".") // gcc's clones: "parse.isra.0"
	return identifier(name)
}
