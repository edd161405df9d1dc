package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/lookup"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// DiffRequest asks what the branch changes. Whatever is left empty is the task's or the configured one.
	DiffRequest = lookup.DiffRequest
	// DiffResult is what differs from the base, uncommitted changes included, and what depends on that.
	DiffResult = lookup.DiffResult
	// SearchResult is the hits of a text search.
	SearchResult = lookup.SearchResult
	// FileExcerpt is some lines of a file.
	FileExcerpt = lookup.FileExcerpt
	// FileHistory is the latest commit that touched a file. Commit is "" when there is none.
	FileHistory = lookup.FileHistory
)

// Most look-ups come as a pair. The first only answers. The second records that answer, and reports whether there was a
// task to hold it; a miss is recorded too, and closes no gate.

// Trace resolves a failure signal against the task's repository. The whole log of one of its runs is read as RunTrace does.
func (d *Drill) Trace(ctx context.Context, signal []byte) (graph.Trace, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (graph.Trace, error) { return lookup.Trace(ctx, t, signal) })
}

// TraceOn is Trace for text that a run on that git tree printed. With no tree, the code is not known.
func (d *Drill) TraceOn(ctx context.Context, text []byte, tree string) (graph.Trace, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (graph.Trace, error) { return lookup.TraceOn(ctx, t, text, tree) })
}

// RunTrace gives the frames of a recorded run's failing tests, found in the code that the run saw. The run is named by
// the path or base name of its log; "" is the latest test run.
func (d *Drill) RunTrace(ctx context.Context, log string) (graph.Trace, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (graph.Trace, error) {
		run, err := runlog.FindRun(t, log)
		if err != nil {
			return graph.Trace{}, err
		}
		return lookup.RunTrace(ctx, t, run)
	})
}

// Localize records an answer of Trace for the localize gate. The record starts at the trace's Top. A trace with no
// frames at all is not recorded. Its Signal is kept with the task, for Failure.
func (d *Drill) Localize(ctx context.Context, trace graph.Trace) (recorded bool, err error) {
	return d.LocalizeFrame(ctx, trace, trace.Top)
}

// LocalizeFrame is Localize for a user who holds another frame than the trace's Top to be the faulty one.
func (d *Drill) LocalizeFrame(ctx context.Context, trace graph.Trace, faulty *graph.Frame) (recorded bool, err error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (bool, error) { return lookup.Localize(ctx, t, trace, faulty) })
}

// Failure returns the failure signal that Localize kept with the task, to pass to Trace. It is nil when there is none.
func (d *Drill) Failure(ctx context.Context) ([]byte, error) {
	return withTask(ctx, d, task.ForViewing, lookup.Failure)
}

// Locate finds the definitions of a SYMBOL, FILE:SYMBOL or FILE:LINE.
func (d *Drill) Locate(ctx context.Context, target string) (graph.Location, error) {
	return withTask(ctx, d, task.ForLookup, func(t *task.Task) (graph.Location, error) { return lookup.Locate(ctx, t, target) })
}

// RecordLocation records an answer of Locate for the localize gate.
func (d *Drill) RecordLocation(ctx context.Context, location graph.Location) (bool, error) {
	return d.recordAnswer(ctx, lookup.LocationRecord(location))
}

// Blast finds a target's callers and callees, and the code and tests that reach it. Depth 0 is the configured one.
func (d *Drill) Blast(ctx context.Context, target string, depth int) (graph.Blast, error) {
	return withTask(ctx, d, task.ForLookup, func(t *task.Task) (graph.Blast, error) { return lookup.Blast(ctx, t, target, depth) })
}

// RecordBlast records an answer of Blast for the blast gate. An ambiguous name is a miss.
func (d *Drill) RecordBlast(ctx context.Context, blast graph.Blast) (bool, error) {
	return d.recordAnswer(ctx, lookup.BlastRecord(blast))
}

// BlastSummary counts what a blast found, in a phrase.
func BlastSummary(blast graph.Blast) string { return lookup.BlastSummary(blast) }

// Diff lists the changed files and their dependents.
func (d *Drill) Diff(ctx context.Context, request DiffRequest) (DiffResult, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (DiffResult, error) { return lookup.Diff(ctx, t, request) })
}

// RecordDiff records an answer of Diff for the blast gate. No changes are not recorded.
func (d *Drill) RecordDiff(ctx context.Context, result DiffResult) (bool, error) {
	if result.Empty() {
		return false, nil
	}
	return d.recordAnswer(ctx, lookup.DiffRecord(result))
}

// Search finds text in the repository. With MaxHits 0 it returns the configured number.
func (d *Drill) Search(ctx context.Context, query graph.Query) (SearchResult, error) {
	return withTask(ctx, d, task.ForLookup, func(t *task.Task) (SearchResult, error) { return lookup.Search(ctx, t, query) })
}

// CheckSearchKind says why hits cannot be recorded as this kind, if they cannot.
func CheckSearchKind(kind ledger.Kind) error { return lookup.CheckSearchKind(kind) }

// RecordSearch records an answer of Search as locate, blast or edge evidence. The stage is the kind's own when empty.
func (d *Drill) RecordSearch(ctx context.Context, result SearchResult, kind ledger.Kind, stage ledger.Stage) (bool, error) {
	if err := CheckSearchKind(kind); err != nil {
		return false, err
	}
	return d.recordAnswer(ctx, lookup.SearchRecord(result, kind, stage))
}

func (d *Drill) recordAnswer(ctx context.Context, record ledger.Record) (bool, error) {
	return withTask(ctx, d, task.ForLookup, func(t *task.Task) (bool, error) { return evidence.AppendIfPossible(ctx, t, record) })
}

// ReadFile returns up to count lines of a repository's file, from line first; zero for either takes the default.
// It reads only what git lists, so nothing outside the repository, in .git, behind a link or ignored, as secrets are.
func (d *Drill) ReadFile(ctx context.Context, name string, first, count int) (FileExcerpt, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (FileExcerpt, error) { return lookup.ReadFile(ctx, t, name, first, count) })
}

// Glob lists the repository's files that match a pattern such as src/**/*.go. One without a slash matches names at any depth.
func (d *Drill) Glob(ctx context.Context, pattern string) (files []string, truncated bool, err error) {
	t, err := task.CurrentOrDraft(ctx, d.workspace)
	if err != nil {
		return nil, false, err
	}
	defer t.Close()
	return lookup.Glob(ctx, t, pattern)
}

// History looks up a file of the task's repository.
func (d *Drill) History(ctx context.Context, file string) (FileHistory, error) {
	return withTask(ctx, d, task.CurrentOrDraft, func(t *task.Task) (FileHistory, error) { return lookup.History(ctx, t, file), nil })
}
