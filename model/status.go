package model

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
)

// Status is a drill and its repository at one moment.
type Status struct {
	Verdict
	Info TaskInfo `json:"info"`
	// Started is false when there is no task yet. Info is then the one that a run would start.
	Started bool `json:"started"`
	// LeftBehind means that the task belongs to another branch, and a run here would start a new one.
	LeftBehind bool   `json:"leftBehind"`
	Branch     string `json:"branch,omitempty"`
	Head       string `json:"head,omitempty"`
	// Tree identifies the code as it is now, uncommitted edits included.
	Tree        string     `json:"tree,omitempty"`
	Uncommitted []string   `json:"uncommitted"`
	RecordCount int        `json:"records"`
	EdgeCases   []EdgeCase `json:"edgeCases"`
	// Unnoticed are the hunks of this code that `prove --hunks` could undo without a test failing.
	Unnoticed []Hunk `json:"unnoticed"`
	// Running are the jobs in progress.
	Running []Job `json:"running"`

	// Records is the ledger that was judged. It must not be modified.
	Records []ledger.Record `json:"-"`
	// Runs are the latest logs, oldest first.
	Runs []RunLog `json:"-"`
}

// Status audits the task and says where it stands. In a repository with no task it describes the one that would start.
func (d *Drill) Status(ctx context.Context) (Status, error) {
	t, err := d.currentTask(ctx)
	if errors.Is(err, ErrNoTask) && d.options.Task == "" {
		if t, err = d.taskOrDraft(ctx); err == nil {
			err = t.needRepo()
		}
	}
	if err != nil {
		return Status{}, err
	}
	verdict, w, err := d.judge(ctx, t)
	if err != nil {
		return Status{}, err
	}
	status := Status{
		Verdict: verdict, Info: t.info, Started: !t.draft, LeftBehind: d.leftBehind(ctx, t),
		Uncommitted: []string{}, RecordCount: len(t.records), EdgeCases: edgeCases(t, w), Running: t.runningJobs(), Records: t.records,
	}
	status.Runs = t.runLogs(status.Running)
	if now := w.snapshot; now != nil {
		status.Branch, status.Head, status.Tree = now.Head.Branch, now.Head.Commit, now.Tree
		status.Uncommitted = w.uncommitted()
	}
	status.Unnoticed = t.unnoticedHunks(status.Tree)
	return status, nil
}

// Suspect is the code that localize names, as a target for Blast, or "".
func (s Status) Suspect() string {
	switch record := s.Gate(GateLocalize).Record; {
	case record == nil:
	case len(record.Files) > 0 && strings.Contains(record.Files[0], ":"):
		return record.Files[0]
	case len(record.Symbols) > 0:
		return record.Symbols[0]
	}
	return ""
}

// Headline is the verdict in words: "READY", or "NOT READY" and how far the drill has come.
func Headline(verdict Verdict) (word, progress string) {
	holding, all := verdict.Required()
	progress = fmt.Sprintf("%d of %d required", holding, all)
	if verdict.Ready {
		return "READY", progress
	}
	return "NOT READY", progress
}
