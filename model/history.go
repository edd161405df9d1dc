package model

import (
	"context"
	"path/filepath"
	"time"
)

// FileHistory is the latest commit that touched a file. Commit is "" when there is none.
type FileHistory struct {
	Commit string
	When   time.Time
}

// History looks up a file of the task's repository.
func (d *Drill) History(ctx context.Context, file string) (FileHistory, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil || t.repo == nil || !filepath.IsLocal(file) {
		return FileHistory{}, err
	}
	commit, when := t.repo.LastChange(ctx, file)
	return FileHistory{commit, when}, nil
}
