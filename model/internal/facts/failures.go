package facts

import (
	"cmp"
	"context"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

const (
	// longestFailure is how much of a log is read for one failure.
	longestFailure = 64 << 10
	// mostFailures is how many of a run's failing tests are looked at.
	mostFailures = 20
)

// failingCases returns the first tests that failed in a run.
func failingCases(t *task.Task, run *ledger.Record) []testcase.Case {
	var failing []testcase.Case
	// A list that is gone or was edited gives no tests, and the log stands in for them.
	_ = runlog.EachCase(t, run, func(c testcase.Case) {
		if c.Status == testcase.Failed && len(failing) < mostFailures {
			failing = append(failing, c)
		}
	})
	return failing
}

// FailureOf returns the first failure of a run.
func FailureOf(t *task.Task, run *ledger.Record) document.Failure {
	return firstFailure(t, run, failingCases(t, run))
}

func firstFailure(t *task.Task, run *ledger.Record, failing []testcase.Case) document.Failure {
	for _, c := range failing {
		if c.Message != "" {
			return document.Failure{Test: c.Name, Text: c.Message}
		}
	}
	if run.JUnit != "" && len(recorded.FailingNames(run.Tests)) > 0 { // the failure is in a results file, and not in the log
		return document.Failure{}
	}
	return document.Failure{Text: cmp.Or(runlog.Report(t, run).Excerpt, runlog.Tail(t.Folder.FindLog(run), longestFailure))}
}

// FailureMatch says whether red shows the failure that was reported. It is nil without a report or a red that failed.
// The report's own text is not read: its record sums it up.
func FailureMatch(ctx context.Context, t *task.Task) *reported.Match {
	report := reported.Record(t.Records)
	red := gate.Deciding(gate.Red, t.Records)
	if report == nil || !gate.Closes(gate.Red, red) || t.Folder.FindLog(red) == "" {
		return nil
	}
	key := report.SHA256 + red.SHA256 + red.LogName()
	match, err := t.Workspace.Memory.FailureMatches.Get(key, func() (reported.Match, error) { return compare(ctx, t, *report.Reported(), red) })
	if err != nil {
		return nil // it is only advice
	}
	return &match
}

func compare(ctx context.Context, t *task.Task, report ledger.Failure, red *ledger.Record) (reported.Match, error) {
	scrubber := Scrubber(t) // it makes the paths of the scratch checkout relative
	report.Message = scrubber.Scrub(report.Message)
	var shown []reported.Shown
	for _, text := range failureTexts(t, red) {
		text = scrubber.Scrub(termtext.Plain(text))
		trace, err := t.Graph().Trace(ctx, []byte(text))
		if err != nil {
			return reported.Match{}, err
		}
		failure := reported.FailureOf(trace)
		shown = append(shown, reported.Shown{Failure: failure, Text: text, StartsInTest: t.Workspace.IsTest(failure.File)})
	}
	return reported.Compare(report, shown), nil
}

// failureTexts returns all that each failing test printed, with its stack. For a run that names no tests it returns
// the end of the log.
func failureTexts(t *task.Task, run *ledger.Record) []string {
	log := t.Folder.FindLog(run)
	var texts []string
	for _, c := range failingCases(t, run) {
		texts = append(texts, runlog.Output(log, c, longestFailure))
	}
	if len(texts) == 0 {
		return []string{runlog.Tail(log, longestFailure)}
	}
	return texts
}
