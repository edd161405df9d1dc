package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// CommitPlan is what can be committed, and what to know before doing so.
	CommitPlan = status.CommitPlan
	// CommitChoice is what the user chose from a plan.
	CommitChoice = status.CommitChoice
)

// PlanCommit looks at the uncommitted code and at HEAD. The commit itself is made by the plan's shell line.
func (d *Drill) PlanCommit(ctx context.Context) (CommitPlan, error) {
	return withTask(ctx, d, task.ForRun, func(t *task.Task) (CommitPlan, error) { return status.PlanCommit(ctx, t) })
}
