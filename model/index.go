package model

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
)

// IndexResult is what an index run did.
type IndexResult struct {
	graph.Indexed
	Root string `json:"root"`
	// Source is what answers look-ups here.
	Source     graph.Source `json:"source"`
	Pruned     int          `json:"pruned"`
	FreedBytes int64        `json:"freedBytes"`
}

// Index warms the cache for the task's repository, removes idle entries on the way, and notes that in the ledger.
// With force every file is parsed again. Progress may be nil.
func (d *Drill) Index(ctx context.Context, force bool, progress func(graph.Progress)) (IndexResult, error) {
	if d.options.ReadOnly {
		return IndexResult{}, ErrReadOnly
	}
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return IndexResult{}, err
	}
	result := IndexResult{Root: t.root}
	if result.Indexed, err = d.graph(t).Index(ctx, force, progress); err != nil {
		return IndexResult{}, fmt.Errorf("%w; set cache_dir to a folder that can be written", err)
	}
	removed, err := d.expire(t, d.idleSince())
	if err != nil {
		result.Warnings = append(result.Warnings, err.Error())
	}
	result.Source, result.Pruned, result.FreedBytes = d.graph(t).Source(ctx).Source, len(removed), totalBytes(removed)
	note := fmt.Sprintf("%s, %d parsed", phrase.Count(result.Total, "source file"), result.Parsed)
	_, err = d.recordLookup(ctx, t, ledger.Record{Kind: ledger.KindNote, Text: "drill_index", Note: note, Repo: t.root})
	return result, err
}
