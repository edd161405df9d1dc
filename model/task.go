package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model/internal/lifecycle"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

type (
	// TaskInfo is what a task's start records and runs say about it.
	TaskInfo = task.Info
	// StartRequest opens or resumes a task. Whatever is left empty is kept from before, or guessed.
	StartRequest = task.StartRequest
	// BranchOffer says that a task should get a branch of its own, and names one.
	BranchOffer = task.BranchOffer
	// TaskSummary is one task among all, with the verdict of its ledger alone.
	TaskSummary = lifecycle.Summary
)

// ErrNoTask means that no task is named, active, or at home on this branch.
var ErrNoTask = task.ErrNoTask

// StartResult is the task that is now active.
type StartResult struct {
	TaskInfo
	Resumed bool `json:"resumed"`
	// Lookups says what will answer locate and blast.
	Lookups graph.Provenance `json:"lookups"`
}

// Start opens a task, or resumes it with all its evidence, and makes it the active one.
func (d *Drill) Start(ctx context.Context, request StartRequest) (StartResult, error) {
	t, err := task.Plan(ctx, d.workspace, request)
	if err != nil {
		return StartResult{}, err
	}
	defer t.Close()
	result := StartResult{Resumed: !t.IsDraft, Lookups: t.Graph().Source(ctx)}
	err = lifecycle.Start(ctx, t)
	result.TaskInfo = t.Info
	return result, err
}

// Showing returns the same workspace for a screen that stays on a task, whichever task others start or switch to. With
// "", or once that task is gone, it shows the active one. A finished task is shown as it stood at its last commit
// while its branch is not checked out, and with asItStood always. Closing either drill closes both.
func (d *Drill) Showing(id string, asItStood bool) *Drill {
	view := workspace.View{Task: id}
	if asItStood {
		view.When = workspace.AtItsEnd
	}
	return &Drill{d.workspace.Viewing(view)}
}

// OfferBranch says whether the new task that Start would open should get a branch of its own.
func (d *Drill) OfferBranch(ctx context.Context) (BranchOffer, error) {
	return withTask(ctx, d, task.Propose, func(t *task.Task) (BranchOffer, error) { return t.OfferBranch(ctx) })
}

// SetTitle gives the task another title. A finished task stays finished.
func (d *Drill) SetTitle(ctx context.Context, title string) (TaskInfo, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (TaskInfo, error) { return lifecycle.SetTitle(ctx, t, title) })
}

// Proposal is the new task that Start would open for this branch, to fill in a prompt.
func (d *Drill) Proposal(ctx context.Context) (TaskInfo, error) {
	return withTask(ctx, d, task.Propose, func(t *task.Task) (TaskInfo, error) { return t.Info, nil })
}

// Tasks lists every task, the one last written to first.
func (d *Drill) Tasks(ctx context.Context) ([]TaskSummary, error) {
	return lifecycle.List(ctx, d.workspace)
}

// Restore brings back the tasks, records and logs that `git clean` or a removed worktree took, and merges them with
// what is there. It returns the ids of the tasks that gained something. With Options.Task it restores only that task.
func (d *Drill) Restore(ctx context.Context) ([]string, error) {
	return lifecycle.Restore(ctx, d.workspace)
}

// DeleteTask removes a task for good, with the copy that Restore would bring back.
func (d *Drill) DeleteTask(ctx context.Context, id string) error {
	return lifecycle.Delete(ctx, d.workspace, id)
}
