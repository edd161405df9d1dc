package watch

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// The kinds of change.
const (
	// LogsChanged means that a log was written to.
	LogsChanged Flags = 1 << iota
	// StatusChanged means that records, jobs, commits or files changed.
	StatusChanged
)

// Everything reports what anyone changes in the state directory, the repository or the settings, until ctx ends.
func Everything(ctx context.Context, w *workspace.Workspace) <-chan Flags {
	return startOn(ctx, w, func() []string {
		repo := w.Home
		if t, err := task.Current(ctx, w); err == nil {
			repo = t.Repo
		}
		return slices.Concat(stateFolders(w), codeFolders(ctx, repo), []string{config.UserDir()})
	})
}

// Records shows a task's records of one kind, or with "" of all, and then each new batch, until ctx ends.
func Records(ctx context.Context, t *task.Task, kind ledger.Kind, show func([]ledger.Record)) error {
	changes := startOn(ctx, t.Workspace, func() []string { return stateFolders(t.Workspace) })
	shown := 0
	for {
		all, err := t.Folder.Records()
		if err != nil {
			return err
		}
		records, err := recorded.OfKind(all, kind)
		if err != nil {
			return err
		}
		show(records[min(shown, len(records)):])
		shown = len(records)
		if _, isOpen := <-changes; !isOpen {
			return nil
		}
	}
}

func startOn(ctx context.Context, w *workspace.Workspace, folders func() []string) <-chan Flags {
	return Start(ctx, Plan{
		Everything: LogsChanged | StatusChanged,
		Classify:   func(path string, written bool) Flags { return classify(w, path, written) },
		Folders:    folders,
	})
}

func stateFolders(w *workspace.Workspace) []string {
	return append(foldersBelow(w.Store.Dir()), w.Store.Workspace())
}

func classify(w *workspace.Workspace, path string, written bool) Flags {
	name := filepath.Base(path)
	inState := strings.HasPrefix(path, w.Store.Dir()+string(filepath.Separator))
	switch {
	case inState && written && filepath.Base(filepath.Dir(path)) == "logs":
		return LogsChanged
	case inState && strings.HasPrefix(name, ".tmp-"), strings.HasSuffix(name, ".lock") && strings.Contains(path, "/.git/"):
		return 0
	}
	return StatusChanged
}

// codeFolders lists the source's folders, and those of git's that change with a commit.
func codeFolders(ctx context.Context, repo *git.Repo) []string {
	if repo == nil {
		return nil
	}
	ofGit := []string{repo.GitDir, filepath.Join(repo.GitDir, "logs"), filepath.Join(repo.CommonDir, "info")}
	return slices.Concat(sourceFolders(ctx, repo), ofGit, foldersBelow(filepath.Join(repo.CommonDir, "refs", "heads")))
}

// sourceFolders lists the folders of the working tree that hold code or may come to.
func sourceFolders(ctx context.Context, repo *git.Repo) []string {
	folders := map[string]bool{repo.Top: true}
	add := func(folder string) {
		for ; !folders[folder]; folder = filepath.Dir(folder) {
			folders[folder] = true
		}
	}
	tracked, _ := repo.Output(ctx, "ls-files", "-z", "--cached", "--recurse-submodules")
	for _, file := range git.Fields(tracked) {
		add(filepath.Dir(filepath.Join(repo.Top, file)))
	}
	untracked, _ := repo.Output(ctx, "ls-files", "-z", "--others", "--directory", "--exclude-standard")
	for _, entry := range git.Fields(untracked) {
		if _, stray := project.Stray(repo.Top, entry); strings.HasSuffix(entry, "/") && !stray {
			for _, folder := range foldersBelow(filepath.Join(repo.Top, entry)) {
				add(folder)
			}
		}
	}
	return slices.Collect(maps.Keys(folders))
}

func foldersBelow(top string) []string {
	var folders []string
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			folders = append(folders, path)
		}
		return nil
	})
	return folders
}
