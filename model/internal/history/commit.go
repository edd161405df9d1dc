package history

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// CommitDiff returns what a commit changed, compared with its first parent.
func CommitDiff(ctx context.Context, t *task.Task, commit string) ([]diff.File, error) {
	if err := t.NeedRepo(); err != nil {
		return nil, err
	}
	if !git.IsObjectID(commit) {
		return nil, fmt.Errorf("%q is not the full id of a commit", commit)
	}
	return t.Diff(ctx, commit+"^", commit)
}
