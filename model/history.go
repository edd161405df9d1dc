package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/history"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// FileVersion is a file of the repository, as it is now or as it was.
type FileVersion = history.Version

// ReadVersion returns the text of a file in a commit, or in a tree such as the one that red ran on.
func (d *Drill) ReadVersion(ctx context.Context, version FileVersion) (string, error) {
	return withTask(ctx, d, task.ForWork, func(t *task.Task) (string, error) { return history.Read(ctx, t, version) })
}
