package facts

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// undoOf says how a clone of HEAD gets to red's code. For a proof that is the very tree that it ran on. For a run in
// place, or a proof from before a rewrite of the base, it is the tree that a proof would build now.
func (f *Facts) undoOf(ctx context.Context, t *task.Task, divided *split.Split) (*document.Undo, error) {
	red := f.Gate(gate.Red).Record
	if recorded.AsRun(red).IsOfProof() && git.IsObjectID(red.Head) && git.IsObjectID(red.Tree) {
		shared, err := t.Repo.MergeBase(ctx, red.Head, f.Head.Commit)
		if err != nil {
			return nil, err
		}
		// This fails if git no longer has the tree.
		if undo, err := undoBetween(ctx, t.Repo, red.Head, red.Tree, f.Head.Tree); err == nil && shared == red.Head {
			return undo, nil
		}
	}
	if t.PredatesCommits(ctx) {
		return nil, nil
	}
	redTree, err := divided.RedTree(ctx)
	if err != nil {
		return nil, err
	}
	return undoBetween(ctx, t.Repo, f.DiffBase, redTree, f.Head.Tree)
}

// undoBetween is nil if HEAD has no fix to take out.
func undoBetween(ctx context.Context, repo *git.Repo, base, redTree, headTree string) (*document.Undo, error) {
	tests, err := repo.Changes(ctx, base, redTree)
	if err != nil {
		return nil, err
	}
	sinceRed, err := repo.Changes(ctx, redTree, headTree)
	if err != nil {
		return nil, err
	}
	undo := &document.Undo{Base: base, Kept: git.Paths(tests)}
	for _, change := range sinceRed {
		switch {
		case !slices.Contains(undo.Kept, change.Path):
			undo.Fix = append(undo.Fix, change.Path)
		case change.Status == git.Modified && testsource.MayHoldInlineTests(change.Path):
			undo.Mixed = append(undo.Mixed, change.Path)
		}
	}
	for _, file := range undo.Mixed {
		patch, err := repo.Output(ctx, "diff-tree", "-p", "--no-ext-diff", "--no-textconv", headTree, redTree, "--", ":(literal)"+file)
		if err != nil {
			return nil, err
		}
		undo.Patch += string(patch)
	}
	if len(undo.Fix)+len(undo.Mixed) == 0 {
		return nil, nil
	}
	return undo, nil
}
