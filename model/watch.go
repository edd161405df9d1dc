package model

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
	"github.com/drill-tui/drill-tui/model/internal/watch"
)

// Change says what a viewer should read again. It is a set of the flags below.
type Change = watch.Flags

// The kinds of change.
const (
	// LogsChanged means that a log was written to.
	LogsChanged Change = 1 << iota
	// StatusChanged means that records, jobs, commits or files changed.
	StatusChanged
)

// Watch reports what anyone changes in the state directory or the repository, until ctx ends.
func (d *Drill) Watch(ctx context.Context) <-chan Change { return d.watch(ctx, true) }

func (d *Drill) watch(ctx context.Context, code bool) <-chan Change {
	return watch.Start(ctx, watch.Plan{
		Everything: LogsChanged | StatusChanged,
		Classify:   d.classify,
		Folders: func() []string {
			folders := d.stateFolders()
			if !code {
				return folders
			}
			repo := d.home
			if t, err := d.currentTask(ctx); err == nil {
				repo = t.repo
			}
			return slices.Concat(folders, codeFolders(ctx, repo), []string{config.UserDir()})
		},
	})
}

func (d *Drill) classify(path string, written bool) Change {
	name := filepath.Base(path)
	inState := strings.HasPrefix(path, d.store.Dir()+string(filepath.Separator))
	switch {
	case inState && written && filepath.Base(filepath.Dir(path)) == "logs":
		return LogsChanged
	case inState && strings.HasPrefix(name, ".tmp-"), strings.HasSuffix(name, ".lock") && strings.Contains(path, "/.git/"):
		return 0
	}
	return StatusChanged
}

func (d *Drill) stateFolders() []string {
	return append(foldersBelow(d.store.Dir()), d.store.Workspace())
}

// codeFolders lists the folders that hold code or may come to, and those of git's that change with a commit.
func codeFolders(ctx context.Context, repo *git.Repo) []string {
	if repo == nil {
		return nil
	}
	folders := map[string]bool{repo.Top: true, repo.GitDir: true, filepath.Join(repo.GitDir, "logs"): true, filepath.Join(repo.CommonDir, "info"): true}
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
	return append(slices.Collect(maps.Keys(folders)), foldersBelow(filepath.Join(repo.CommonDir, "refs", "heads"))...)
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
