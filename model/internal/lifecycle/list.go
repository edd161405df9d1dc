package lifecycle

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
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
	// Problem says why the task's ledger cannot be read, if it cannot.
	Problem string `json:"problem,omitempty"`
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
	summaries := make([]Summary, len(folders))
	for i, folder := range folders {
		t, err := task.Load(ctx, w, folder.ID())
		if err != nil {
			summaries[i] = Summary{TaskInfo: TaskInfo{ID: folder.ID(), Dir: folder.Dir()}, Missing: []gate.ID{}, Problem: err.Error()}
			continue
		}
		summaries[i] = Summary{TaskInfo: t.Info, Current: t.ID == currentID, Records: len(t.Records), Missing: gate.Evaluate(t.ID, t.Records).Missing}
	}
	slices.SortStableFunc(summaries, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return summaries, nil
}

// Progress says in a few words how far the task has come. It never says READY, which takes an audit.
func (s Summary) Progress() string {
	switch {
	case s.Problem != "":
		return s.Problem
	case len(s.Missing) > 0:
		return "lacks " + phrase.List(s.Missing, len(s.Missing))
	}
	return "required gates recorded"
}

// Standing is Progress.
//
// Deprecated: use Progress.
func (s Summary) Standing() string { return s.Progress() }
