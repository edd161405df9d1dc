package trace

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	goroutineHeading = lazyre.New(`(goroutine \d+) (?:gp=\S+ m=\S+ (?:mp=\S+ )?)?\[([^\],]*)[^\]]*\]+:$`)
	goRaceHeading    = lazyre.New(`^(?:(?:Previous )?(?i:atomic )?(?i:read|write) at 0x\w+ by .*|Goroutine \d+ .*created at):$`)
	goSignal         = lazyre.New(`^SIG[A-Z]+: `)
	goProfileHeading = lazyre.New(`^(\d+) @(?: 0x[0-9a-f]+)+$`)
	goProfileFrame   = lazyre.New(`^#\s+0x[0-9a-f]+\s+(\S+)\+0x[0-9a-f]+\s+(.+)$`)
	goClosure        = lazyre.New(`^(?:(?:func|gowrap|deferwrap)?\d+)?$`)
)

// goNoise is how many lines of other output may interrupt a goroutine's frames.
const goNoise = 4

// goParser reads panics, fatal errors, goroutine dumps and profiles, race reports, and the bare stacks that loggers print.
type goParser struct {
	*reader
	failure *Stack // holds the message until a stack does
	stack   *Stack
	last    int // the last line that belonged to the failure
}

func parseGo(r *reader) {
	p := goParser{reader: r}
	for i, line := range r.untaken() {
		if !p.frame(i, line) && !p.heading(i, line) {
			p.message(i, line)
		}
	}
}

func (p *goParser) message(i int, line string) {
	if !hasAnyPrefix(line, "panic: ", "fatal error: ", "WARNING: DATA RACE") &&
		(!strings.HasPrefix(line, "SIG") || !goSignal().MatchString(line)) {
		return
	}
	// A panic during a panic is listed under the first, which is the cause.
	if p.failure == nil || p.stack != nil || i-p.last > goNoise {
		p.failure = p.open(i, p.sentence(line, i, i+2))
		p.stack = nil
	}
	p.last = i
}

func (p *goParser) heading(i int, line string) bool {
	switch {
	case strings.HasSuffix(line, "]:"):
		m := goroutineHeading().FindStringSubmatch(line)
		if m == nil {
			return false
		}
		p.begin(i, m[1]+" ["+m[2]+"]", strings.Trim(line[:len(line)-len(m[0])], " \t:"))
		p.stack.state = m[2]
	case line == "runtime stack:":
		p.begin(i, "runtime stack", "")
		p.stack.order++
	case strings.HasSuffix(line, ":") && goRaceHeading().MatchString(line):
		p.begin(i, strings.TrimSuffix(line, ":"), "")
	case strings.Contains(line, " @ 0x") && goProfileHeading().MatchString(line):
		p.begin(i, "goroutines", "")
		p.stack.Count = max(1, number(goProfileHeading().FindStringSubmatch(line)[1]))
	default:
		return false
	}
	return true
}

// begin starts a stack at line i. If no panic came before it, the logger's text before it is the message.
func (p *goParser) begin(i int, title, before string) {
	announced := p.failure != nil && p.stack == nil && i-p.last <= maxHeadingDistance
	continues := p.stack != nil && title != "" && i-p.last <= goNoise && before == ""
	if !announced && !continues {
		if before == "" {
			before = p.line(i - 1)
		}
		if strings.HasPrefix(before, "[signal ") {
			before = p.line(i - 2)
		}
		p.failure = p.open(i, before)
	}
	p.stack = p.join(p.failure, 0, p.failure.message)
	p.last = i
	if title != "" {
		p.stack.Title = title
	}
}

func (p *goParser) frame(i int, line string) bool {
	f, first, ok := p.readFrame(i, line)
	if !ok {
		return false
	}
	if p.stack == nil || (first-p.last > 1 && (p.stack.state == "" || first-p.last > goNoise)) {
		p.begin(first, "", "")
	}
	p.taken[first] = true
	p.add(p.stack, i, f)
	if f.Func == "panic" || f.Func == "runtime.gopanic" {
		p.stack.Start = len(p.stack.Frames) - 1
	}
	p.last = i
	return true
}

// readFrame reads the frame whose location is on line i; first is the line it begins on.
func (p *goParser) readFrame(i int, line string) (f Frame, first int, ok bool) {
	if line[0] == '#' {
		if m := goProfileFrame().FindStringSubmatch(line); m != nil {
			f, ok = location(m[2])
			return withGoFunc(f, m[1]), i, ok
		}
	}
	place, _, hasOffset := strings.Cut(line, " +0x")
	place, _, _ = strings.Cut(place, " fp=0x")
	f, ok = location(place)
	if !ok || !plausiblePath(f.Path) {
		return f, i, false
	}
	name := goFunc(p.line(i - 1))
	if ext := path.Ext(f.Path); !hasOffset && (name == "" || (ext != ".go" && ext != ".s")) {
		return f, i, false
	}
	if name == "" {
		return f, i, true
	}
	return withGoFunc(f, name), i - 1, true
}

// goFunc returns the function that a line names, without its arguments.
func goFunc(line string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(line, "created by "), " in goroutine ")
	if open := strings.LastIndexByte(name, '('); open > 0 && strings.HasSuffix(name, ")") {
		name = name[:open]
	}
	if bare := withoutBrackets(name, "[]"); name != "panic" && (!strings.Contains(bare, ".") || strings.ContainsAny(bare, " \t:")) {
		return ""
	}
	return name
}

func withGoFunc(f Frame, name string) Frame {
	f.Func = name
	name = withoutBrackets(name, "[]")
	tail := afterLast(name, "/")
	pkg, symbol, ok := strings.Cut(tail, ".")
	if !ok {
		f.Package = "runtime"
		return f
	}
	f.Package = name[:len(name)-len(tail)] + strings.ReplaceAll(pkg, "%2e", ".")
	for part := range strings.SplitSeq(symbol, ".") {
		part, _, _ = strings.Cut(part, "-")
		if !goClosure().MatchString(part) { // "-range1", "-fm"
			f.Name = identifier(part)
		}
	}
	if f.Name == "init" || f.Name == "glob" { // also what the compiler calls a package's variables
		f.Name = ""
	}
	return f
}
