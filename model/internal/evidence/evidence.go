// Package evidence is the only writer of new records. With each write it keeps the trees that the records cite, notes the
// jobs that were lost, carries earlier proofs to HEAD, and brings the task's copy up to date.
package evidence

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/runner"
)

// Append records claims, in one write. Afterwards t.Records is up to date.
func Append(ctx context.Context, t *task.Task, added ...ledger.Record) error {
	if err := checkAppendable(t); err != nil {
		return err
	}
	// Work that was finished is recorded, even if the user has pressed ctrl+c since.
	ctx = context.WithoutCancel(ctx)
	author := t.Author(ctx)
	base := sync.OnceValues(func() (string, error) { return t.BaseCommit(ctx) })
	for i := range added {
		added[i].By = cmp.Or(added[i].By, author)
		if recorded.IsRun(&added[i]) {
			added[i].BaseCommit, _ = base() // without it, the audit goes by the run's head
		}
	}
	keepTrees(ctx, t, added, base)
	var lost []runner.Job
	err := t.Folder.Update(func(existing []ledger.Record) ([]ledger.Record, error) {
		t.Records = existing
		lost = lostJobs(t)
		return slices.Concat(notesOnLost(t, lost), carried(ctx, t, added), added), nil
	})
	if err != nil {
		return err
	}
	for _, job := range lost {
		_ = task.Jobs(t.Folder).Bury(job, LostReason) // failing that, its note keeps it from being noted twice
	}
	BackUp(t)
	t.Records, err = t.Folder.Records()
	return err
}

func checkAppendable(t *task.Task) error {
	if err := t.Workspace.CheckWritable(); err != nil {
		return err
	}
	if t.IsDraft {
		return task.NoTaskError(t.Workspace)
	}
	if len(t.Records) > 0 && !t.Folder.Exists() {
		removed := fmt.Errorf("the ledger of task %s was removed meanwhile, so nothing was recorded", t.ID)
		return advice.Error(removed, advice.Do(advice.Restore, "bring it back"), advice.Do(advice.Start, "start again"))
	}
	return nil
}

// TakesAnswers reports whether a look-up's answer can be recorded. If the task is finished, it tells the user so.
func TakesAnswers(t *task.Task) bool {
	if t.IsDraft || t.Workspace.CheckWritable() != nil {
		return false
	}
	finished := t.CheckOpen()
	if finished != nil {
		t.Workspace.Notify("Note: %v.", finished)
	}
	return finished == nil
}

// AppendIfPossible records a look-up's answer if there is a task to hold it, and reports whether it did.
func AppendIfPossible(ctx context.Context, t *task.Task, record ledger.Record) (bool, error) {
	if !TakesAnswers(t) {
		return false, nil
	}
	err := Append(ctx, t, record)
	return err == nil, err
}

// AppendStart writes a task's start record, which also holds its base, and makes it the active task.
func AppendStart(ctx context.Context, t *task.Task) error {
	t.IsDraft = false
	start := ledger.Record{
		Kind: ledger.KindNote, Note: recorded.WorkspacePrefix + t.Workspace.Store.Workspace(), Text: recorded.StartText,
		Base: t.Base, Repo: t.StartDir, Issue: t.Issue, Head: t.StartHead, Branch: t.Branch, Goal: t.Goal,
		Rare: &ledger.Rare{Title: t.GivenTitle}, BaseCommit: t.After,
	}
	if err := Append(ctx, t, start); err != nil {
		return err
	}
	return Activate(t)
}

// Activate makes the task the one that commands use when they name none.
func Activate(t *task.Task) error {
	active := ledger.Active{Task: t.ID, Repo: t.StartDir, Base: t.Base}
	if t.Issue != "" {
		active.Issue = &t.Issue
	}
	return t.Workspace.Store.SetActive(active)
}

// carried returns the earlier proofs to record again for HEAD, if one of the added records is bound to the code.
func carried(ctx context.Context, t *task.Task, added []ledger.Record) []ledger.Record {
	if t.Repo == nil || !slices.ContainsFunc(added, isBoundToCode) {
		return nil
	}
	// This first look spares most writes a snapshot. If git fails, nothing is carried, and the audit will say why.
	head, _ := t.Repo.Commit(ctx, "HEAD")
	if len(audit.MayCarry(t.Records, added, head)) == 0 {
		return nil
	}
	world, err := judge.Observe(ctx, t)
	if err != nil {
		return nil
	}
	return audit.New(t.Records, world).Carried(added)
}

func isBoundToCode(record ledger.Record) bool {
	return recorded.IsRun(&record) || record.Kind == ledger.KindReview || record.Kind == ledger.KindPR
}
