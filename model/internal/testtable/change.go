package testtable

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/suite"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// change is what a table needs to know of the present change. Where git cannot say, it knows less, and the table only
// has fewer remarks.
type change struct {
	tree, baseTree string
	// testFolders are those of the changed test files.
	testFolders []string
	added       func(testcase.ID) bool
}

// noTree is the id of no tree. Not even a record without one has it.
const noTree = "none"

func readChange(ctx context.Context, t *task.Task) change {
	unknown := change{tree: noTree, baseTree: noTree, added: func(testcase.ID) bool { return false }}
	if t.Repo == nil {
		return unknown
	}
	now, err := t.Compare(ctx, "")
	if err != nil {
		return unknown
	}
	baseTree, err := t.Repo.Tree(ctx, now.From)
	if err != nil {
		return unknown
	}
	divided, err := split.New(ctx, t.Repo, now.From, now.Tree, t.SplitRules(""))
	if err != nil {
		return unknown
	}
	edits := sync.OnceValue(func() suite.Edits { return suite.ReadEdits(divided.TestFiles(ctx)) })
	known := change{tree: now.Tree, baseTree: baseTree, added: func(id testcase.ID) bool { return edits().Added(id) }}
	for _, file := range divided.Paths(split.Test) {
		known.testFolders = append(known.testFolders, path.Dir(file))
	}
	return known
}

// unlessPresent returns a tree, or "" if it is the code that is here now.
func (c change) unlessPresent(tree string) string {
	if tree == c.tree {
		return ""
	}
	return tree
}

// touchesTestsNear reports whether a test, its helpers or its data changed in the file's folder, above it or below it.
func (c change) touchesTestsNear(file string) bool {
	isWithin := func(inner, outer string) bool { return outer == "." || strings.HasPrefix(inner+"/", outer+"/") }
	return slices.ContainsFunc(c.testFolders, func(folder string) bool {
		return isWithin(folder, path.Dir(file)) || isWithin(path.Dir(file), folder)
	})
}
