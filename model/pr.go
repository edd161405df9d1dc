package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/pullrequest"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// PRRequest renders the pull request's body. What the author has edited in its file is kept.
	PRRequest = pullrequest.Request
	// PR is a rendered pull request.
	PR = pullrequest.PR
	// Handover is how a pull request would be opened. A front end shows it, and on a yes passes it to CreatePR.
	Handover = pullrequest.Handover
	// Destination is where the pull request would go.
	Destination = pullrequest.Destination
	// Report is the whole drill as Markdown, for someone who audits it.
	Report = pullrequest.Report
)

var (
	// ErrBodyChanged means that someone else wrote the body's file after it was read. Nothing was overwritten.
	ErrBodyChanged = pullrequest.ErrBodyChanged
	// ErrNotReady refuses a pull request, other than a draft, for a drill with required gates open.
	ErrNotReady = pullrequest.ErrNotReady
)

// PreviewPR renders and lints the body, and writes nothing. Its title and reason are the ones to offer for editing.
func (d *Drill) PreviewPR(ctx context.Context, request PRRequest) (PR, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (PR, error) { return pullrequest.Preview(ctx, t, request) })
}

// SavePR writes the body to its file, for an editor, without recording it.
func (d *Drill) SavePR(ctx context.Context, request PRRequest) (PR, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (PR, error) { return pullrequest.Save(ctx, t, request) })
}

// RecordPR writes the body and, unless the lint blocks it, records it for HEAD.
func (d *Drill) RecordPR(ctx context.Context, request PRRequest) (PR, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (PR, error) { return pullrequest.Record(ctx, t, request) })
}

// RecordPRFile lints a body that was written elsewhere, with its title on the first line, and records it unless it is blocked.
func (d *Drill) RecordPRFile(ctx context.Context, path string) (PR, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (PR, error) { return pullrequest.RecordFile(ctx, t, path) })
}

// Destination says where the pull request would go. It uses no network.
func (d *Drill) Destination(ctx context.Context) (Destination, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (Destination, error) { return pullrequest.FindDestination(ctx, t) })
}

// PlanHandover works out how to open the pull request, and does nothing yet. A drill that is not ready gets only a draft.
func (d *Drill) PlanHandover(ctx context.Context, pr PR, draft bool) (Handover, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Handover, error) { return pullrequest.PlanHandover(ctx, t, pr, draft) })
}

// CreatePR runs a handover that the user has confirmed, and returns what gh printed: the pull request's address.
// It pushes only if push is set, and otherwise refuses to open a pull request on other code than was proven.
func (d *Drill) CreatePR(ctx context.Context, handover Handover, push bool) (string, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (string, error) { return pullrequest.Create(ctx, t, handover, push) })
}

// Report renders the report and replaces the task's report.md.
func (d *Drill) Report(ctx context.Context) (Report, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Report, error) { return pullrequest.WriteReport(ctx, t) })
}
