// Package status gathers what a viewer shows of a task at one moment: its verdict, its code, its jobs and its logs.
package status

import (
	"context"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Status is a drill and its repository at one moment.
type Status struct {
	gate.Verdict
	Info task.Info `json:"info"`
	// Started is false when there is no task yet. Info is then the one that a run would start.
	Started bool `json:"started"`
	// Finished means that the PR body was recorded while the task was ready, and no work has resumed it since.
	Finished bool `json:"finished"`
	// AsItStood means that all of this is about a finished task's last commit, and not about the code that is here now.
	AsItStood bool `json:"-"`
	// Active is the id of the task that commands use when they name none. A screen may show another.
	Active string `json:"-"`
	// CheckedOut is the branch that is checked out, also where Branch is that of a task as it stood.
	CheckedOut string `json:"-"`
	// BranchTask is the task of that branch, where that is not this one. It is filled in only for a screen.
	BranchTask *task.Info `json:"-"`
	// Restorable has the ids of removed tasks that have a copy. It is filled in only where a new task would start.
	Restorable []string `json:"restorable,omitempty"`
	// LeftBehind means that the task belongs to another branch, and a run here would start a new one.
	LeftBehind bool   `json:"leftBehind"`
	Branch     string `json:"branch,omitempty"`
	Head       string `json:"head,omitempty"`
	// Tree identifies the code as it is now, uncommitted edits included.
	Tree        string           `json:"tree,omitempty"`
	Uncommitted []string         `json:"uncommitted"`
	RecordCount int              `json:"records"`
	EdgeCases   []judge.EdgeCase `json:"edgeCases"`
	// Unnoticed are the hunks of this code that `prove --hunks` could undo without a test failing.
	Unnoticed []ledger.Hunk `json:"unnoticed"`
	// FailureMatch is nil unless a failure was pasted and red has failed.
	FailureMatch *reported.Match `json:"failureMatch,omitempty"`
	// Running are the jobs in progress.
	Running []job.Job `json:"running"`

	// Records is the ledger that was judged. It must not be modified.
	Records []ledger.Record `json:"-"`
	// Runs are the latest logs, oldest first.
	Runs []RunLog `json:"-"`

	hasReviewer bool
}

// Of audits the task and says where it stands. A draft needs a repository.
func Of(ctx context.Context, t *task.Task) (Status, error) {
	if t.IsDraft && t.Repo == nil {
		return Status{}, git.ErrNoRepository
	}
	now, err := judge.Audit(ctx, t)
	if err != nil {
		return Status{}, err
	}
	status := Status{
		Verdict: now.Verdict, Info: t.Info, Started: !t.IsDraft, LeftBehind: t.IsLeftBehind(ctx),
		Uncommitted: now.Uncommitted(), EdgeCases: now.EdgeCases, Running: job.Running(t.Folder),
		RecordCount: len(t.Records), Records: t.Records, hasReviewer: t.Config().ReviewCommand != "",
	}
	status.Finished = t.Ending() != nil
	status.AsItStood = t.IsAsItStood()
	status.Active = t.Workspace.Store.ActiveTask()
	if t.Repo != nil {
		status.CheckedOut = t.Repo.Branch(ctx)
	}
	if t.Workspace.View != nil && status.CheckedOut != t.Branch {
		if own := task.OfBranch(ctx, t.Workspace); own != nil {
			status.BranchTask = &own.Info
		}
	}
	if snapshot := now.Snapshot(); snapshot != nil {
		status.Branch = snapshot.Head.Branch
		status.Head = snapshot.Head.Commit
		status.Tree = snapshot.Tree
	}
	status.Info.Title = t.FindTitleBetween(ctx, func() (base, last string) { return now.BaseCommit(), status.Head })
	if !status.Started || status.LeftBehind {
		status.Restorable = t.Workspace.LostTasks()
	}
	status.Runs = runLogs(t, status.Running)
	status.FailureMatch = facts.FailureMatch(ctx, t)
	status.Unnoticed = recorded.UnnoticedHunks(t.Records, status.Tree)
	return status, nil
}

// Title is what the task is called, in one line that is safe for a terminal. It is the id until the task has a title.
func (s Status) Title() string { return s.Info.Name() }

// Suspect is the code that localize names, as a target for Blast, or "".
func (s Status) Suspect() string {
	record := s.Gate(gate.Localize).Record
	switch {
	case record == nil:
	case len(record.Files) > 0 && strings.Contains(record.Files[0], ":"):
		return record.Files[0]
	case len(record.Symbols) > 0:
		return record.Symbols[0]
	}
	return ""
}
