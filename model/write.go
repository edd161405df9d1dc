package model

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/runner"
)

const lostReason = "its supervisor died, so it proves nothing"

// record is the one way into a ledger. Ahead of the new records it notes lost jobs and, if one of the new ones is a
// run, a review or a PR, carries earlier proofs to HEAD. Afterwards t.records is up to date.
func (d *Drill) record(ctx context.Context, t *task, added ...ledger.Record) error {
	if d.options.ReadOnly {
		return ErrReadOnly
	}
	if t.draft {
		return ErrNoTask
	}
	if len(t.records) > 0 && !t.Exists() {
		return fmt.Errorf("the ledger of task %s was removed meanwhile, so nothing was recorded; start again with `drill-tui start`", t.ID())
	}
	// Work that was finished is recorded, even if the user has pressed ctrl+c since.
	ctx = context.WithoutCancel(ctx)
	author := d.author(ctx, t)
	for i := range added {
		if added[i].By == "" {
			added[i].By = author
		}
	}
	var lost []runner.Job
	err := t.Update(func(existing []ledger.Record) ([]ledger.Record, error) {
		t.records = existing
		var before []ledger.Record
		lost, before = t.lostJobs()
		if slices.ContainsFunc(added, bindsToCode) && t.mayCarry(ctx, added) {
			if w, err := d.observe(ctx, t); err == nil {
				before = append(before, audit.New(existing, w).Carried(added)...)
			}
		}
		return append(before, added...), nil
	})
	if err != nil {
		return err
	}
	for _, job := range lost {
		_ = t.jobs().Bury(job, lostReason) // failing that, the note keeps it from being noted twice
	}
	t.records, err = t.Records()
	return err
}

// recordLookup records a look-up's answer if there is a task to hold it, and says whether it did.
func (d *Drill) recordLookup(ctx context.Context, t *task, record ledger.Record) (bool, error) {
	err := d.record(ctx, t, record)
	if errors.Is(err, ErrNoTask) || errors.Is(err, ErrReadOnly) {
		return false, nil
	}
	return err == nil, err
}

// mayCarry spares most writes a snapshot of the working tree.
func (t *task) mayCarry(ctx context.Context, added []ledger.Record) bool {
	if t.repo == nil {
		return false
	}
	head, _ := t.repo.Commit(ctx, "HEAD")
	return len(audit.MayCarry(t.records, added, head)) > 0
}

func bindsToCode(record ledger.Record) bool {
	return isRun(&record) || record.Kind == ledger.KindReview || record.Kind == ledger.KindPR
}

func (d *Drill) author(ctx context.Context, t *task) string {
	if d.options.By != "" || t.repo == nil {
		return d.options.By
	}
	return t.repo.UserName(ctx)
}

// lostJobs returns the jobs whose supervisors died, and the notes that the ledger still lacks about them.
func (t *task) lostJobs() (lost []runner.Job, notes []ledger.Record) {
	for _, job := range t.jobs().List() {
		if job.State != runner.JobLost {
			continue
		}
		lost = append(lost, job)
		note := ledger.Record{Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: job.Cmd, Note: "lost job " + job.ID + ": " + lostReason}
		accounted := slices.ContainsFunc(t.records, func(record ledger.Record) bool {
			return record.Note == note.Note || len(job.Logs) > 0 && record.LogName() == job.Logs[len(job.Logs)-1]
		})
		if !accounted {
			notes = append(notes, note)
		}
	}
	return lost, notes
}
