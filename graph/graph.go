// Package graph turns text into code: failure signals into frames, and names
// into definitions, callers and the tests that reach them. There is no index
// step. Files are parsed on demand and their facts are cached by content.
//
// Paths in answers are relative to the root, with forward slashes, and lines count from 1.
package graph

import (
	"context"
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

// Provenance says where an answer came from.
type Provenance struct {
	Source Source `json:"source"`
	// Origin is an outside graph's file, with the merged store's build time.
	Origin   string   `json:"origin,omitempty"`
	Warnings []string `json:"warnings"`
}

// Options say where a graph finds its code and keeps its cache.
type Options struct {
	// Root is the repository's top, or any folder outside git.
	Root string
	// CacheDir holds derived data. When it is empty nothing is cached.
	CacheDir string

	// C2G lets a code2graph cache answer. C2GDir is its projects folder, or empty for code2graph's default.
	C2G    bool
	C2GDir string
	// MergedStore is the merged code2graph store, if there may be one. ShardMap
	// places its shards in the repository: shard=folder pairs, separated by commas.
	MergedStore string
	ShardMap    string

	Search SearchTools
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

// Source names what would be asked first now: a code2graph cache, or the built-in graph.
func (g *Graph) Source(ctx context.Context) Provenance {
	v := g.view(ctx)
	defer v.Close()
	return v.provenance(v.answer(func(lookup) (bool, error) { return true, nil }))
}

// Close releases the cache.
func (g *Graph) Close() error { return g.store.Close() }
