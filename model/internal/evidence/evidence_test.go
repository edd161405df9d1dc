package evidence_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
	"github.com/drill-tui/drill-tui/runner"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

var note = ledger.Record{Kind: ledger.KindNote, Text: "Ask about refunds"}

func TestAppendNeedsAStartedTaskThatIsWritableAndStillThere(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	refuses := func(current *task.Task, want error) {
		t.Helper()
		if err := evidence.Append(t.Context(), current, note); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		if isRecorded, err := evidence.AppendIfPossible(t.Context(), current, note); isRecorded || err != nil {
			t.Errorf("a look-up's answer: recorded is %v, %v", isRecorded, err)
		}
	}
	refuses(p.Task(), task.ErrNoTask)

	started := p.Start(task.StartRequest{})
	p.Workspace.Options.ReadOnly = true
	refuses(started, workspace.ErrReadOnly)

	p.Workspace.Options.ReadOnly = false
	p.Git("clean", "-qfdx")
	if err := evidence.Append(t.Context(), started, note); err == nil || started.Folder.Exists() {
		t.Errorf("a removed task was written to: %v", err)
	}
}

func TestFinishedWorkIsRecordedAfterAnInterrupt(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stored, err := evidence.AppendFinding(ctx, p.Task(), note)
	if err != nil || stored.Line() != 2 || stored.By != "Dev" {
		t.Errorf("got %+v, %v", stored, err)
	}
}

func TestAFindingMustSaySomethingThatNeedsNoProof(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		finding evidence.Finding
		refusal string
	}{
		{evidence.Finding{Kind: ledger.KindLocate, Files: []string{"list.sh:1"}}, ""},
		{evidence.Finding{Kind: ledger.KindBlast, Symbols: []string{"last"}}, ""},
		{evidence.Finding{Kind: ledger.KindLocate, Symbols: []string{"last"}}, "--file or --text"},
		{evidence.Finding{Kind: ledger.KindEdge, Text: " \n"}, "would say nothing"},
		{evidence.Finding{Kind: ledger.KindNote, Text: recorded.StartText}, "marks the start"},
		{evidence.Finding{Kind: ledger.KindTest, Text: "It passes"}, "cannot be stated"},
		{evidence.Finding{Kind: ledger.KindReview, Text: "Fine"}, "cannot be stated"},
		{evidence.Finding{Kind: "hunch", Text: "Here"}, "there is no kind"},
	} {
		_, err := evidence.RecordOfFinding(tc.finding)
		if (err == nil) != (tc.refusal == "") || !strings.Contains(fmt.Sprint(err), tc.refusal) {
			t.Errorf("%+v: got %v, want %q", tc.finding, err, tc.refusal)
		}
	}
}

func resultOf(purpose trial.Purpose, exit int, report runner.Report) trial.Result {
	return trial.Result{Step: tasktest.Step(purpose, "check"), Result: runner.Result{Exit: exit, Report: report}}
}

func TestALinterIsJudgedByItsExitCode(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		purpose   trial.Purpose
		exit      int
		log, want runner.Outcome
	}{
		{trial.Hygiene, 0, runner.NoTests, runner.Passed},
		{trial.Hygiene, 1, runner.BuildError, runner.Failed},
		{trial.Hygiene, 127, runner.NotRun, runner.NotRun},
		{trial.Hygiene, 124, runner.TimedOut, runner.TimedOut},
		{trial.Green, 0, runner.NoTests, runner.NoTests},
	} {
		if got := evidence.OutcomeOf(resultOf(tc.purpose, tc.exit, runner.Report{Kind: tc.log})); got != tc.want {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}

func TestARecordNamesAFewPassesAndEveryWatchedOne(t *testing.T) {
	t.Parallel()
	report := runner.Report{Kind: runner.Passed, Runner: "tap"}
	for i := range 100 {
		report.Passing = append(report.Passing, fmt.Sprint("test ", i))
	}
	result := resultOf(trial.Green, 0, report)
	result.Step.Watch = []string{"test 99"}
	if got, want := evidence.RecordOf(result).Tests.Passing, slices.Concat(report.Passing[:10], result.Step.Watch); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWaive(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Record(trial.Red, "no-such-runner")
	p.Record(trial.Hygiene, "true")
	p.Fix()
	current := p.Task()
	for _, tc := range []struct {
		gate            gate.ID
		code            gate.Code
		reason, refusal string
	}{
		{gate.Red, gate.NotRun, " ", "needs a reason"},
		{"blue", gate.NotRun, "It is rare", "there is no gate"},
		{gate.Red, gate.TimedOut, "It is slow", "has no doubt"},
		{gate.Hygiene, gate.Stale, "It is a small edit", "cannot be waived"},
	} {
		if _, err := evidence.Waive(t.Context(), current, tc.gate, tc.code, tc.reason); err == nil || !strings.Contains(err.Error(), tc.refusal) {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
	red, err := evidence.Waive(t.Context(), current, gate.Red, gate.NotRun, "The missing program is the bug")
	if err != nil || !red.OK || red.Doubts[0].WaivedBy != "Dev" {
		t.Errorf("got %+v, %v", red, err)
	}
}
