package lookup

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// The bounds on what an agent reads at once.
const (
	maxExcerpt     = 32 << 10
	maxExcerptLine = 2000
	defaultExcerpt = 400 // lines
	maxListedFiles = 500
	// lineNumberWidth is room for the number that is shown before each line.
	lineNumberWidth = 8
)

// FileExcerpt is some lines of a file.
type FileExcerpt struct {
	File  string
	First int // the number of the first line, from 1
	Lines []string
	Total int // lines in the file
}

// ReadFile returns up to count lines of a repository's file, from line first; zero for either takes the default.
// It reads only what git lists, so nothing outside the repository, in .git, behind a link or ignored, as secrets are.
func ReadFile(ctx context.Context, t *task.Task, name string, first, count int) (FileExcerpt, error) {
	files, err := listFiles(ctx, t)
	if err != nil {
		return FileExcerpt{}, err
	}
	file := filepath.ToSlash(filepath.Clean(strings.TrimPrefix(name, t.Root+string(filepath.Separator))))
	if !slices.Contains(files, file) {
		return FileExcerpt{}, fmt.Errorf("%s is not one of the repository's files; give a path from its top that git does not ignore", name)
	}
	text, err := t.ReadText(file)
	if err != nil {
		return FileExcerpt{}, err
	}
	excerpt := FileExcerpt{File: file, First: max(first, 1)}
	if count <= 0 {
		count = defaultExcerpt
	}
	size := 0
	for line := range strings.Lines(text) {
		excerpt.Total++
		if excerpt.Total >= excerpt.First && len(excerpt.Lines) < count && size < maxExcerpt {
			line = phrase.Cut(strings.TrimSuffix(line, "\n"), maxExcerptLine)
			excerpt.Lines = append(excerpt.Lines, line)
			size += len(line) + lineNumberWidth
		}
	}
	return excerpt, nil
}

// Glob lists the repository's files that match a pattern such as src/**/*.go. One without a slash matches names at any depth.
func Glob(ctx context.Context, t *task.Task, pattern string) (files []string, truncated bool, err error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, false, fmt.Errorf("%q is not a glob; close its brackets and braces", pattern)
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	files, err = listFiles(ctx, t)
	files = slices.DeleteFunc(files, func(file string) bool { return !doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), file) })
	return firstOf(files, maxListedFiles), len(files) > maxListedFiles, err
}

func listFiles(ctx context.Context, t *task.Task) ([]string, error) {
	if err := t.NeedRepo(); err != nil {
		return nil, err
	}
	return t.Repo.Files(ctx)
}

// FileHistory is the latest commit that touched a file. Commit is "" when there is none.
type FileHistory struct {
	Commit string
	When   time.Time
}

// History looks up a file of the task's repository.
func History(ctx context.Context, t *task.Task, file string) FileHistory {
	if t.Repo == nil || !filepath.IsLocal(file) {
		return FileHistory{}
	}
	commit, when := t.Repo.LastChange(ctx, file)
	return FileHistory{commit, when}
}
