package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/c2g"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// outsideGraph is a code2graph cache or the merged store.
type outsideGraph interface {
	Named(name string) ([]c2g.Symbol, error)
	In(file string) ([]c2g.Symbol, error)
	Callers(id int64) ([]c2g.Edge, error)
	Callees(id int64) ([]c2g.Edge, error)
}

type outsideLookup struct {
	graph    outsideGraph
	name     Source
	origin   string   // its file, and when that was built
	warnings []string // said only if it answers
	read     func(file string) []byte
	newlines map[string][]int // for each file, the offsets of its line ends
}

func (o *outsideLookup) source() Source { return o.name }

func (o *outsideLookup) named(name string, accept func(Definition) bool) (found []symbol, err error) {
	all, err := o.graph.Named(name)
	for _, s := range all {
		if s := o.symbol(s); accept(s.Definition) {
			found = append(found, s)
		}
	}
	return found, err
}

func (o *outsideLookup) in(file string) (found []symbol, err error) {
	all, err := o.graph.In(file)
	slices.SortStableFunc(all, func(a, b c2g.Symbol) int { return a.Line - b.Line })
	for i, s := range all {
		found = append(found, o.symbol(s))
		if o.name != SourceEmbed {
			continue
		}
		// The store has no ends: a definition reaches to the next one.
		found[i].EndLine = o.lineAt(file, syntax.MaxSize)
		if i+1 < len(all) {
			found[i].EndLine = max(s.Line, all[i+1].Line-1)
		}
	}
	return found, err
}

func (o *outsideLookup) callers(of []symbol, _ bool) (found []reference, err error) {
	for _, s := range of {
		edges, err := o.graph.Callers(s.id)
		if err != nil {
			return nil, err
		}
		found = append(found, o.references(edges)...)
	}
	return found, nil
}

func (o *outsideLookup) callees(of symbol) ([]reference, error) {
	edges, err := o.graph.Callees(of.id)
	return slices.DeleteFunc(o.references(edges), func(r reference) bool { return !r.call }), err
}

func (o *outsideLookup) references(edges []c2g.Edge) (found []reference) {
	for _, edge := range edges {
		found = append(found, reference{other: o.symbol(edge.Other), line: edge.Line, call: edge.Call, resolved: edge.Resolved})
	}
	return found
}

func (o *outsideLookup) symbol(s c2g.Symbol) symbol {
	if s.Name == "" {
		return symbol{Definition: Definition{File: s.File}, identity: s.File}
	}
	kinds := map[string]Kind{"TypeAlias": syntax.Alias, "Const": syntax.Constant, "Static": syntax.Variable}
	d := Definition{
		File: s.File, Line: s.Line, Symbol: s.Name, Qualified: strings.TrimPrefix(s.Owner+"."+s.Name, "."),
		Kind: cmp.Or(kinds[s.Kind], Kind(strings.ToLower(s.Kind))), Span: Span{Start: s.Start, End: s.End},
	}
	found := symbol{Definition: d, id: s.ID, identity: d.File + " " + d.Qualified, firstLine: s.Line}
	if s.End > 0 {
		found.firstLine = min(s.Line, o.lineAt(s.File, s.Start))
		found.EndLine = o.lineAt(s.File, s.End-1)
	}
	return found
}

func (o *outsideLookup) lineAt(file string, offset int) int {
	newlines, known := o.newlines[file]
	if !known {
		for i, b := range o.read(file) {
			if b == '\n' {
				newlines = append(newlines, i)
			}
		}
		if o.newlines == nil {
			o.newlines = map[string][]int{}
		}
		o.newlines[file] = newlines
	}
	linesBefore, _ := slices.BinarySearch(newlines, offset)
	return 1 + linesBefore
}
