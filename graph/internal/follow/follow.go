// Package follow finds where a line is today, when the code has changed since a trace named it. It goes by git's diff
// where the old code is known, and otherwise by what the trace says about the line.
package follow

import (
	"slices"
)

// Clues are what is known about a line. Any of them may be missing.
type Clues struct {
	Line, Column int
	// Function is the bare name of the function around the line, and Qualified is its name as the trace gives it.
	Function, Qualified string
	// Quote is the line's text.
	Quote string
	// Callee is the bare name of the function that the line called.
	Callee string
}

// Outcome says what became of a line.
type Outcome int

// The outcomes, from the best to the worst.
const (
	Same       Outcome = iota
	Moved              // the same code is on another line
	Edited             // the code was changed or removed, and this line is in its place
	InFunction         // only the function was found; the line is the one that declares it
	Lost
)

// Result is where a line is today. A lost line keeps its old number.
type Result struct {
	Line    int
	Outcome Outcome
}

// Find looks for the line by its text, by the call that it makes, and by its function. The clues' line number only
// chooses between equals.
func (f *File) Find(c Clues) Result {
	fn, hasFunction := f.functionFor(c)
	if line, ok := f.findQuote(c, hasFunction); ok {
		return movedTo(line, c)
	}
	if !hasFunction {
		return Result{c.Line, Lost}
	}
	if line, ok := f.mostAlike(c.Quote, fn.declared, fn.last); ok {
		return Result{line, Edited}
	}
	calls := f.linesCalling(c.Callee, fn)
	switch {
	case len(calls) != 1:
		return Result{fn.declared, InFunction}
	case c.Quote != "":
		return Result{calls[0], Edited}
	}
	return movedTo(calls[0], c)
}

func movedTo(line int, c Clues) Result {
	if line == c.Line {
		return Result{line, Same}
	}
	return Result{line, Moved}
}

// functionFor chooses among the functions of one name: by the type that owns it, then by the call, then the nearest.
func (f *File) functionFor(c Clues) (function, bool) {
	named := words(c.Qualified)
	found := preferring(f.functions[c.Function], func(fn function) bool { return slices.Contains(named, fn.owner) })
	found = preferring(found, func(fn function) bool { return slices.ContainsFunc(f.linesLike(c.Quote), fn.holds) })
	found = preferring(found, func(fn function) bool { return len(f.linesCalling(c.Callee, fn)) > 0 })
	if len(found) == 0 {
		return function{}, false
	}
	away := func(fn function) int { return max(fn.first-c.Line, c.Line-fn.last, 0) }
	return slices.MinFunc(found, func(a, b function) int { return away(a) - away(b) }), true
}

// shortestTellingQuote is how many letters a quote needs to be recognised outside its function.
const shortestTellingQuote = 12

func (f *File) findQuote(c Clues, hasFunction bool) (int, bool) {
	lines := f.linesLike(c.Quote)
	if hasFunction {
		fn, _ := f.functionFor(c)
		if inside := slices.DeleteFunc(slices.Clone(lines), func(line int) bool { return !fn.holds(line) }); len(inside) > 0 {
			return nearest(inside, c.Line), true
		}
	}
	isTelling := len(letters(c.Quote)) >= shortestTellingQuote
	if len(lines) == 1 && (isTelling || c.Function == "") || len(lines) > 1 && isTelling && c.Function == "" {
		return nearest(lines, c.Line), true
	}
	return 0, false
}

func nearest(lines []int, to int) int {
	return slices.MinFunc(lines, func(a, b int) int { return max(a-to, to-a) - max(b-to, to-b) })
}

// leastLikeness is the share of their words that two lines must have in common to be versions of one line.
const leastLikeness = 0.6

// mostAlike finds the edited version of a line among the lines from first to last.
func (f *File) mostAlike(text string, first, last int) (line int, found bool) {
	wanted := wordSet(text)
	best := 0.0
	for n := first; n <= last && len(wanted) > 0; n++ {
		has := wordSet(f.line(n))
		shared := 0
		for word := range has {
			if wanted[word] {
				shared++
			}
		}
		if likeness := float64(2*shared) / float64(len(wanted)+len(has)); likeness > best {
			best = likeness
			line = n
		}
	}
	return line, best >= leastLikeness
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words(text) {
		set[word] = true
	}
	return set
}

func (f *File) linesCalling(callee string, fn function) (lines []int) {
	for n := fn.declared; n <= fn.last && callee != ""; n++ {
		isDeclaration := n == fn.declared && callee == fn.name
		if !isDeclaration && f.calls(n, callee) {
			lines = append(lines, n)
		}
	}
	return lines
}

// preferring keeps the items that are wanted, unless none is.
func preferring[T any](items []T, isWanted func(T) bool) []T {
	if len(items) < 2 || !slices.ContainsFunc(items, isWanted) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isWanted(item) })
}

// Owns reports whether the file has the clues' function, in the type that they name if it is a method.
func (f *File) Owns(c Clues) bool {
	named := words(c.Qualified)
	return slices.ContainsFunc(f.functions[c.Function], func(fn function) bool { return fn.owner == "" || slices.Contains(named, fn.owner) })
}
