package graph

import (
	"context"

	"github.com/drill-tui/drill-tui/graph/internal/search"
)

type (
	// SearchTools say which engine searches: "auto", "tgrep", "rg" or "builtin".
	SearchTools = search.Tools
	// Query is a text search.
	Query = search.Query
	// Hit is a line that matches.
	Hit = search.Hit
	// SearchResult is the hits of a search, by file and line.
	SearchResult = search.Result
)

// Search finds text in the files that are neither hidden, ignored nor binary.
func (g *Graph) Search(ctx context.Context, query Query) (SearchResult, error) {
	v := g.view(ctx)
	defer v.Close()
	return g.searcher(v).Search(ctx, query)
}

// SearchProgram is the path of what Search would run now, or "" for the built-in engine.
func (g *Graph) SearchProgram() (string, error) {
	_, program, err := search.Searcher{Tools: g.options.Search, Root: g.options.Root}.Choose()
	return program, err
}

func (g *Graph) searcher(v *view) search.Searcher {
	return search.Searcher{Tools: g.options.Search, Root: g.options.Root, Files: v.Files}
}

// occurrences always scans, because an index may lag behind an edit.
func (g *Graph) occurrences(ctx context.Context, v *view, word string) (SearchResult, error) {
	s := g.searcher(v)
	s.Engine = search.Builtin
	return s.Search(ctx, Query{Pattern: word, Fixed: true, Word: true})
}
