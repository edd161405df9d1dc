package model

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// TaskSummary is one task among all. Its verdict is that of the ledger alone: the code of most tasks is not checked out.
type TaskSummary struct {
	TaskInfo
	Current bool     `json:"current"`
	Records int      `json:"records"`
	Missing []GateID `json:"missing"`
	// Problem says why the task's ledger cannot be read, if it cannot.
	Problem string `json:"problem,omitempty"`
}

// Tasks lists every task, the one last written to first.
func (d *Drill) Tasks(ctx context.Context) ([]TaskSummary, error) {
	folders, err := d.store.Tasks()
	if err != nil {
		return nil, err
	}
	current, _ := d.currentTask(ctx)
	summaries := make([]TaskSummary, len(folders))
	for i, folder := range folders {
		t, err := d.load(ctx, folder.ID())
		if err != nil {
			summaries[i] = TaskSummary{TaskInfo: TaskInfo{ID: folder.ID(), Dir: folder.Dir()}, Missing: []GateID{}, Problem: err.Error()}
			continue
		}
		summaries[i] = TaskSummary{
			TaskInfo: t.info, Current: current != nil && current.ID() == t.ID(),
			Records: len(t.records), Missing: gate.Evaluate(t.ID(), t.records).Missing,
		}
	}
	slices.SortStableFunc(summaries, func(a, b TaskSummary) int { return b.Updated.Compare(a.Updated) })
	return summaries, nil
}

// Standing says in a few words how far the task has come. It never says READY, which takes an audit.
func (s TaskSummary) Standing() string {
	switch {
	case s.Problem != "":
		return s.Problem
	case len(s.Missing) > 0:
		return "lacks " + phrase.List(s.Missing, len(s.Missing))
	}
	return "required gates recorded"
}
