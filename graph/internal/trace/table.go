package trace

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// A format is a kind of trace that has one line for each frame, innermost first, below a heading.
type format struct {
	// needs is text that every frame has. Testing for it is quicker than the patterns.
	needs string
	// A frame's groups are named path, line and func, and perhaps column, package and message.
	frames []func() *regexp.Regexp
	// A heading's group is named message; if that is empty, the message is on the next line. It may have a path and a line.
	heading func() *regexp.Regexp
	// name gives the bare name of the function that a frame lies in.
	name func(printed string) string
	// namesCallee is set where a frame names the function that it calls, and not the one that it lies in.
	namesCallee bool
	// quotesSource is set where the frame's source follows it, above a caret.
	quotesSource bool
}

func patterns(texts ...string) []func() *regexp.Regexp {
	all := make([]func() *regexp.Regexp, len(texts))
	for i, text := range texts {
		all[i] = lazyre.New(text)
	}
	return all
}

const (
	dotNetFile  = `(?P<path>\S.*\.(?:cs|vb|fs|razor|cshtml))`
	browserFile = `(?P<path>\S+\.[cm]?[jt]sx?)(?:\?\S*?)?:(?P<line>\d+)(?::(?P<column>\d+))?`
)

var browserHeading = lazyre.New(`(?P<message>(?:Uncaught |\b\w*(?:Error|Exception)\b:).*)`)

