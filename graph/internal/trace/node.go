package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	nodeError = lazyre.New(`^(?:\[cause\]: |cause: |Caused by: |Uncaught (?:\(in promise\) )?)|^● |^Cause:$|^error: |` +
		`(?:^|\s)\[?[\w$.]*(?:Error|Exception)\w*(?: \[\w+\])?(?::|$)`)
	nodeBrowserFrame = lazyre.New(`^([\w$.<>/*]*)@(\S+:\d+:\d+)$`)
	nodeEval         = lazyre.New(`\(([^()]+:\d+:\d+)\)`)
)

// nodeCodeFrame is how many lines of quoted source a test reporter may put between two frames.
const nodeCodeFrame = 14

// nodeParser reads V8 stacks with their causes, browsers' stacks, and the reporters of node:test, Jest, Mocha and Vitest.
type nodeParser struct {
	*reader
	stack     *Stack
	last      int
	aggregate *Stack // whose [errors] are being listed
	thrown    Frame  // the place that Node quotes above an uncaught error
	thrownAt  int
}

func parseNode(r *reader) {
	p := nodeParser{reader: r}
	inTAP := false
	for i, line := range r.untaken() {
		f, ok := readNodeFrame(line, inTAP)
		inTAP = (inTAP && ok) || strings.HasPrefix(line, "stack: |")
		switch {
		case ok:
			p.frame(i, f)
		case line == "[errors]: [":
			p.aggregate = p.stack
		case line == "]":
			p.aggregate = nil
		case strings.Trim(line, "^") == "":
			if f, ok := location(r.line(i - 2)); ok && isScript(f.Path) && plausiblePath(f.Path) {
				p.thrown = f
				p.thrown.Quote = r.line(i - 1)
				p.thrownAt = i - 2
			}
		}
	}
}

func (p *nodeParser) frame(i int, f Frame) {
	if h := p.heading(i); h >= 0 {
		p.begin(h, i)
	} else if p.stack == nil || i-p.last > nodeCodeFrame {
		p.stack = p.open(i, plainWords(p.line(i-1)))
	}
	p.taken[i] = true
	p.last = i
	if f.Path == p.thrown.Path && f.Line == p.thrown.Line {
		f.Quote = p.thrown.Quote
	}
	if p.thrown.Line > 0 {
		p.placeThrown()
	}
	if f.Line > 0 {
		p.add(p.stack, i, f)
	}
}

// placeThrown keeps the quoted place. It is the only one a syntax error has; for other errors it may be a rethrow.
func (p *nodeParser) placeThrown() {
	if strings.Contains(p.stack.message, "SyntaxError") {
		p.add(p.stack, p.thrownAt, p.thrown)
	}
	p.thrown = Frame{}
}

// heading finds the error that the frame on line i belongs to, skipping quoted source.
func (p *nodeParser) heading(i int) int {
	return p.above(i, func(line string) bool {
		return nodeError().MatchString(line) && !strings.Contains(line[:min(len(line), 8)], "|") || strings.HasPrefix(line, "error: ")
	})
}

func (p *nodeParser) begin(h, firstFrame int) {
	line := p.lines[h]
	switch {
	case strings.HasPrefix(line, "● "), strings.HasPrefix(line, "error: |"): // Jest and TAP: the message is below
		p.stack = p.open(h, p.sentence(p.line(h+1), h+1, firstFrame))
	case p.stack != nil && hasAnyPrefix(line, "[cause]: ", "cause: ", "Caused by: "):
		_, message, _ := strings.Cut(line, ": ")
		p.cause(p.sentence(message, h, firstFrame))
	case p.stack != nil && line == "Cause:": // Jest
		p.cause(p.line(h + 1))
	case p.stack != nil && p.line(h-1) == "Cause:":
		p.cause(p.sentence(line, h, firstFrame))
	case p.aggregate != nil:
		p.stack = p.join(p.aggregate, -1, p.sentence(line, h, firstFrame))
	default:
		p.stack = p.open(h, p.sentence(line, h, firstFrame))
	}
}

func (p *nodeParser) cause(message string) {
	p.stack = p.join(p.stack, -1, message)
	p.stack.Title = causedBy(message)
}

// readNodeFrame returns a frame without a line for one that has no source, such as "at Array.map (<anonymous>)".
func readNodeFrame(line string, bare bool) (Frame, bool) {
	text, marked := strings.CutPrefix(line, "at ")
	var name, place string
	switch {
	case marked || bare:
		text = strings.TrimPrefix(strings.TrimRight(text, " {,"), "async ")
		if before, after, ok := strings.Cut(text, " ("); ok && strings.HasSuffix(after, ")") {
			name = before
			place = after[:len(after)-1]
		} else {
			place = text
		}
	case strings.HasPrefix(line, "❯ "):
		place = line[len("❯ "):]
		if before, after, ok := strings.Cut(place, " "); ok && !strings.ContainsAny(before, `/\`) {
			name = before
			place = strings.TrimPrefix(after, before+" ")
		}
	case strings.Contains(line, "@") && nodeBrowserFrame().MatchString(line):
		name, place, _ = strings.Cut(line, "@")
	default:
		return Frame{}, false
	}
	if strings.HasPrefix(place, "eval at ") {
		if m := nodeEval().FindStringSubmatch(place); m != nil {
			name = ""
			place = m[1]
		}
	}
	f, ok := location(place)
	if !ok || !isScript(f.Path) || (name == "" && !plausiblePath(f.Path) && marked) {
		return Frame{}, hasAnyPrefix(place, "<anonymous>", "index ", "native", "[eval]", "[stdin]", "evalmachine.", "REPL")
	}
	f.Func = cmp.Or(name, "<anonymous>")
	name, _, _ = strings.Cut(name, " [as ")
	f.Name = identifier(afterLast(name, "."))
	return f, true
}

var scriptExtensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".vue", ".svelte", ".coffee"}

// isScript allows an absolute path without an extension, as commands have.
func isScript(file string) bool {
	file, _, _ = strings.Cut(file, "?")
	ext := path.Ext(file)
	return slices.Contains(scriptExtensions, ext) || strings.HasPrefix(file, "node:") || (ext == "" && strings.HasPrefix(file, "/"))
}
