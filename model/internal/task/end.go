package task

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// Ending is the record with which the task was finished: a PR body, recorded while the drill was ready. It is nil if
// there is none, or if the work has been resumed since.
func (t *Task) Ending() *ledger.Record {
	last := recorded.Latest(t.Records, func(r *ledger.Record) bool {
		return !recorded.IsCarried(r) && (r.Finished || r.Kind == ledger.KindTest || recorded.IsStart(r))
	})
	if last == nil || !last.Finished {
		return nil
	}
	return last
}

// ForRun is ForWork for something that runs commands. If the task is finished and the code has another change in it,
// that change gets a new task. A task that was asked for by name is always resumed.
func ForRun(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	t, err := ForWork(ctx, w)
	if err != nil || w.Options.Task != "" || t.Repo == nil || t.Ending() == nil {
		return t, err
	}
	isOver, err := t.hasGivenWay(ctx)
	if err == nil && !isOver {
		return t, nil
	}
	t.Close()
	if err != nil {
		return nil, err
	}
	next, err := Propose(ctx, w)
	if err == nil && IsSameBranch(next.Base, next.Branch) {
		next.StartHead = t.Ending().Head // the new change may be committed already
	}
	return next, err
}

// hasGivenWay reports whether the code has a change that shares no file with the one that the task ended with.
func (t *Task) hasGivenWay(ctx context.Context) (bool, error) {
	ending := t.Ending()
	since := "" // the task's base
	if IsSameBranch(t.Base, t.CheckedOut(ctx)) {
		since = ending.Head // on the base branch, the finished change never leaves the diff
	}
	now, err := t.Compare(ctx, since)
	if err != nil {
		return false, err
	}
	files := git.Paths(now.Changes)
	return slices.ContainsFunc(files, project.IsCode) && !shareAny(files, ending.Files), nil
}

// IsOfAnotherChange reports whether a run was made for another change than the one from base to tree: the base has
// taken its change in since, or the two share no file.
func (t *Task) IsOfAnotherChange(ctx context.Context, run *ledger.Record, base, tree string) bool {
	if run.Tree == "" || run.BaseCommit == "" || run.Tree == tree {
		return false
	}
	filesOf := func(from, to string) []string {
		changes, _ := t.Repo.Changes(ctx, from, to) // a tree that is gone tells nothing
		return git.Paths(changes)
	}
	then := filesOf(run.BaseCommit, run.Tree)
	if len(then) == 0 {
		return false
	}
	now := filesOf(base, tree)
	isInBase := base != run.BaseCommit && !shareAny(then, filesOf(base, run.Tree))
	return isInBase || len(now) > 0 && !shareAny(then, now)
}

func shareAny(a, b []string) bool {
	inA := map[string]bool{}
	for _, file := range a {
		inA[file] = true
	}
	return slices.ContainsFunc(b, func(file string) bool { return inA[file] })
}
