// Package split divides a change into its tests and its fix, and builds the trees that a proof runs on: the base with
// only the tests, and the whole change with one hunk of the fix undone.
package split

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/ledger"
)

// Side says which part of a change a file belongs to.
type Side = ledger.Side

// The sides.
const (
	Test = ledger.SideTest
	Fix  = ledger.SideFix
	// Both is a source file whose code and inline tests both changed. Only its tests go to the base.
	Both Side = "both"
)

// File is one changed file.
type File struct {
	Path    string `json:"path"`
	Side    Side   `json:"side"`
	Deleted bool   `json:"deleted,omitempty"`

	added, chosen bool
}

// Rules overrule the guess. Each entry is a file, a folder or a glob, relative to the repository's top.
type Rules struct {
	// AlsoTests may match nothing.
	AlsoTests []string
	// Command runs the tests. A new file that it names must be there on the base too.
	Command string
	// Test and Fix must each match a changed file. The longest match decides.
	Test, Fix []string
	// Earlier has the choices of an earlier proof, for the files that Test and Fix do not match.
	Earlier map[string]Side
}

// Split is a change between two trees, divided.
type Split struct {
	Files []File
	// Chosen has the user's choices that the next proof should keep.
	Chosen map[string]Side

	repo       *git.Repo
	base, tree string
}

// New divides the change from base to tree, both full object ids.
func New(ctx context.Context, repo *git.Repo, base, tree string, rules Rules) (*Split, error) {
	changes, err := repo.Changes(ctx, base, tree)
	if err != nil {
		return nil, err
	}
	s := &Split{Files: []File{}, Chosen: map[string]Side{}, repo: repo, base: base, tree: tree}
	var inlineTests strings.Builder
	for _, change := range changes {
		file := File{Path: change.Path, Side: Fix, Deleted: change.Status == git.Deleted, added: change.Status == git.Added}
		switch {
		case project.IsTestWith(rules.AlsoTests, file.Path), project.IsTestSettings(file.Path):
			file.Side = Test
		case file.added && project.Names(rules.Command, file.Path):
			file.Side = Test
		case change.Status == git.Modified && (project.IsManifest(file.Path) || testsource.MayHoldInlineTests(file.Path)):
			before, after, err := s.versions(ctx, file.Path)
			if err != nil {
				return nil, err
			}
			file.Side = sideByContent(file.Path, before, after)
			_, tests := testsource.CutInlineTests(file.Path, after)
			inlineTests.WriteString(tests)
		}
		s.Files = append(s.Files, file)
	}
	s.placeFollowers(inlineTests.String())
	return s, s.overrule(rules)
}

// ClaimData moves to the tests each new file that is not code and that the tests missed on the base, unless the user
// called it the fix or there would be no fix left. It returns those files.
func (s *Split) ClaimData(missed func(file string) bool) []string {
	var claimed []string
	for _, file := range s.Files {
		if file.Side == Fix && file.added && !file.chosen && !project.IsCode(file.Path) && missed(file.Path) {
			claimed = append(claimed, file.Path)
		}
	}
	if len(claimed) == len(s.Paths(Fix)) {
		return nil
	}
	for i, file := range s.Files {
		if slices.Contains(claimed, file.Path) {
			s.Files[i].Side = Test
		}
	}
	return claimed
}

func (s *Split) versions(ctx context.Context, file string) (before, after string, err error) {
	old, err := s.repo.ReadFile(ctx, s.base, file)
	if err != nil {
		return "", "", err
	}
	now, err := s.repo.ReadFile(ctx, s.tree, file)
	return string(old), string(now), err
}

func sideByContent(file, before, after string) Side {
	oldCode, oldTests := testsource.CutInlineTests(file, before)
	code, tests := testsource.CutInlineTests(file, after)
	switch {
	case project.OnlyServesTests(file, before, after):
		return Test
	case oldTests == tests:
		return Fix
	case strings.TrimSpace(oldCode) == strings.TrimSpace(code):
		return Test
	}
	return Both
}

