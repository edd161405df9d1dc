package model

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// VerdictRequest is a person's review of HEAD.
	VerdictRequest = review.VerdictRequest
	// ReviewRequest has the configured program review HEAD in a scratch checkout.
	ReviewRequest = review.Request
	// Review is a recorded review.
	Review = review.Review
	// ReviewSheetRequest chooses what a reviewer is shown.
	ReviewSheetRequest = review.SheetRequest
	// ReviewSheet is all that a person needs to review the change.
	ReviewSheet = review.Sheet
	// Blocker is something that a review says must change, with who raised it and who resolved it.
	Blocker = blocker.Blocker
	// BlockerAct is the review that raised or resolved a blocker.
	BlockerAct = blocker.Act
	// TickRequest ticks an item of the reviewer's checklist, or clears it.
	TickRequest = review.TickRequest
	// Mark is a remark on a line.
	Mark = review.Mark
	// Role is who a reviewer is asked to be.
	Role = reviewer.Role
	// RoleSource is project, user or bundled.
	RoleSource = reviewer.Source
	// ToolPass is a reviewer's permit to call the read-only tools: which ones, and how often. A program that runs
	// reviews must answer `-C DIR mcp --pass FILE` by serving what the pass allows.
	ToolPass = review.ToolPass

	// DiffFile is the change to one file.
	DiffFile = diff.File
	// DiffStatus says what happened to a file: "modified", "added", "deleted", "renamed" or "copied".
	DiffStatus = diff.Status
	// DiffHunk is one run of changed lines with its context.
	DiffHunk = diff.Hunk
	// DiffLine is one line of a hunk.
	DiffLine = diff.Line
	// DiffOp is a line's marker: " ", "+" or "-".
	DiffOp = diff.Op
)

// ErrNoReviewer means that review.command is not set.
var ErrNoReviewer = review.ErrNoReviewer

// ReviewSheet gathers the diff and what is known about it. It writes nothing, and needs no task.
func (d *Drill) ReviewSheet(ctx context.Context, request ReviewSheetRequest) (ReviewSheet, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (ReviewSheet, error) { return review.GatherSheet(ctx, t, request) })
}

// Tick keeps a tick on the reviewer's checklist with the task, and returns the ticked items. Ticks close no gate.
func (d *Drill) Tick(ctx context.Context, request TickRequest) ([]string, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]string, error) { return review.Tick(t, request) })
}

// RecordVerdict records a person's review, bound to HEAD.
func (d *Drill) RecordVerdict(ctx context.Context, request VerdictRequest) (Review, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Review, error) { return review.RecordVerdict(ctx, t, request) })
}

// RunReviewer runs the reviewing program in this process and records its verdict.
func (d *Drill) RunReviewer(ctx context.Context, request ReviewRequest) (Review, error) {
	result, err := d.do(ctx, Work{Review: &request})
	return orZero(result.Review), err
}

// OpenToolPass reads the pass of a review in progress.
func OpenToolPass(path string) (*ToolPass, error) { return review.OpenToolPass(path) }

// BundledRole is the file of the default reviewer's role, for installing into an agent's host.
func BundledRole() string { return reviewer.BundledRole }
