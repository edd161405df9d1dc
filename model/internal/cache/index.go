package cache

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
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
func Index(ctx context.Context, t *task.Task, force bool, progress func(graph.Progress)) (IndexResult, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return IndexResult{}, err
	}
	indexed, err := t.Graph().Index(ctx, force, progress)
	if ctx.Err() != nil {
		return IndexResult{}, ctx.Err()
	}
	if err != nil {
		return IndexResult{}, fmt.Errorf("%w; the cache is in %s, and cache_dir names another folder", err, t.Config().CacheDir)
	}
	removed, err := Prune(t)
	if err != nil {
		indexed.Warnings = append(indexed.Warnings, err.Error())
	}
	result := IndexResult{Indexed: indexed, Root: t.Root, Source: t.Graph().Source(ctx).Source, Pruned: len(removed), FreedBytes: totalBytes(removed)}
	note := fmt.Sprintf("%s, %d parsed", phrase.Count(result.Total, "source file"), result.Parsed)
	_, err = evidence.AppendIfPossible(ctx, t, ledger.Record{Kind: ledger.KindNote, Text: recorded.IndexText, Note: note, Repo: t.Root})
	return result, err
}