// placeFollowers places the files whose side is another's: lock files, and modules that only tests declare.
func (s *Split) placeFollowers(inlineTests string) {
	for i, file := range s.Files {
		if manifest := project.ManifestOf(file.Path); manifest != "" {
			dir := strings.TrimSuffix(file.Path, path.Base(file.Path))
			sides := map[Side]bool{}
			for _, other := range s.Files {
				if path.Base(other.Path) == manifest && strings.HasPrefix(other.Path, dir) {
					sides[other.Side] = true
				}
			}
			if sides[Test] && !sides[Fix] {
				s.Files[i].Side = Test
			}
		}
		if ecosystem.IsDeclaredIn(file.Path, inlineTests) {
			s.Files[i].Side = Test
		}
	}
}

func (s *Split) overrule(rules Rules) error {
	for _, pattern := range slices.Concat(rules.Test, rules.Fix) {
		if !slices.ContainsFunc(s.Files, func(file File) bool { return project.Matches(pattern, file.Path) }) {
			return fmt.Errorf("%s matches no file that differs from the base; `drill-tui prove --plan` lists those", pattern)
		}
		if slices.Contains(rules.Test, pattern) && slices.Contains(rules.Fix, pattern) {
			return fmt.Errorf("%s is named as both test and fix; keep one", pattern)
		}
	}
	for i, file := range s.Files {
		side := rules.Earlier[file.Path]
		if test, fix := longestMatch(rules.Test, file.Path), longestMatch(rules.Fix, file.Path); test > fix {
			side = Test
		} else if fix > 0 {
			side = Fix
		}
		if side != Test && side != Fix {
			continue
		}
		s.Files[i].Side, s.Files[i].chosen = side, true
		// No flag says "both", so a choice that replaced it could never be taken back.
		if file.Side != Both {
			s.Chosen[file.Path] = side
		}
	}
	return nil
}

// longestMatch is the length of the longest pattern that matches the file, or 0.
func longestMatch(patterns []string, file string) int {
	longest := 0
	for _, pattern := range patterns {
		if project.Matches(pattern, file) {
			longest = max(longest, len(path.Clean(pattern)))
		}
	}
	return longest
}

// Paths lists the files that hold anything of one side.
func (s *Split) Paths(side Side) []string {
	var paths []string
	for _, file := range s.Files {
		if file.Side == side || file.Side == Both {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// TestFile is a changed file of the tests. Before and After are its tests' text, "" where the file does not exist.
type TestFile struct {
	Path          string
	Before, After string
	IsNew         bool
}

// Functions has the text of each test function before and after the change, by its name.
func (f TestFile) Functions() (old, now map[string]string) {
	old, _ = testsource.Functions(f.Path, f.Before)
	now, _ = testsource.Functions(f.Path, f.After)
	return old, now
}

// TestFiles reads the changed files that belong to the tests.
func (s *Split) TestFiles(ctx context.Context) []TestFile {
	var files []TestFile
	for _, file := range s.Files {
		if file.Side == Fix {
			continue
		}
		changed := TestFile{Path: file.Path, IsNew: file.added}
		if project.IsCode(file.Path) { // data is not read: it may be large, and names no test
			changed.Before = s.testsIn(ctx, s.base, file.Path)
			changed.After = s.testsIn(ctx, s.tree, file.Path)
		}
		files = append(files, changed)
	}
	return files
}

func (s *Split) testsIn(ctx context.Context, tree, file string) string {
	content, _ := s.repo.ReadFile(ctx, tree, file) // fails where the tree lacks the file
	if _, inline := testsource.CutInlineTests(file, string(content)); inline != "" && !project.IsTest(file) {
		return inline
	}
	return string(content)
}

// RedTree stores the base with the tests laid over it.
func (s *Split) RedTree(ctx context.Context) (string, error) { return s.baseWith(ctx, Test) }

// OldTestsTree stores the base with the fix laid over it: the fix, with the tests as they were before the change.
func (s *Split) OldTestsTree(ctx context.Context) (string, error) { return s.baseWith(ctx, Fix) }

// baseWith stores the base with one side of the change.
func (s *Split) baseWith(ctx context.Context, side Side) (string, error) {
	edits := git.Overlay{From: s.tree, Paths: s.Paths(side), Content: map[string][]byte{}}
	for _, file := range s.Files {
		if file.Side != Both {
			continue
		}
		before, after, err := s.versions(ctx, file.Path)
		if err != nil {
			return "", err
		}
		code, tests := before, after
		if side == Fix {
			code, tests = after, before
		}
		edits.Content[file.Path] = []byte(testsource.SpliceInlineTests(code, tests))
	}
	return s.repo.Overlay(ctx, s.base, edits)
}
