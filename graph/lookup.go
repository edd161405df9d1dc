package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// lookup is one source of definitions and references.
type lookup interface {
	source() Source
	// named finds the definitions of a bare name that accept takes.
	named(name string, accept func(Definition) bool) ([]symbol, error)
	// in lists a file's definitions.
	in(file string) ([]symbol, error)
	// callers takes symbols of one identity. A quick search may miss uses of a very common name.
	callers(of []symbol, quick bool) ([]reference, error)
	callees(of symbol) ([]reference, error)
}

// symbol is a definition as one lookup knows it. With only a file, it is that file's top level.
type symbol struct {
	Definition
	id        int64
	identity  string // shared by the overloads and platform variants of one symbol
	firstLine int    // of its decorators
}

// reference links the symbol that was asked about with another.
type reference struct {
	other    symbol
	line     int
	call     bool
	resolved bool
}

// answer asks each source in turn, until use is satisfied with one, and returns
// that source. An outside graph that fails is passed over with a warning.
func (v *view) answer(use func(lookup) (bool, error)) lookup {
	for _, open := range []func() lookup{v.c2g, v.builtin, v.merged} {
		l := open()
		if l == nil {
			continue
		}
		done, err := use(l)
		if err != nil {
			v.warn(fmt.Sprintf("%s could not be read: %v", l.source(), err))
		} else if done {
			return l
		}
	}
	return nil
}

// find resolves a target to its definitions, in order of file and line.
func (v *view) find(l lookup, t target) ([]symbol, error) {
	if t.line > 0 {
		all, err := l.in(t.file)
		if s, ok := innermost(all, t.line, isFunctionOrTest); ok {
			return []symbol{s}, err
		}
		if s, ok := innermost(all, t.line, func(Kind) bool { return true }); ok {
			return []symbol{s}, err
		}
		return nil, err
	}
	found, err := l.named(t.name, t.accepts)
	// Cart.total means Cart's own, even beside other definitions in a file cart.go.
	if len(t.qualifiers) > 0 {
		exact := t.qualifiers[len(t.qualifiers)-1] + "." + t.name
		found = preferring(found, func(s symbol) bool { return strings.HasSuffix("."+s.Qualified, "."+exact) })
	}
	found = preferring(found, func(s symbol) bool { return s.Kind != syntax.Field && s.Kind != syntax.Variant })
	found = preferring(found, func(s symbol) bool { return !v.IsGenerated(s.File) })
	// A class comes before the constructors that share its name.
	found = preferring(found, func(s symbol) bool {
		return s.Kind != KindMethod || !strings.HasSuffix("."+s.Qualified, "."+t.name+"."+t.name)
	})
	slices.SortFunc(found, func(a, b symbol) int { return comparePlaces(a.Definition, b.Definition) })
	return found, err
}

// isFunctionOrTest is true of the kinds that are preferred when several definitions share a line.
func isFunctionOrTest(kind Kind) bool { return kind.IsFunction() || kind.IsTestCall() }

func innermost(symbols []symbol, line int, accept func(Kind) bool) (best symbol, found bool) {
	for _, s := range symbols {
		if line < s.firstLine || line > s.EndLine || !accept(s.Kind) {
			continue
		}
		// On the line that names a definition, that one is meant, not a member on the same line.
		if !found || s.firstLine > best.firstLine && best.Line != line || s.firstLine == best.firstLine && s.Span.Start < best.Span.Start {
			best = s
			found = true
		}
	}
	return best, found
}

func preferring(symbols []symbol, keep func(symbol) bool) []symbol {
	if !slices.ContainsFunc(symbols, keep) {
		return symbols
	}
	return slices.DeleteFunc(symbols, func(s symbol) bool { return !keep(s) })
}

func comparePlaces(a, b Definition) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Qualified, b.Qualified))
}

func definitionsOf(symbols []symbol) []Definition {
	definitions := make([]Definition, len(symbols))
	for i, s := range symbols {
		definitions[i] = s.Definition
	}
	return definitions
}
