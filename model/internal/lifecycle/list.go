package lifecycle

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// TaskInfo is what a task's start records and runs say about it.
type TaskInfo = task.Info

// Summary is one task among all. Its verdict is that of the ledger alone: the code of most tasks is not checked out.
type Summary struct {
	TaskInfo
	Current bool      `json:"current"`
	Records int       `json:"records"`
	Missing []gate.ID `json:"missing"`
	// Gates is the ladder.
	Gates []Rung `json:"gates"`
	// Problem says why the task's ledger cannot be read, if it cannot.
	Problem string `json:"problem,omitempty"`
}

// Rung is how one gate stands in a task's ledger.
type Rung struct {
	ID    gate.ID    `json:"id"`
	State gate.State `json:"state"`
}

// List returns every task, the one last written to first.
func List(ctx context.Context, w *workspace.Workspace) ([]Summary, error) {
	folders, err := w.Store.Tasks()
	if err != nil {
		return nil, err
	}
	currentID := ""
	if current, err := task.Current(ctx, w); err == nil {
		currentID = current.ID
	}
	var tips map[string]string
	if w.Home != nil {
		tips, _ = task.BranchTips(ctx, w.Home) // without them, some tasks go by their ids
	}
	summaries := make([]Summary, len(folders))
	var summing errgroup.Group
	summing.SetLimit(runtime.NumCPU()) // a task without a title costs a run of git
	for i, folder := range folders {
		summing.Go(func() error {
			summaries[i] = summarise(ctx, w, folder, folder.ID() == currentID, tips)
			return ctx.Err()
		})
	}
	if err := summing.Wait(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(summaries, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return summaries, nil
}

func summarise(ctx context.Context, w *workspace.Workspace, folder *ledger.Task, isCurrent bool, tips map[string]string) Summary {
	t, err := task.Load(ctx, w, folder.ID())
	if err != nil {
		return Summary{TaskInfo: TaskInfo{ID: folder.ID(), Dir: folder.Dir()}, Missing: []gate.ID{}, Gates: []Rung{}, Problem: err.Error()}
	}
	verdict := gate.Evaluate(t.ID, t.Records)
	summary := Summary{TaskInfo: t.Info, Current: isCurrent, Records: len(t.Records), Missing: verdict.Missing}
	for _, g := range verdict.Gates {
		summary.Gates = append(summary.Gates, Rung{g.ID, g.State})
	}
	if isCurrent {
		summary.Title = t.FindTitle(ctx)
	} else {
		summary.Title = t.FindTitleElsewhere(ctx, tips)
	}
	return summary
}

// Progress says in a few words how far the task has come. READY takes an audit, so it is said only of the commit
// at which a finished task passed one.
func (s Summary) Progress() string {
	switch {
	case s.Problem != "":
		return s.Problem
	case s.FinishedAt != "":
		return "READY at " + git.Short(s.FinishedAt)
	case len(s.Missing) > 0:
		return "lacks " + phrase.List(s.Missing, len(s.Missing))
	}
	return "required gates recorded"
}

// Standing is Progress.
//
// Deprecated: use Progress.
func (s Summary) Standing() string { return s.Progress() }
