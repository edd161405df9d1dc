package lookup

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Localize records a trace if there is a task to hold it, and reports whether it did. The text that the trace was read
// from is kept as an artifact, which the record cites. The record starts at the faulty frame, which is the trace's Top
// unless the user chose another.
func Localize(ctx context.Context, t *task.Task, trace graph.Trace, faulty *graph.Frame) (bool, error) {
	if len(trace.Frames) == 0 || !evidence.TakesAnswers(t) {
		return false, nil
	}
	record := traceRecord(trace, faulty, t.Config().ErrorMaxResolve)
	if err := keepSignal(t, trace, &record); err != nil {
		return false, err
	}
	return evidence.AppendIfPossible(ctx, t, record)
}

func keepSignal(t *task.Task, trace graph.Trace, record *ledger.Record) error {
	signal := trace.Signal
	if len(signal) == 0 {
		return nil
	}
	record.SHA256 = ledger.DigestOf(signal)
	failure := reported.FailureOf(trace)
	if failure != (ledger.Failure{}) && !isFromOwnRun(t, signal, record.SHA256) {
		record.EditRare().Reported = &failure
	}
	var err error
	record.Log, err = t.Folder.SaveArtifact("failure", ".txt", signal)
	return err
}

// isFromOwnRun reports whether the text is the log of one of the task's runs, or a part of red's. That is no report:
// red would only be compared with itself.
func isFromOwnRun(t *task.Task, signal []byte, digest string) bool {
	if slices.ContainsFunc(t.Records, func(r ledger.Record) bool { return r.Exit != nil && r.SHA256 == digest }) {
		return true
	}
	red := gate.Deciding(gate.Red, t.Records)
	return red != nil && strings.Contains(runlog.Tail(t.Folder.FindLog(red), graph.MaxSignalBytes), string(signal))
}

// Failure returns the text of the task's failure: the latest reported one, or else the latest that was recorded from a
// run of its own. It is nil when the task has none.
func Failure(t *task.Task) ([]byte, error) {
	record := reported.Record(t.Records)
	if record == nil {
		record = recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == ledger.KindLocate && r.SHA256 != "" })
	}
	if record == nil {
		return nil, nil
	}
	file, err := runlog.OpenCited(t, record, "paste the failure again")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, graph.MaxSignalBytes))
}
