package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/hint"
)

// Preload reads many files of some trees with one run of git, so that ReadFile needs none for them.
func (w *World) Preload(paths []string, trees ...string) {
	if w.task.Repo == nil {
		return
	}
	unread := slices.DeleteFunc(git.InTrees(distinct.Sorted(paths), trees...), func(file git.TreeFile) bool {
		_, isRead := w.preloaded[file]
		return isRead || !git.IsObjectID(file.Tree)
	})
	contents, err := w.task.Repo.ReadFiles(w.ctx, unread)
	if err != nil {
		return // ReadFile will ask for each file by itself
	}
	for _, file := range unread {
		w.preloaded[file] = contents[file]
	}
}

// preloadFix reads both versions of the code that differs between red and green, if that is only a few files.
func (w *World) preloadFix(red, green string) {
	const few = 20
	if !git.IsObjectID(red) || !git.IsObjectID(green) {
		return
	}
	changes, _ := w.changes(red, green) // the audit will ask again, and deal with a failure
	files := slices.DeleteFunc(git.Paths(changes), func(file string) bool { return !project.IsCode(file) })
	if len(files) > 0 && len(files) <= few {
		w.Preload(files, red, green)
	}
}

// ReadFile returns a file of a tree, or nil if the tree has no such file.
func (w *World) ReadFile(tree, path string) []byte {
	if data, isRead := w.preloaded[git.TreeFile{Tree: tree, Path: path}]; isRead {
		return data
	}
	return w.task.ReadIn(w.ctx, tree, path)
}

// Missed lists the files that a run's log says it could not find, among the strays and the files that git ignores.
// It leaves out what a tool makes, since a clone can get its own.
func (w *World) Missed(run *ledger.Record, strays []string) []string {
	ignored, err := w.task.Repo.Ignored(w.ctx)
	w.note(err)
	wasMissed := hint.MissedIn(w.task.Folder.FindLog(run))
	return slices.DeleteFunc(slices.Concat(strays, ignored), func(file string) bool {
		// An import names a module without its extension.
		isMissed := wasMissed(file) || project.IsCode(file) && wasMissed(strings.TrimSuffix(file, path.Ext(file)))
		return !isMissed || project.IsMadeByTool(w.task.Root, file)
	})
}
