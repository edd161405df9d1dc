package split

import (
	"context"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/sourcecode"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

// Hunk is one run of changed lines in the fix.
type Hunk struct {
	File string
	// Line is where it starts in the fixed file; for a removal, the line before the gap.
	Line int
	// Text is its first line of code.
	Text string

	undone  []byte
	newFile bool
}

// Hunks lists the hunks of the fix that a test could notice: not documents, comments, blank lines or lock files.
func (s *Split) Hunks(ctx context.Context) ([]Hunk, error) {
	var hunks []Hunk
	for _, file := range s.Files {
		if file.Side == Test || file.Deleted || !s.isOwnCode(file.Path) {
			continue
		}
		own, err := s.hunksOf(ctx, file)
		if err != nil {
			return nil, err
		}
		hunks = append(hunks, own...)
	}
	return hunks, nil
}

// isOwnCode is false for documents, lock files, dependencies and what a build or a generator wrote.
func (s *Split) isOwnCode(file string) bool {
	isLockFile := project.ManifestOf(file) != ""
	return !project.IsDocument(file) && !isLockFile && !project.IsVendored(file) && !project.OnDisk(s.repo.Top).IsGenerated(file)
}

func (s *Split) hunksOf(ctx context.Context, file File) ([]Hunk, error) {
	patch, err := s.repo.BarePatch(ctx, s.base, s.tree, file.Path)
	if err != nil {
		return nil, err
	}
	changed := diff.Parse(patch)
	if len(changed) != 1 || len(changed[0].Hunks) == 0 || strings.Contains(patch, "\n+Subproject commit ") {
		return nil, nil // binary, a change of mode or type, or a submodule
	}
	content, err := s.repo.ReadFile(ctx, s.tree, file.Path)
	if err != nil {
		return nil, err
	}
	code := codeOf(file.Path, string(content))
	var hunks []Hunk
	for _, hunk := range changed[0].Hunks {
		undone, err := diff.Revert(hunk, string(content))
		if err != nil {
			return nil, err
		}
		if without := codeOf(file.Path, undone); !slices.Equal(code, without) {
			hunks = append(hunks, Hunk{File: file.Path, Line: max(hunk.NewStart, 1), Text: firstDifference(code, without), undone: []byte(undone), newFile: file.added})
		}
	}
	return hunks, nil
}

// codeOf returns a file's lines without inline tests, comments, docstrings and blank lines.
func codeOf(file, source string) []string {
	code, _ := testsource.CutInlineTests(file, source)
	return sourcecode.Lines(file, []byte(code))
}

// firstDifference returns the first line that a hunk adds, or if it only removes, the first of those.
func firstDifference(with, without []string) string {
	for len(with) > 0 && len(without) > 0 && with[len(with)-1] == without[len(without)-1] {
		with, without = with[:len(with)-1], without[:len(without)-1]
	}
	for len(with) > 0 && len(without) > 0 && with[0] == without[0] {
		with, without = with[1:], without[1:]
	}
	if len(with) == 0 {
		return "removes " + strings.TrimSpace(without[0])
	}
	return strings.TrimSpace(with[0])
}

// Without stores the whole change with one hunk undone.
func (s *Split) Without(ctx context.Context, hunk Hunk) (string, error) {
	edits := git.Overlay{From: s.tree, Paths: []string{hunk.File}, Content: map[string][]byte{hunk.File: hunk.undone}}
	if hunk.newFile {
		edits.From = s.base
	}
	return s.repo.Overlay(ctx, s.tree, edits)
}
