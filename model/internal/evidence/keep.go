package evidence

import (
	"context"
	"slices"
	"sync"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/backup"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// BackUp brings the task's copy up to date. The task itself is safe by then, so a failure is only a warning.
func BackUp(t *task.Task) {
	if t.Workspace.Home == nil {
		return
	}
	if err := backup.In(t.Workspace.Home).Save(t.Folder); err != nil {
		t.Workspace.Notify("Warning: `git clean -fdx` would delete this task, as it has no copy: %v.", err)
	}
}

// keepTrees stores the trees that the added records cite where `git gc` cannot reach. A record without its tree is
// still true, and the audit says what it can no longer compare; so a failure is only a warning.
func keepTrees(ctx context.Context, t *task.Task, added []ledger.Record, taskBase func() (string, error)) {
	trees := citedTrees(added...)
	if t.Repo == nil || len(trees) == 0 {
		return
	}
	folder := backup.In(t.Repo).Trees(t.ID)
	base := sync.OnceValues(func() (string, error) { return lastingBase(ctx, t, taskBase) })
	for _, tree := range trees {
		if err := t.Repo.KeepTree(ctx, folder, tree, base); err != nil {
			t.Workspace.Notify("Warning: the code that this record is about could not be kept in %s: %v.", folder, err)
		}
	}
	// The first release left its trees in the user's .git. They are kept too, unless `git gc` has taken them already.
	if red := gate.Deciding(gate.Red, t.Records); red != nil {
		for _, tree := range citedTrees(*red) {
			_ = t.Repo.KeepTree(ctx, folder, tree, base)
		}
	}
}

func citedTrees(records ...ledger.Record) []string {
	var trees []string
	for _, record := range records {
		trees = append(trees, record.Tree, record.TreeAfter, record.TreeWithIgnoredTests())
	}
	return slices.DeleteFunc(trees, func(tree string) bool { return tree == "" })
}

// lastingBase is what git can be expected to keep: the task's base, or else HEAD.
func lastingBase(ctx context.Context, t *task.Task, taskBase func() (string, error)) (string, error) {
	base, err := taskBase()
	if base != "" || err != nil {
		return base, err
	}
	head, err := t.Repo.Head(ctx)
	if err != nil {
		return "", err
	}
	return t.HeadOrEmpty(ctx, head)
}
