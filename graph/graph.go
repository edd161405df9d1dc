// Package graph turns text into code: failure signals into frames, and names
// into definitions, callers and the tests that reach them. There is no index
// step. Files are parsed on demand and their facts are cached by content.
//
// Paths in answers are relative to the root, with forward slashes, and lines count from 1.
package graph

import (
	"path/filepath"

	"github.com/drill-tui/drill-tui/graph/internal/store"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// Source names what gave an answer.
type Source string

// The sources, in the order in which they are asked.
const (
	SourceC2G     Source = "c2g"       // a code2graph cache whose files are unchanged
	SourceBuiltin Source = "builtin"   // the files as they are now
	SourceEmbed   Source = "c2g-embed" // the merged store, a dated snapshot
	SourceText    Source = "text"      // occurrences of a word, which are not callers
)

// Options say where a graph finds its code and keeps its cache.
type Options struct {
	// Root is the repository's top, or any folder outside git.
	Root string
	// CacheDir holds derived data. When it is empty nothing is cached.
	CacheDir string
}

// Graph answers questions about one repository. It is safe for concurrent use.
type Graph struct {
	options Options
	store   *store.Store
}

// Open returns the graph of options.Root. It does no I/O.
func Open(options Options) *Graph {
	g := &Graph{options: options}
	if options.CacheDir != "" {
		g.store = store.New(filepath.Join(options.CacheDir, "graph"), syntax.Version)
	}
	return g
}

// Close releases the cache.
func (g *Graph) Close() error { return g.store.Close() }
