package task

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// past is the code of a finished task at its last commit. A task that has one answers every question about its code
// from it, and not from the working tree.
type past struct {
	head git.Head
	base string
}

// IsAsItStood reports whether the task is seen as it stood at its last commit.
func (t *Task) IsAsItStood() bool { return t.past != nil }

// lookBack makes a finished task stand as it did at its last commit, if the viewer asks for that or its branch is not
// checked out.
func (t *Task) lookBack(ctx context.Context) {
	view := t.Workspace.View
	ending := t.Ending()
	if view == nil || view.When == workspace.Now || ending == nil || t.Repo == nil {
		return
	}
	if view.When == workspace.NowIfCheckedOut && !t.isElsewhere(ctx) {
		return
	}
	based := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.BaseCommit != "" && r.Line() <= ending.Line() })
	if based == nil || !git.IsObjectID(based.BaseCommit) || !git.IsObjectID(ending.Head) || !git.IsObjectID(ending.Tree) {
		return
	}
	t.past = &past{head: git.Head{Commit: ending.Head, Tree: ending.Tree, Branch: t.Branch}, base: based.BaseCommit}
}

// checkPresent refuses to act on HEAD for a task that is seen at another commit.
func (t *Task) checkPresent(head git.Head) error {
	if t.past == nil || t.past.head.Commit == head.Commit {
		return nil
	}
	return fmt.Errorf("task %s is shown as it stood at %s, which is not checked out; check it out first", t.ID, git.Short(t.past.head.Commit))
}

// lastCommit is HEAD's commit, or the last one of a task that is seen as it stood. It is "" if git has no such commit.
func (t *Task) lastCommit(ctx context.Context) (string, error) {
	if t.past != nil {
		return t.Repo.Commit(ctx, t.past.head.Commit)
	}
	return t.Repo.Commit(ctx, "HEAD")
}
