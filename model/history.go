package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model/internal/history"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// FileVersion is a file of the repository, as it is now or as it was.
	FileVersion = history.Version
	// LineOrigin is where a line comes from: the commit that last changed it, and its file and number in that commit.
	LineOrigin = history.Origin
	// LineChange is what one commit did to a line.
	LineChange = history.Change
)

// ReadVersion returns the text of a file in a commit, or in a tree such as the one that red ran on.
func (d *Drill) ReadVersion(ctx context.Context, version FileVersion) (string, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (string, error) { return history.Read(ctx, t, version) })
}

// Blame returns the origin of each line from first to last. A change of white space alone does not count.
func (d *Drill) Blame(ctx context.Context, version FileVersion, first, last int) ([]LineOrigin, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) ([]LineOrigin, error) { return history.Blame(ctx, t, version, first, last) })
}

// LineHistory lists the commits that changed a line, the newest first, each with its diff around the line.
func (d *Drill) LineHistory(ctx context.Context, version FileVersion, line int) ([]LineChange, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) ([]LineChange, error) { return history.Changes(ctx, t, version, line) })
}

// LineNow finds where a line of a commit or a tree is in the working tree, or the line that took its place.
func (d *Drill) LineNow(ctx context.Context, old graph.Place, revision string) (graph.Place, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (graph.Place, error) { return history.LineNow(ctx, t, old, revision) })
}

// CommitDiff returns what a commit changed, compared with its first parent.
func (d *Drill) CommitDiff(ctx context.Context, commit string) ([]diff.File, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) ([]diff.File, error) { return history.CommitDiff(ctx, t, commit) })
}
