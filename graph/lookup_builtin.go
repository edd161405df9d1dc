package graph

import (
	"github.com/drill-tui/drill-tui/graph/internal/resolve"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// builtinLookup answers from the files as they are now.
type builtinLookup struct{ *resolve.Resolver }

func (builtinLookup) source() Source { return SourceBuiltin }

func (b builtinLookup) named(name string, accept func(Definition) bool) (found []symbol, _ error) {
	for _, s := range b.Definitions(name, func(s resolve.Symbol) bool { return accept(symbolOf(s).Definition) }) {
		found = append(found, symbolOf(s))
	}
	return found, nil
}

func (b builtinLookup) in(file string) (found []symbol, _ error) {
	u := b.Unit(file)
	if u == nil {
		return nil, nil
	}
	for id := range u.Defs {
		if u.Defs[id].Listed() {
			found = append(found, symbolOf(resolve.Symbol{Unit: u, ID: syntax.DefID(id)}))
		}
	}
	return found, nil
}

func (b builtinLookup) callers(of []symbol, quick bool) ([]reference, error) {
	symbols := make([]resolve.Symbol, len(of))
	for i, s := range of {
		symbols[i] = b.resolved(s)
	}
	return referencesOf(b.Callers(symbols, quick)), nil
}

func (b builtinLookup) callees(of symbol) ([]reference, error) {
	return referencesOf(b.Callees(b.resolved(of))), nil
}

func (b builtinLookup) resolved(s symbol) resolve.Symbol {
	return resolve.Symbol{Unit: b.Unit(s.File), ID: syntax.DefID(s.id)}
}

func symbolOf(s resolve.Symbol) symbol {
	found := symbol{Definition: Definition{File: s.Unit.Path}, id: int64(s.ID), identity: resolve.Identity(s)}
	if s.ID != syntax.TopLevel {
		found.Definition = describe(s.Unit.Path, s.Unit.File, s.ID)
		found.firstLine = s.Def().FirstLine
	}
	return found
}

func referencesOf(sites []resolve.Site) []reference {
	references := make([]reference, len(sites))
	for i, site := range sites {
		references[i] = reference{other: symbolOf(site.Symbol), line: site.Line, call: site.Call, resolved: site.Resolved}
	}
	return references
}
