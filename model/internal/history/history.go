// Package history reads the task's code as it was: a file in an earlier tree, who last changed a line, and every change to it.
package history

import (
	"context"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Version is a file of the repository, as it is now or as it was.
type Version struct {
	// File is its path from the repository's top.
	File string
	// Revision is the full id of a tree or a commit. It is "" for the working tree.
	Revision string
}

// Read returns the text of a file in a tree or a commit.
func Read(ctx context.Context, t *task.Task, version Version) (string, error) {
	if err := t.NeedRepo(); err != nil {
		return "", err
	}
	if !git.IsObjectID(version.Revision) {
		return "", fmt.Errorf("%q is not the full id of a tree or a commit", version.Revision)
	}
	content, err := t.Repo.ReadFile(ctx, version.Revision, version.File)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read from %s: %w", version.File, git.Short(version.Revision), err)
	}
	return textfile.Decode(content), nil
}
