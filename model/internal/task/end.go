package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Ending is the record with which the task was finished: a PR body, recorded while the drill was ready. It is nil if
// there is none, or if the work has been resumed since.
func (t *Task) Ending() *ledger.Record {
	last := recorded.Latest(t.Records, func(r *ledger.Record) bool { return !recorded.IsCarried(r) && (r.Finished || resumes(r)) })
	if last == nil || !last.Finished {
		return nil
	}
	return last
}

// resumes reports whether a record takes up the work on a finished task again.
func resumes(record *ledger.Record) bool {
	objects := record.Kind == ledger.KindReview && !record.NoVerdict && !gate.Approves(record)
	return objects || record.Kind == ledger.KindTest || recorded.IsStart(record)
}

// CheckOpen refuses a finding for a finished task, since it is likely to be about the next bug. A task that was asked
// for by name takes it.
func (t *Task) CheckOpen() error {
	if t.Ending() == nil || t.Workspace.Options.Task != "" {
		return nil
	}
	return advice.Error(fmt.Errorf("task %s is finished, so nothing was recorded", t.ID), t.WaysOn()...)
}

// WaysOn are the two things that can follow a finished task.
func (t *Task) WaysOn() []advice.Next {
	return []advice.Next{advice.Do(advice.Start, "take up a new bug"), advice.Do(advice.Resume, "resume this one", t.ID)}
}

// IsOvertaken reports whether the task is finished and the user has gone on to another branch or another change.
func (t *Task) IsOvertaken(ctx context.Context) bool {
	if t.Ending() == nil || t.Repo == nil {
		return false
	}
	since, err := t.sinceEnd(ctx)
	return t.IsLeftBehind(ctx) || err == nil && t.isAnotherChange(ctx, git.Paths(since.Changes))
}

// isAnotherChange reports whether edits are no further work on the finished task. Many bugs have their tests in one
// file, so a test file counts as shared only where nothing but tests was edited.
func (t *Task) isAnotherChange(ctx context.Context, edited []string) bool {
	code := slices.DeleteFunc(slices.Clone(edited), func(file string) bool { return !project.IsCode(file) })
	if len(code) == 0 {
		return false
	}
	if fix := t.withoutTests(code); len(fix) > 0 {
		code = fix
	}
	return !shareAny(code, t.Ending().Files) || t.isMerged(ctx)
}

func (t *Task) withoutTests(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), t.Workspace.IsTest)
}

// sinceEnd compares the working tree with the code that the finished task left. After a rebase no commit is known to
// be its last, so the comparison is with its base and includes its own change.
func (t *Task) sinceEnd(ctx context.Context) (Comparison, error) {
	fork, err := t.Repo.MergeBase(ctx, t.Base, "HEAD")
	if err != nil {
		return Comparison{}, err
	}
	if IsSameBranch(t.Base, t.CheckedOut(ctx)) {
		// On the base branch, the commits since the end may be anyone's. Edits that are not committed are the user's.
		edits, err := t.Compare(ctx, "HEAD")
		if err != nil || slices.ContainsFunc(git.Paths(edits.Changes), project.IsCode) {
			return edits, err
		}
	}
	if t.Base == t.CheckedOut(ctx) { // there is no remote's copy to tell which commits are new
		if fork, err = t.Repo.MergeBase(ctx, t.FinishedAt, "HEAD"); err != nil {
			return Comparison{}, err
		}
	}
	end, err := t.lastEndAfter(ctx, fork)
	if err != nil {
		return Comparison{}, err
	}
	return t.Compare(ctx, cmp.Or(end, fork))
}

// isMerged reports whether the base has taken in the finished task's change, as it is or squashed.
func (t *Task) isMerged(ctx context.Context) bool {
	if t.Base == t.CheckedOut(ctx) {
		return false
	}
	ending := t.Ending()
	if t.BaseHas(ctx, ending.Head) {
		return true
	}
	tip, _ := t.Repo.Commit(ctx, t.Base)
	if tip == "" || !git.IsObjectID(ending.Tree) {
		return false
	}
	differing, err := t.Repo.Changes(ctx, tip, ending.Tree)
	return err == nil && !shareAny(git.Paths(differing), ending.Files)
}

// finishedTasks lists those of the task's repository.
func (t *Task) finishedTasks(ctx context.Context) []*Task {
	return slices.DeleteFunc(readable(ctx, t.Workspace), func(other *Task) bool { return other.Ending() == nil || other.Root != t.Root })
}

// lastEndAfter finds the newest of HEAD's commits after fork at which a finished task of this repository ends. It is ""
// if there is none. Trees are compared, so a commit that was reworded is found too.
func (t *Task) lastEndAfter(ctx context.Context, fork string) (string, error) {
	finished := t.finishedTasks(ctx)
	if len(finished) == 0 || fork == "" {
		return "", nil
	}
	tips, err := BranchTips(ctx, t.Repo)
	if err != nil {
		return "", err
	}
	isEnd := map[string]bool{} // by commit and by tree
	checkedOut := t.CheckedOut(ctx)
	for _, other := range finished {
		isEnd[other.Ending().Tree] = true
		if other.Branch != checkedOut && !IsSameBranch(other.Base, other.Branch) {
			isEnd[tips[other.Branch]] = true // what was added to its own branch later is not the next task's either
		}
	}
	log, err := t.Repo.Line(ctx, "log", "--topo-order", "--format=%H %T", fork+"..HEAD", "--")
	for line := range strings.Lines(log) {
		commit, tree, _ := strings.Cut(strings.TrimSpace(line), " ")
		if isEnd[commit] || isEnd[tree] {
			return commit, nil
		}
	}
	return "", err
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
