package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model/internal/cache"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// CacheAction is what to do with the derived data of every repository.
	CacheAction = cache.Action
	// CacheEntry is one piece of derived data.
	CacheEntry = cache.Entry
	// CacheResult is the cache after an action.
	CacheResult = cache.Result
	// IndexResult is what an index run did.
	IndexResult = cache.IndexResult
)

// The actions.
const (
	CacheStatus = cache.ShowStatus
	// CachePrune removes what has been idle for the configured number of days.
	CachePrune = cache.PruneIdle
	// CacheClear removes everything but a scratch checkout that is in use.
	CacheClear = cache.Clear
)

// Cache shows, prunes or clears derived data, and notes that in the ledger. Nothing that it removes is evidence.
func (d *Drill) Cache(ctx context.Context, action CacheAction) (CacheResult, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (CacheResult, error) { return cache.Do(ctx, t, action) })
}

// Index warms the cache for the task's repository, removes idle entries on the way, and notes that in the ledger.
// With force every file is parsed again. Progress may be nil.
func (d *Drill) Index(ctx context.Context, force bool, progress func(graph.Progress)) (IndexResult, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (IndexResult, error) { return cache.Index(ctx, t, force, progress) })
}
