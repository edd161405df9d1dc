package graph

import (
	"cmp"
	"slices"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// Kind says what a definition is, in a lower-case word such as "function",
// "method", "struct", "class", "constant" or "field".
type Kind = syntax.Kind

// The kinds that callers tell apart. A test or a suite is a call with a title,
// such as it("adds up", …) or describe("cart", …); its title is its symbol.
const (
	KindFunction = syntax.Function
	KindMethod   = syntax.Method
	KindTest     = syntax.Test
	KindSuite    = syntax.Suite
)

// MaxSourceBytes is the size of the largest file that is parsed.
const MaxSourceBytes = syntax.MaxSize

// Span is a range of bytes; End is exclusive.
type Span = syntax.Span

// Definition is a named thing in a source file.
type Definition struct {
	File string `json:"file"`
	// Line holds the name; decorators and attributes come before it.
	Line    int `json:"line"`
	EndLine int `json:"endLine,omitempty"`
	// Symbol is the bare name, such as Average.
	Symbol string `json:"symbol"`
	// Qualified adds the names around it, such as Cart.Average or "cart > adds up".
	Qualified string `json:"qualified"`
	Kind      Kind   `json:"kind"`
	// Test means that it is named or marked as a test case. Outside graphs do not say.
	Test bool `json:"-"`
	// Span is the whole text, decorators and attributes included. Outside graphs may leave it zero.
	Span Span `json:"-"`
}

// Place is FILE:LINE, a target that means this definition.
func (d Definition) Place() string { return Place{d.File, d.Line}.String() }

// Outline lists what src defines, nested definitions included, in source
// order. The path tells the language. It is empty for an unknown language and
// for a file over 4 MiB.
func Outline(path string, src []byte) []Definition {
	definitions := []Definition{}
	facts, err := syntax.Parse(syntax.LanguageOf(path), src)
	if err != nil {
		return definitions
	}
	definitions = appendListed(definitions, path, facts)
	slices.SortStableFunc(definitions, func(a, b Definition) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return definitions
}

func appendListed(definitions []Definition, file string, facts *syntax.File) []Definition {
	for id := range facts.Defs {
		if facts.Defs[id].Listed() {
			definitions = append(definitions, describe(file, facts, syntax.DefID(id)))
		}
	}
	return definitions
}

func describe(file string, facts *syntax.File, id syntax.DefID) Definition {
	d := &facts.Defs[id]
	return Definition{
		File: file, Line: d.Line, EndLine: d.EndLine,
		Symbol: d.Name, Qualified: facts.Qualified(id), Kind: d.Kind, Test: d.Test, Span: d.Span,
	}
}
