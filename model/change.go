package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// ChangeOutline is the change in short: its files, and the commits that led to it.
	ChangeOutline = status.Outline
	// OutlinedCommit is a commit in one line, safe for a terminal.
	OutlinedCommit = status.Commit
	// ChangedFile is a file of the change, with the side that the next proof will put it on.
	ChangedFile = proof.ChangedFile
)

// OutlineChange compares the code, uncommitted edits included, with the base. It writes nothing, and needs no task.
func (d *Drill) OutlineChange(ctx context.Context) (ChangeOutline, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (ChangeOutline, error) { return status.OutlineOf(ctx, t) })
}

// ChooseSide says that a file is a test, or the fix. The next proof and the next suite go by it.
func (d *Drill) ChooseSide(ctx context.Context, file ChangedFile, side Side) error {
	_, err := withTask(ctx, d, task.Current, func(t *task.Task) (struct{}, error) { return struct{}{}, proof.ChooseSide(ctx, t, file, side) })
	return err
}
