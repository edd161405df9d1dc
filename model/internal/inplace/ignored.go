package inplace

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// The look for ignored files follows every green in place, so it is bounded.
const (
	mostIgnoredFiles = 500
	mostNamesAsked   = 20
)

// ignoredInputs lists the ignored files that a change seems to need: its added lines use a file's name, or one that the
// file defines, and that name is nowhere in the base. A run in place finds those files, and a clone will not.
// This only feeds a warning, so it lists nothing where git gives no answer.
func ignoredInputs(ctx context.Context, t *task.Task, tree string, files []string) []string {
	if len(files) == 0 {
		return nil
	}
	base, _ := t.BaseCommit(ctx)
	if base == "" {
		return nil
	}
	changed, _ := t.Diff(ctx, base, tree)
	used := wordsAddedTo(changed)
	for _, file := range changed {
		for _, name := range namesOf(t, file.Path) {
			delete(used, name)
		}
	}
	asked := 0
	isNewlyUsed := func(name string) bool {
		if !used[name] || asked == mostNamesAsked {
			return false
		}
		asked++
		return t.Repo.Lacks(ctx, base, "*", name)
	}
	var needed []string
	for _, file := range files {
		if slices.ContainsFunc(namesOf(t, file), isNewlyUsed) {
			needed = append(needed, file)
		}
	}
	return needed
}

// ignoredFiles leaves out dependencies, build output and clutter, which nobody expects in a commit.
func ignoredFiles(ctx context.Context, t *task.Task) (files []string) {
	entries, _ := t.Repo.Ignored(ctx)
	for _, entry := range entries {
		_ = fs.WalkDir(os.DirFS(t.Root), strings.TrimSuffix(entry, "/"), func(file string, found fs.DirEntry, err error) error {
			if err != nil || len(files) == mostIgnoredFiles {
				return fs.SkipAll
			}
			if found.IsDir() && project.IsExpendable(t.Root, file+"/") {
				return fs.SkipDir
			}
			if found.Type().IsRegular() && !project.IsExpendable(t.Root, file) {
				files = append(files, file)
			}
			return nil
		})
	}
	return files
}

// namesOf lists what other code calls a file, and what it defines at its top level.
func namesOf(t *task.Task, file string) []string {
	name := path.Base(file)
	if !project.IsCode(file) {
		return []string{name}
	}
	names := []string{name, strings.TrimSuffix(name, path.Ext(name))}
	source, _ := t.ReadText(file) // fails for one that is deleted or huge
	for _, definition := range graph.Outline(file, []byte(source)) {
		if definition.Symbol == definition.Qualified || definition.Kind == graph.KindMethod {
			names = append(names, definition.Symbol)
		}
	}
	return names
}

// wordsAddedTo has the words of the added lines, both whole, as in rates.json, and in their parts.
func wordsAddedTo(files []diff.File) map[string]bool {
	endsPart := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	endsWord := func(r rune) bool { return endsPart(r) && r != '.' && r != '-' }
	words := map[string]bool{}
	for _, file := range files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if line.Op != diff.Add || strings.HasSuffix(file.Path, "ignore") {
					continue
				}
				for _, word := range slices.Concat(strings.FieldsFunc(line.Text, endsWord), strings.FieldsFunc(line.Text, endsPart)) {
					words[word] = true
				}
			}
		}
	}
	return words
}
