package mcp

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
)

type (
	indexIn struct {
		inTask
		Root  string `json:"root,omitempty" jsonschema:"by default the task's repository"`
		Force bool   `json:"force,omitempty" jsonschema:"parse every file again"`
	}
	indexOut struct {
		OK         bool     `json:"ok"`
		Root       string   `json:"root"`
		Dir        string   `json:"dir"`
		Files      int      `json:"files"`
		Trigrams   int      `json:"trigrams,omitempty"`
		Engine     string   `json:"engine"`
		C2GCovered bool     `json:"c2gCovered"`
		Pruned     int      `json:"pruned"`
		FreedBytes int64    `json:"freedBytes"`
		Warnings   []string `json:"warnings"`
		gatesAndNext
	}
)

// indexStep is how many files make one report of progress.
const indexStep = 200

func (c *call) index(ctx context.Context, in indexIn) (indexOut, error) {
	drill, err := c.drill.For(ctx, in.Root)
	if err != nil {
		return indexOut{}, err
	}
	var reported atomic.Int64
	index, err := drill.Index(ctx, in.Force, func(p graph.Progress) {
		if last := reported.Load(); int64(p.Done) >= last+indexStep && reported.CompareAndSwap(last, int64(p.Done)) {
			c.progress(ctx, float64(p.Done), float64(p.Total), "parsing")
		}
	})
	out := indexOut{
		OK: true, Root: index.Root, Dir: drill.Config().CacheDir, Files: index.Total, Engine: string(graph.SourceBuiltin),
		C2GCovered: index.Source == graph.SourceC2G, Pruned: index.Pruned, FreedBytes: index.FreedBytes, Warnings: texts(index.Warnings),
	}
	if index.Text != nil {
		out.Dir = index.Text.Dir
		out.Trigrams = index.Text.Trigrams
		out.Engine = "tgrep"
	}
	return out, err
}

type (
	cacheIn struct {
		inTask
		Action model.CacheAction `json:"action" jsonschema:"status, prune or clear"`
	}
	cacheOut struct {
		CacheDir         string   `json:"cacheDir"`
		TTLDays          int      `json:"ttlDays"`
		IndexDir         string   `json:"indexDir"`
		IndexBytes       int64    `json:"indexBytes"`
		IndexEntries     []string `json:"indexEntries" jsonschema:"parsed facts, text indexes and scratch checkouts"`
		DiscoveryBytes   int      `json:"discoveryBytes" jsonschema:"0: where outside graphs lie is not cached"`
		DiscoveryEntries int      `json:"discoveryEntries" jsonschema:"0, likewise"`
		Removed          []string `json:"removed"`
		FreedBytes       int64    `json:"freedBytes"`
	}
)

func (c *call) cache(ctx context.Context, in cacheIn) (cacheOut, error) {
	cache, err := c.drill.Cache(ctx, in.Action)
	describe := func(entry model.CacheEntry) string {
		return fmt.Sprintf("%s: %s, %s", entry.Kind, entry.Name, phrase.Bytes(entry.Bytes))
	}
	return cacheOut{
		CacheDir: cache.Dir, TTLDays: cache.TTLDays, IndexDir: cache.Dir, IndexBytes: cache.Bytes,
		IndexEntries: listed(cache.Entries, describe), Removed: listed(cache.Removed, describe), FreedBytes: cache.FreedBytes,
	}, err
}
