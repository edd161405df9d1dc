package model

import (
	"context"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/watch"
)

type (
	// Status is a drill and its repository at one moment.
	Status = status.Status
	// RunLog is a log to look at: of a recorded run, of a job in progress, or one that the plugin is writing.
	RunLog = status.RunLog
	// Gist is a record in one line, safe for a terminal.
	Gist = status.Gist
	// FailureMatch says whether red shows the failure that was pasted into the task. It is advice, and never a doubt.
	FailureMatch = reported.Match
	// Likeness is what red's failure shares with the pasted one.
	Likeness = reported.Likeness
	// Event is one thing that happened in a drill: a record, or several that repeat one another or belong together.
	Event = status.Event
	// Change says what a viewer should read again. It is a set of the flags below.
	Change = watch.Flags
)

// The likenesses of two failures.
const (
	SameMessage      = reported.SameMessage
	SameFrame        = reported.SameFrame
	DifferentFailure = reported.Different
)

// The kinds of change.
const (
	// LogsChanged means that a log was written to.
	LogsChanged = watch.LogsChanged
	// StatusChanged means that records, jobs, commits or files changed.
	StatusChanged = watch.StatusChanged
)

// Status audits the task and says where it stands. In a repository with no task it describes the one that would start.
func (d *Drill) Status(ctx context.Context) (Status, error) {
	find := task.ForViewing
	if d.workspace.Options.Task != "" {
		find = task.Current // a task that was asked for by name must exist
	}
	return withTask(ctx, d, find, func(t *task.Task) (Status, error) { return status.Of(ctx, t) })
}

// StartedStatus is Status for a task that has been started. With none, the error is ErrNoTask.
func (d *Drill) StartedStatus(ctx context.Context) (Status, error) {
	now, err := d.Status(ctx)
	if err == nil && !now.Started {
		return Status{}, task.NoTaskError(d.workspace)
	}
	return now, err
}

// Watch reports what anyone changes in the state directory or the repository, until ctx ends.
func (d *Drill) Watch(ctx context.Context) <-chan Change { return watch.Everything(ctx, d.workspace) }

// Log returns the task's records of one kind, or with "" all of them.
func (d *Drill) Log(ctx context.Context, kind ledger.Kind) ([]ledger.Record, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]ledger.Record, error) { return recorded.OfKind(t.Records, kind) })
}

// Follow hands show the records so far and then each new batch, until ctx ends.
func (d *Drill) Follow(ctx context.Context, kind ledger.Kind, show func([]ledger.Record)) error {
	t, err := task.Current(ctx, d.workspace)
	if err != nil {
		return err
	}
	defer t.Close()
	return watch.Records(ctx, t, kind, show)
}

// GistOf sums a record up.
func GistOf(record *ledger.Record) Gist { return status.GistOf(record) }

// LogPath finds the log or artifact that one of the task's records cites. It is "" when that is gone.
func (d *Drill) LogPath(taskID string, record *ledger.Record) string {
	folder, err := d.workspace.Store.Task(taskID)
	if err != nil {
		return ""
	}
	return folder.FindLog(record)
}
