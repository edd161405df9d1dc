// Package trace reads stacks out of what a failing program, test runner or compiler printed.
// It knows formats and nothing of any repository. Each family of formats has a file of its own.
package trace

import (
	"cmp"
	"slices"
	"strings"
)

// Frame is one place that the text names.
type Frame struct {
	Path   string // as printed
	Line   int
	Column int    // 0 when the format gives none
	Func   string // as printed; empty when the format names none
	// Name is the named function that Func says the line lies in; empty for top-level and anonymous code.
	Name string
	// Near is a function that is likely in the same file, such as the test that logged the line.
	Near string
	// Package is the Go import path, Rust crate, JVM package or Elixir application that the frame belongs to.
	Package string
	// Release is the version of that code, where the frame gives one beside its path.
	Release string
	// Quote is the line's source, where the text shows it.
	Quote string
	// Callee is the Name of the frame that this one called.
	Callee string
	// Repeats counts the further times that recursion passed through this frame.
	Repeats int
	// Doubtful marks text that is a location only if such a file exists: it could be a host and port.
	Doubtful bool
}

// Stack is one thread, exception or diagnostic.
type Stack struct {
	Title  string
	Count  int     // identical stacks folded into this one, itself included
	Frames []Frame // innermost first
	// Start is the frame that failed. Those before it only report the failure: a recover handler, say.
	Start int

	message string
	rank    rank
	at      int    // the line where the failure begins; the stacks of one failure share it
	order   int    // within one failure, lowest first
	state   string // what a thread is doing; threads that agree in this and their frames are folded
}

// A rank says how surely a stack is what the user wants to see.
type rank int

const (
	failure rank = iota
	remark       // a log line or a warning
	mention
)

// Report is all that a text says.
type Report struct {
	Message string  // the root cause's, or the first failure's
	Stacks  []Stack // the root cause's or failing thread's first
}

// parsers run in this order, and each skips the lines that an earlier one took. The loosest come last.
var parsers = []func(*reader){
	parseTable, parseGo, parseGoTests, parseRust, parsePytest, parsePython, parseJVM, parseNative, parseNode, parseRuby,
	parseDiagnostics, parseMentions,
}

// Parse reads lines as package paste returns them: unindented, and none blank.
func Parse(lines []string) Report {
	lines = joinWrapped(lines)
	r := &reader{lines: lines, taken: make([]bool, len(lines))}
	for _, parse := range parsers {
		parse(r)
	}
	slices.SortStableFunc(r.stacks, func(a, b *Stack) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.at, b.at), cmp.Compare(a.order, b.order))
	})
	return Report{Message: firstMessage(r.stacks), Stacks: fold(r.stacks)}
}

// firstMessage prefers a stack's own message to a heading that no stack followed.
func firstMessage(stacks []*Stack) string {
	heading := ""
	for _, s := range stacks {
		switch {
		case len(s.Frames) == 0:
			heading = cmp.Or(heading, s.message)
		case s.rank == failure:
			return shorten(cmp.Or(s.message, heading))
		default:
			return shorten(cmp.Or(heading, s.message))
		}
	}
	return shorten(heading)
}

const maxMessage = 1000

func shorten(text string) string {
	if len(text) > maxMessage {
		return strings.ToValidUTF8(text[:maxMessage], "") + "…"
	}
	return text
}
