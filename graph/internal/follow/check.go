package follow

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// Fits reports whether the clues' line can be the one that the trace means.
func (f *File) Fits(c Clues) bool {
	switch {
	case c.Line > f.Length():
		return false
	case letters(c.Quote) != "":
		return f.hasQuote(c)
	case c.Qualified != "" && c.Line > 1 && !f.hasCode(c.Line): // a linter may name a comment, but no call comes from one
		return false
	case c.Column > 0 && f.facts != nil && f.facts.Language == syntax.Rust && !f.fitsColumn(c):
		return false
	}
	return !f.ContradictsName(c)
}

// LooksWrong reports whether a line that fits is unlikely all the same. On its own, that proves nothing: a function may be
// called through a variable, and a source map may give a rough column.
func (f *File) LooksWrong(c Clues) bool {
	if letters(c.Quote) != "" {
		return false
	}
	if c.Column > 0 && !f.fitsColumn(c) {
		return true
	}
	if c.Callee == "" || f.calls(c.Line, c.Callee) {
		return false
	}
	return slices.ContainsFunc(f.functions[c.Function], func(fn function) bool { return fn.holds(c.Line) && len(f.linesCalling(c.Callee, fn)) > 0 })
}

// shortestPart is how many letters a quote needs to count as a part of a line, or a line as the end of a quote.
const shortestPart = 8

// hasQuote allows for a quote that was cut short, or that kept a log's prefix.
func (f *File) hasQuote(c Clues) bool {
	line := letters(f.line(c.Line))
	quote := letters(c.Quote)
	return strings.HasSuffix(line, quote) && len(line) < len(quote)+shortestPart ||
		len(quote) >= shortestPart && strings.Contains(line, quote) ||
		len(line) >= shortestPart && strings.HasSuffix(quote, line)
}

func (f *File) hasCode(line int) bool {
	code := strings.TrimSpace(f.line(line)) + " "
	isComment := strings.HasPrefix(code, "//") || strings.HasPrefix(code, "# ") || strings.HasPrefix(code, "/** ") || code == "*/ "
	return code != " " && !isComment
}

// fitsColumn reports whether a word or a sign starts or ends at the column.
func (f *File) fitsColumn(c Clues) bool {
	line := f.line(c.Line)
	before := line[:min(len(line), c.Column)]
	if c.Column == 1 || strings.ContainsFunc(before, func(r rune) bool { return r == '\t' || r > '~' }) { // tools count these differently
		return true
	}
	if c.Column > len(line) {
		return c.Column == len(line)+1
	}
	previous := rune(line[c.Column-2])
	next := rune(line[c.Column-1])
	isInWord := isWordRune(previous) && isWordRune(next)
	isInGap := previous == ' ' && next == ' '
	return !isInWord && !isInGap
}

func (f *File) calls(line int, callee string) bool {
	code := f.line(line)
	return strings.Contains(code, callee) && f.hasCode(line) && slices.Contains(words(code), strings.TrimRight(callee, "?!"))
}

// ContradictsName reports whether the source shows that the line is not in the function that the clues name.
func (f *File) ContradictsName(c Clues) bool {
	if c.Function == "" || f.isInFunction(c.Function, c.Line) {
		return false
	}
	isElsewhere := len(f.functions[c.Function]) > 0
	if f.facts == nil {
		return isElsewhere
	}
	for i := range f.facts.Defs { // Python names a class's body after the class
		if def := &f.facts.Defs[i]; def.Name == c.Function && def.FirstLine <= c.Line && c.Line <= def.EndLine {
			return false
		}
	}
	isInAnother := f.FunctionAt(c.Line) != ""
	// JavaScript and Ruby name a function after the property or alias it was called through,
	// and a source map may name it after the one that the line calls.
	if family := f.facts.Language.Family(); family == syntax.JavaScript || family == syntax.Ruby {
		if isElsewhere {
			return !strings.Contains(f.line(c.Line), c.Function)
		}
		return isInAnother && !f.mentions(c.Function)
	}
	return isElsewhere || isInAnother
}

func (f *File) mentions(name string) bool {
	return slices.ContainsFunc(f.lines, func(line string) bool { return strings.Contains(line, name) })
}
