package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// ErrNoTask means that no task is named, active, or at home on this branch.
var ErrNoTask = errors.New("there is no task here yet; start one with `drill-tui start`, or go straight to `drill-tui prove`")

// currentTask is the task that the user means: the named one, this branch's, or the active one.
func (d *Drill) currentTask(ctx context.Context) (*task, error) {
	if id := d.options.Task; id != "" {
		t, err := d.load(ctx, id)
		if err == nil && !t.Exists() && id != d.store.ActiveTask() {
			return nil, noSuchTask(id)
		}
		return t, err
	}
	var active *task
	if id := d.store.ActiveTask(); id != "" {
		var err error
		if active, err = d.load(ctx, id); err != nil || !active.isElsewhere(ctx) {
			return active, err
		}
	}
	if own := d.branchTask(ctx); own != nil {
		return own, nil
	}
	if active != nil {
		return active, nil
	}
	return nil, ErrNoTask
}

type noSuchTask string

func (id noSuchTask) Error() string {
	return fmt.Sprintf("there is no task %s; list them with `drill-tui tasks`, or open it with `drill-tui start %[1]s`", string(id))
}

func (noSuchTask) Is(target error) bool { return target == ErrNoTask }

// isElsewhere reports whether the user is on another branch than the task.
func (t *task) isElsewhere(ctx context.Context) bool {
	branch := t.branch(ctx)
	return branch != "" && t.info.Branch != "" && t.info.Branch != branch
}

// leftBehind reports whether the task stays on its own branch. It follows the user only until it has a green run.
func (d *Drill) leftBehind(ctx context.Context, t *task) bool {
	return d.options.Task == "" && t.isElsewhere(ctx) && gate.Anchor(t.records) != nil
}

// branchTask is the task last worked on on the current branch, or nil.
func (d *Drill) branchTask(ctx context.Context) *task {
	folders, _ := d.store.Tasks()
	var latest *task
	for _, folder := range folders {
		t, err := d.load(ctx, folder.ID())
		if err != nil || t.info.Branch == "" || t.info.Branch != t.branch(ctx) {
			continue
		}
		if latest == nil || t.info.Updated.After(latest.info.Updated) {
			latest = t
		}
	}
	return latest
}

// taskOrDraft is the task that new evidence belongs to. With none, it is the one that a run would start, unsaved, so
// that look-ups and previews have a repository and a base all the same.
func (d *Drill) taskOrDraft(ctx context.Context) (*task, error) {
	t, err := d.currentTask(ctx)
	switch {
	case err == nil && !d.leftBehind(ctx, t):
		return t, nil
	case err != nil && !errors.Is(err, ErrNoTask):
		return nil, err
	case d.options.Task != "":
		return d.plan(ctx, StartRequest{Task: d.options.Task})
	}
	id := d.unusedID(d.derivedID(ctx))
	// A run begun at the same moment may have started this branch's task meanwhile, and taken the plain id.
	if own := d.branchTask(ctx); own != nil {
		return own, nil
	}
	return d.plan(ctx, StartRequest{Task: id})
}

// adopt starts a draft, since something is about to be recorded for it.
func (d *Drill) adopt(ctx context.Context, t *task) error {
	if !t.draft {
		return nil
	}
	if t.repo == nil {
		return git.ErrNoRepository
	}
	earlier, unchosen := d.currentTask(ctx)
	if err := d.save(ctx, t); err != nil {
		return err
	}
	d.notify("Started task %s, with base %s.", t.ID(), t.info.Base)
	if unchosen == nil && d.leftBehind(ctx, earlier) {
		d.notify("Task %s stays on branch %s; to go on with it here instead, run `drill-tui start %[1]s`.", earlier.ID(), earlier.info.Branch)
	}
	return nil
}
