package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/lookup"
	"github.com/drill-tui/drill-tui/model/internal/suggest"
	"github.com/drill-tui/drill-tui/model/internal/symbols"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// SymbolIndex finds definitions and files by a few typed letters. The zero SymbolIndex is empty.
	SymbolIndex = symbols.Index
	// ReachingTests is the tests that reach some code, and a command that runs them.
	ReachingTests = suggest.Reaching
)

// Symbols makes an index of the repository's definitions and files, as they are now.
func (d *Drill) Symbols(ctx context.Context) (SymbolIndex, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (SymbolIndex, error) { return lookup.Symbols(ctx, t) })
}

// UsedAt finds the definitions of the names on a line, in the order of the line.
func (d *Drill) UsedAt(ctx context.Context, place graph.Place) ([]graph.Reached, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) ([]graph.Reached, error) { return t.Graph().UsedAt(ctx, place) })
}

// LocalizeLine records for the localize gate that the bug is on a line, and reports whether there was a task to hold that.
func (d *Drill) LocalizeLine(ctx context.Context, place graph.Place) (bool, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (bool, error) {
		record, err := lookup.LineRecord(ctx, t, place)
		if err != nil {
			return false, err
		}
		return evidence.AppendIfPossible(ctx, t, record)
	})
}

// TestsReaching finds the tests that reach a target of Blast, from further away than Blast looks. An empty target
// stands for the lines that differ from the base.
func (d *Drill) TestsReaching(ctx context.Context, target string) (ReachingTests, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (ReachingTests, error) {
		if target == "" {
			return suggest.ReachingChange(ctx, t)
		}
		return suggest.ReachingSymbol(ctx, t, target)
	})
}