var formats = []format{
	{ // PHP
		needs: "#",
		frames: patterns(`^#\d+ (?P<path>.+\.(?:php|phtml|inc|module)|/[^()]+)\((?P<line>\d+)\): (?P<func>[^(]+)`,
			`^#\d+ \[internal function\]: (?P<func>[^(]+)`),
		heading: lazyre.New(`^(?:Next |.*?Uncaught |.*\[object\] \()?(?P<message>.+) (?:in|at) (?P<path>(?:/|[A-Za-z]:|phar:).*?)(?::| on line )(?P<line>\d+)\)?(?: Stack trace:)?$`),
		name: func(printed string) string {
			return identifier(afterLast(afterLast(afterLast(printed, "->"), "::"), `\`))
		},

		namesCallee: true,
	},
	{ // C#, in any language of the user's; Mono; Unity
		needs: ")",
		frames: patterns(`^\S+ (?P<func>[^\s(]+) ?\(.*\)(?: \[0x\w+\])? \S+ `+dotNetFile+`:(?:\S+ )?(?P<line>\d+)\.?$`,
			`^(?P<func>[^\s(]+) ?\(.*\) \(at `+dotNetFile+`:(?P<line>\d+)\)$`),
		heading: lazyre.New(`^(?:.*-> |Unhandled [Ee]xception[.:] )?(?P<message>(?:.*\s)?[\w.]*Exception(?: \(\w+\))? ?:.*)`),
		name:    dotNetName,
	},
	{ // Elixir
		needs:   ": ",
		frames:  patterns(`^(?:\((?P<package>\w+)(?: \d\S*)?\) )?(?P<path>\S+\.(?:exs?|erl|h?eex)):(?P<line>\d+): (?P<func>(?:anonymous fn/\d+ in )?[A-Z:][\w.]*\.\S.*|\(\w+\))$`),
		heading: lazyre.New(`\*\* (?P<message>\(.*)|^\d+\) (?P<message>(?:doc)?test .*)`),
		name:    elixirName,
	},
	{ // Dart and Flutter, and their tests
		needs: ".dart",
		frames: patterns(`^#\d+\s+(?P<func>.+?) \((?P<path>.+\.dart):(?P<line>\d+)(?::\d+)?\)$`,
			`^(?P<path>\S+\.dart) (?P<line>\d+):\d+\s+(?P<func>\S.*)$`),
		heading: lazyre.New(`Unhandled [Ee]xception: ?(?P<message>.*)|^The following .* was thrown.*(?P<message>)|\[E\]$`),
		name: func(printed string) string {
			return identifier(afterLast(strings.ReplaceAll(printed, ".<anonymous closure>", ""), "."))
		},
	},
	{ // Swift
		needs: ".swift",
		frames: patterns(`^(?P<path>\S+\.swift):(?P<line>\d+): (?P<message>(?:Fatal error|Precondition failed|Assertion failed).*)`,
			`^(?P<message>(?:Fatal error|Precondition failed|Assertion failed).*): file (?P<path>.+\.swift), line (?P<line>\d+)$`,
			`^\d+\s+(?:\[\w+\]\s+)*(?:0x[0-9a-f]+ )?(?P<func>.+?)(?: \+ \d+)?(?: in \S+)? at (?P<path>.+\.swift):(?P<line>\d+)(?::\d+)?$`,
			`^\d+\s+\S+\s+0x[0-9a-f]+ (?P<func>.+?) \+ \d+ \((?P<path>.+\.swift):(?P<line>\d+)\)$`),
		heading: lazyre.New(`(?P<message>(?:Program crashed|Exception Type):[^*]*)`),
		name:    swiftName,
	},
	{ // Zig
		needs:   ".zig:",
		frames:  patterns(`^(?P<path>.+\.zig):(?P<line>\d+):\d+: 0x[0-9a-f]+ in (?P<func>.+) \(.*\)$`),
		heading: lazyre.New(`(?P<message>(?:panic|^error): .*|^Segmentation fault.*)`),
		name:    zigName,

		quotesSource: true,
	},
	{ // Firefox's console
		needs:   "://",
		frames:  patterns(`^(?P<func>[\w$.<>/*]+) (?P<path>[\w-]+://\S+\.[cm]?[jt]sx?)(?:\?\S*?)?:(?P<line>\d+)$`),
		heading: browserHeading,
		name:    func(printed string) string { return identifier(afterLast(printed, ".")) },
	},
	{ // Chrome's console
		needs:   " @",
		frames:  patterns(`^(?P<func>[\w$.<>]+|\(anonymous\))\s@\s` + browserFile + `$`),
		heading: browserHeading,
		name:    func(printed string) string { return identifier(afterLast(printed, ".")) },
	},
}

// The compiler names lambdas, local functions and async methods after the method that holds them: "<Load>d__3.MoveNext".
var dotNetGenerated = lazyre.New(`<(\w+)>[a-z]`)

func dotNetName(printed string) string {
	if m := dotNetGenerated().FindStringSubmatch(printed); m != nil {
		return m[1]
	}
	if strings.HasSuffix(printed, "ctor") && strings.Contains(printed, "..") {
		return ""
	}
	return identifier(afterLast(afterLast(withoutBrackets(printed, "[]"), "."), ":"))
}

func elixirName(printed string) string {
	call, _, _ := strings.Cut(afterLast(withoutBrackets(printed, "()"), " in "), "/")
	return identifier(afterLast(call, "."))
}

func swiftName(printed string) string {
	call := withoutBrackets(withoutBrackets(afterLast(printed, " in "), "()"), "<>")
	return identifier(afterLast(afterLast(call, " "), "."))
}

func zigName(printed string) string {
	if strings.HasPrefix(printed, "test") && strings.ContainsAny(printed, ". ") {
		return ""
	}
	name, _, _ := strings.Cut(afterLast(printed, "."), "__anon")
	return identifier(name)
}

// groups are the named parts of a line that a pattern matched.
type groups map[string]string

// match is nil if the pattern does not match.
func match(pattern *regexp.Regexp, line string) groups {
	m := pattern.FindStringSubmatch(line)
	if m == nil {
		return nil
	}
	found := groups{}
	for i, name := range pattern.SubexpNames() {
		found[name] = cmp.Or(found[name], m[i])
	}
	return found
}

func (g groups) frame() Frame {
	return Frame{Path: g["path"], Line: number(g["line"]), Column: number(g["column"]), Package: g["package"]}
}

// tableNoise is how many lines may stand between two frames of one stack: source, and frames that have no file.
const tableNoise = 24

// tableParser reads one of the formats.
type tableParser struct {
	*reader
	format
	stack *Stack
	last  int
	// isUnnamed says that the stack's last frame waits for the next line to name its function.
	isUnnamed bool
}

func parseTable(r *reader) {
	for _, f := range formats {
		p := tableParser{reader: r, format: f}
		for i, line := range r.untaken() {
			if found := f.readFrame(line); found != nil {
				p.frame(i, found)
			}
		}
	}
}

func (f *format) readFrame(line string) groups {
	if !strings.Contains(line, f.needs) {
		return nil
	}
	for _, pattern := range f.frames {
		if found := match(pattern(), line); found != nil {
			return found
		}
	}
	return nil
}

func (p *tableParser) frame(i int, found groups) {
	p.beginIfNew(i, found["message"])
	p.last = i
	p.taken[i] = true
	f := found.frame()
	if p.namesCallee && p.isThrownAt(f) { // a built-in function threw; the next line names its caller
		return
	}
	if !p.namesCallee {
		p.setFunc(&f, found["func"])
	} else if p.isUnnamed {
		p.setFunc(&p.stack.Frames[len(p.stack.Frames)-1], found["func"])
	}
	if p.quotesSource && isCaret(p.line(i+2)) {
		f.Quote = p.line(i + 1)
	}
	p.isUnnamed = f.Line > 0
	if f.Line > 0 {
		p.add(p.stack, i, f)
	}
}

// isThrownAt reports whether a stack's first frame repeats the place that its heading gave.
func (p *tableParser) isThrownAt(f Frame) bool {
	frames := p.stack.Frames
	return p.isUnnamed && len(frames) == 1 && frames[0].Path == f.Path && frames[0].Line == f.Line
}

func (p *tableParser) setFunc(f *Frame, printed string) {
	f.Func = printed
	f.Name = p.name(printed)
}

// beginIfNew starts a stack if the frame on line i has a message or a heading of its own, or is far from the last one.
func (p *tableParser) beginIfNew(i int, message string) {
	if message != "" {
		p.stack = p.open(i, message)
		return
	}
	h := p.above(i, p.heading().MatchString)
	if h < 0 {
		if p.stack == nil || i-p.last > tableNoise || strings.HasPrefix(p.lines[i], "#0 ") {
			p.stack = p.open(i, plainWords(p.line(i-1)))
			p.isUnnamed = false
		}
		return
	}
	heading := match(p.heading(), p.lines[h])
	p.stack = p.open(h, strings.TrimSpace(cmp.Or(heading["message"], p.line(h+1))))
	thrown := heading.frame()
	p.isUnnamed = thrown.Line > 0
	if thrown.Line > 0 {
		p.add(p.stack, h, thrown)
	}
}
