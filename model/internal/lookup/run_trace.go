package lookup

import (
	"bytes"
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Trace resolves a failure signal. The whole log of one of the task's runs gives that run's frames.
func Trace(ctx context.Context, t *task.Task, signal []byte) (graph.Trace, error) {
	digest := ledger.DigestOf(signal)
	run := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Exit != nil && r.SHA256 == digest })
	if run == nil || len(signal) == 0 {
		return t.Graph().Trace(ctx, signal)
	}
	trace, err := RunTrace(ctx, t, run)
	trace.Signal = signal
	return trace, err
}

// RunTrace gives the frames of a run's failing tests, found in the code that the run saw. If those tests name no place
// in the repository, as after a build error, it reads the end of the log without the other tests' output.
func RunTrace(ctx context.Context, t *task.Task, run *ledger.Record) (graph.Trace, error) {
	output, err := runlog.FailureOutput(t, run)
	if err != nil {
		return graph.Trace{}, err
	}
	trace, err := TraceOn(ctx, t, output.OfFailedTests, run.Tree)
	if err != nil || trace.Top != nil {
		return trace, err
	}
	wider, err := TraceOn(ctx, t, output.End, run.Tree)
	if wider.Top == nil && len(trace.Frames) > 0 {
		return trace, err
	}
	return wider, err
}

// scratchTop is the end of a scratch checkout's path, up to its own name.
var scratchTop = lazyre.New(`(?:/[^/\s"'(]+)*/scratch/[0-9a-f]+-\d+/tree/[^/\n]+/`)

// TraceOn resolves what a run on that tree printed. The answer has no Signal: a run's own text is no reported failure.
func TraceOn(ctx context.Context, t *task.Task, text []byte, tree string) (graph.Trace, error) {
	var code graph.Snapshot
	if t.Repo != nil {
		code = graph.Snapshot{Tree: tree, ObjectDirs: t.Repo.ExtraObjectFolders()}
	}
	if bytes.Contains(text, []byte("/scratch/")) {
		text = scratchTop().ReplaceAllLiteral(text, []byte(t.Root+"/"))
	}
	trace, err := t.Graph().TraceOn(ctx, text, code)
	trace.Signal = nil
	return trace, err
}
