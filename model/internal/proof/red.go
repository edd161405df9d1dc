package proof

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// RedPlan is what a proof's red would run, and on which code. There need be no fix yet.
type RedPlan struct {
	// Base is the commit that red runs on, with the tests of Split laid over it.
	Base  string
	Split *split.Split
	// Snapshot is the working tree.
	Snapshot *git.Snapshot
	// Cmd is "" when none was given and none can be guessed.
	Cmd         string
	Invocations []invocation.Invocation
}

// PlanRed chooses the base, the tests and the command as a proof would. It runs and records nothing.
func PlanRed(ctx context.Context, t *task.Task, r Request) (RedPlan, error) {
	p, err := makePlan(ctx, t, r)
	if err != nil {
		return RedPlan{}, err
	}
	return RedPlan{Base: p.Base, Split: p.split, Snapshot: p.snapshot, Cmd: p.Cmd, Invocations: p.invocations}, nil
}
