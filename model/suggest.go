package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/suggest"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// SuggestResult is the tests to run for the current change, the likeliest first.
	SuggestResult = suggest.Result
	// Suggestion is a test file to run, with its command.
	Suggestion = suggest.Suggestion
	// Reconciliation is how the suites disagree with their READMEs, their runner and the recorded runs.
	Reconciliation = suggest.Reconciliation
	// Drift is one such disagreement.
	Drift = suggest.Drift
	// DriftKind names a way to disagree.
	DriftKind = suggest.DriftKind
)

// Suggest ranks the tests for what differs from the base, and reconciles the suites. It records nothing.
func (d *Drill) Suggest(ctx context.Context) (SuggestResult, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (SuggestResult, error) { return suggest.For(ctx, t) })
}
