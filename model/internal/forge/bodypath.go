package forge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BodyFile is the name of the body's file in a task's folder.
const BodyFile = "PR_BODY.md"

// reportFile is the only other Markdown file that drill-tui writes there.
const reportFile = "report.md"

// Reserved are the folders whose files a body must not replace.
type Reserved struct {
	GitDirs  []string
	StateDir string
	TaskDirs []string
}

// CheckBodyPath refuses a file that belongs to git or to a ledger. In the state directory a body may only be a task's
// PR_BODY.md, or a Markdown file beside it that is new or held a body before. The path is absolute and clean.
func (r Reserved) CheckBodyPath(path string, heldBody bool) error {
	folder, name := filepath.Dir(path), filepath.Base(path)
	// Either the path as typed or the place that its links lead to may show where the file lies.
	places := selfAndParents(path)
	if actual, err := filepath.EvalSymlinks(folder); err == nil {
		places = append(places, selfAndParents(actual)...)
	}
	if slices.ContainsFunc(places, r.isGits) {
		return fmt.Errorf("%s is among git's own files; write the body somewhere else", path)
	}
	if !slices.ContainsFunc(places, r.isLedgers) {
		return nil
	}
	_, err := os.Lstat(path)
	isNew := err != nil
	isPlainMarkdown := strings.EqualFold(filepath.Ext(name), ".md") && !strings.EqualFold(name, reportFile)
	if isOneOf(folder, r.TaskDirs...) && (name == BodyFile || isPlainMarkdown && (isNew || heldBody)) {
		return nil
	}
	return fmt.Errorf("%s is among the ledger's own files; write the body to a task's %s, to a new .md file beside that, or outside %s",
		path, BodyFile, filepath.Base(r.StateDir))
}

// isGits goes by the name too, for a submodule, a nested repository and the .git file of a linked worktree.
func (r Reserved) isGits(path string) bool {
	return strings.EqualFold(filepath.Base(path), ".git") || isOneOf(path, r.GitDirs...)
}

func (r Reserved) isLedgers(path string) bool {
	if isOneOf(path, r.StateDir) || isOneOf(path, r.TaskDirs...) {
		return true
	}
	// Another checkout's state directory has the same name, and an active task.
	_, err := os.Stat(filepath.Join(path, "active.json"))
	return err == nil && filepath.Base(path) == filepath.Base(r.StateDir)
}

// isOneOf compares the folders themselves, so that neither a link nor another spelling hides one.
func isOneOf(path string, folders ...string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		other, err := os.Stat(folder)
		return err == nil && os.SameFile(info, other)
	})
}

func selfAndParents(path string) []string {
	paths := []string{path}
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		paths = append(paths, path)
	}
	return paths
}
