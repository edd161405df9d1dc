// Package history reads the task's code as it was: a file in an earlier tree, who last changed a line, and every change to it.
package history

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/drill-tui/drill-tui/graph"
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
	if err := checkVersion(ctx, t, version); err != nil {
		return "", err
	}
	content, err := t.Repo.ReadFile(ctx, version.Revision, version.File)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read from %s: %w", version.File, git.Short(version.Revision), err)
	}
	return textfile.Decode(content), nil
}

// LineNow finds where a line of a tree or a commit is in the working tree, or the line that took its place.
func LineNow(ctx context.Context, t *task.Task, old graph.Place, revision string) (graph.Place, error) {
	if err := checkVersion(ctx, t, Version{File: old.File, Revision: revision}); err != nil {
		return graph.Place{}, err
	}
	return t.Graph().Follow(ctx, old, graph.Snapshot{Tree: revision, ObjectDirs: t.Repo.ExtraObjectFolders()})
}

// checkVersion says why git cannot be asked about a version, if it cannot.
func checkVersion(ctx context.Context, t *task.Task, version Version) error {
	if err := t.NeedRepo(); err != nil {
		return err
	}
	if !filepath.IsLocal(version.File) {
		return fmt.Errorf("%s is outside the repository, so it has no history here", version.File)
	}
	if version.Revision != "" && !git.IsObjectID(version.Revision) {
		return fmt.Errorf("%q is not the full id of a tree or a commit", version.Revision)
	}
	folder := filepath.Join(t.Repo.Top, filepath.Dir(version.File))
	if inner, err := git.Open(ctx, folder); err == nil && inner.Top != t.Repo.Top {
		return fmt.Errorf("%s belongs to another repository; open drill-tui in %s for its history", version.File, inner.Top)
	}
	return nil
}
