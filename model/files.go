package model

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// The bounds on what an agent reads at once.
const (
	maxReadFile    = 4 << 20
	maxExcerpt     = 32 << 10
	maxExcerptLine = 2000
	defaultExcerpt = 400 // lines
	maxListedFiles = 500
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
func (d *Drill) ReadFile(ctx context.Context, name string, first, count int) (FileExcerpt, error) {
	t, files, err := d.listFiles(ctx)
	if err != nil {
		return FileExcerpt{}, err
	}
	file := filepath.ToSlash(filepath.Clean(strings.TrimPrefix(name, t.root+string(filepath.Separator))))
	if !slices.Contains(files, file) {
		return FileExcerpt{}, fmt.Errorf("%s is not one of the repository's files; give a path from its top that git does not ignore", name)
	}
	text, err := readInside(t.root, file)
	if err != nil {
		return FileExcerpt{}, err
	}
	excerpt := FileExcerpt{File: file, First: max(first, 1)}
	if count <= 0 {
		count = defaultExcerpt
	}
	size := 0
	for line := range strings.Lines(text) {
		if excerpt.Total++; excerpt.Total >= excerpt.First && len(excerpt.Lines) < count && size < maxExcerpt {
			line = phrase.Cut(strings.TrimSuffix(line, "\n"), maxExcerptLine)
			excerpt.Lines, size = append(excerpt.Lines, line), size+len(line)+8
		}
	}
	return excerpt, nil
}

func readInside(dir, file string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	var info fs.FileInfo
	switch info, err = root.Lstat(file); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is a link or a folder; name a plain file", file)
	case info.Size() > maxReadFile:
		return "", fmt.Errorf("%s is larger than 4 MiB; search it instead", file)
	}
	data, err := root.ReadFile(file)
	text := textfile.Decode(data)
	if strings.Contains(text, "\x00") {
		return "", fmt.Errorf("%s is not text", file)
	}
	return text, err
}

// Glob lists the repository's files that match a pattern such as src/**/*.go. One without a slash matches names at any depth.
func (d *Drill) Glob(ctx context.Context, pattern string) (files []string, truncated bool, err error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, false, fmt.Errorf("%q is not a glob; close its brackets and braces", pattern)
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	_, files, err = d.listFiles(ctx)
	files = slices.DeleteFunc(files, func(file string) bool { return !doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), file) })
	return files[:min(len(files), maxListedFiles)], len(files) > maxListedFiles, err
}

func (d *Drill) listFiles(ctx context.Context) (*task, []string, error) {
	t, err := d.taskOrDraft(ctx)
	if err == nil {
		err = t.needRepo()
	}
	if err != nil {
		return nil, nil, err
	}
	files, err := t.repo.Files(ctx)
	return t, files, err
}
