package evidence

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// How many passing tests a record names, besides those that failed in red. All of them are in the run's list of tests.
const namedPasses = 10

// Filing is where the ledger files a step.
type Filing struct {
	Kind ledger.Kind
	Arm  ledger.Arm
	// Label names the log of a step that has no label of its own.
	Label string
	// Gate is the one that the step works on, if any.
	Gate gate.ID
}

var filings = map[trial.Purpose]Filing{
	trial.Red:           {ledger.KindTest, ledger.ArmBase, "test", gate.Red},
	trial.Green:         {ledger.KindTest, ledger.ArmFix, "test", gate.Green},
	trial.Hygiene:       {ledger.KindHygiene, "", "hygiene", gate.Hygiene},
	trial.HygieneOnBase: {ledger.KindHygiene, ledger.ArmBase, "hygiene", gate.Hygiene},
	trial.Edge:          {ledger.KindEdge, "", "edge", gate.Edge},
	trial.Hunk:          {ledger.KindTest, "", "hunk", ""},
	trial.Suite:         {ledger.KindTest, "", "suite", ""},
	trial.SuiteAgain:    {ledger.KindTest, "", "suite-again", ""},
	trial.SuiteOnBase:   {ledger.KindTest, "", "suite-on-base", ""},
	trial.OldTests:      {ledger.KindTest, "", "old-tests", ""},
	trial.NewOnBase:     {ledger.KindTest, "", "new-tests-on-base", ""},
	trial.FailingTest:   {ledger.KindTest, "", "failing-test", ""},
	trial.Bisect:        {ledger.KindTest, "", "bisect", ""},
	trial.Review:        {ledger.KindReview, "", "review", gate.Review},
	trial.Setup:         {ledger.KindTest, "", "setup", ""},
}

// FilingOf says where the ledger files a step with this purpose.
func FilingOf(purpose trial.Purpose) Filing { return filings[purpose] }

// RecordOf is the record of a finished step. It has not been appended.
func RecordOf(result trial.Result) ledger.Record {
	step := result.Step
	filing := FilingOf(step.Purpose)
	record := ledger.Record{
		Kind: filing.Kind, Arm: filing.Arm, Cmd: step.Cmd, Invocations: step.Invocations, JUnit: step.Invocations[0].Results,
		Exit: &result.Exit, Outcome: string(OutcomeOf(result)), DurationMs: max(result.Duration.Milliseconds(), 1),
		Log: result.Log, SHA256: ledger.Digest(result.Sum), Tests: cappedTests(result),
	}
	if result.Cases.Path != "" {
		record.Cases = &ledger.Artifact{Name: filepath.Base(result.Cases.Path), SHA256: ledger.Digest(result.Cases.Sum)}
	}
	if result.Before != nil {
		record.Head = result.Before.Head.Commit
		record.Branch = result.Before.Head.Branch
		record.Tree = result.Before.Tree
		record.TreeAfter = result.After.Tree
		record.EditRare().Strays = result.Strays
	}
	// These are the plugin's words.
	if result.Report.Kind == runner.TimedOut {
		record.Note = "timed out"
	} else if result.Signal != "" {
		record.Note = "killed by " + result.Signal
	}
	return record
}

// OutcomeOf is what a step showed. A linter is judged by its exit code: its findings may look like a build error, and it runs no tests.
func OutcomeOf(result trial.Result) runner.Outcome {
	outcome := result.Report.Kind
	ranToItsEnd := outcome != runner.NotRun && outcome != runner.TimedOut && result.Signal == ""
	switch {
	case !result.Step.Purpose.IsLinter() || !ranToItsEnd:
		return outcome
	case result.Exit == 0:
		return runner.Passed
	}
	return runner.Failed
}

func cappedTests(result trial.Result) *ledger.Tests {
	tests := recorded.TestsOf(result.Report)
	if tests == nil {
		return nil
	}
	tests.Retried = result.Retried
	tests.Passing = nil
	others := 0
	for _, name := range result.Report.Passing {
		isWatched := slices.Contains(result.Step.Watch, name)
		if !isWatched {
			others++
		}
		if isWatched || others <= namedPasses {
			tests.Passing = append(tests.Passing, name)
		}
	}
	return tests
}

// NoteOf is the record of a step that is no evidence for any gate.
func NoteOf(result trial.Result, text string) ledger.Record {
	run := RecordOf(result)
	return ledger.Record{
		Kind: ledger.KindNote, Stage: ledger.StagePatch, Text: text,
		Cmd: run.Cmd, Invocations: run.Invocations, Exit: run.Exit, Log: run.Log, SHA256: run.SHA256, Cases: run.Cases,
		Outcome: run.Outcome, Tests: run.Tests, DurationMs: run.DurationMs,
	}
}

// NoteOfInterrupted is the record of a step that did not come to its end.
func NoteOfInterrupted(stopped *trial.Interrupted) ledger.Record {
	note := ledger.Record{
		Kind: ledger.KindNote, Stage: FilingOf(stopped.Step.Purpose).Kind.Stage(),
		Cmd: stopped.Step.Cmd, Note: stopped.Step.Name() + ": " + stopped.Error(), Log: stopped.Log,
	}
	if errors.Is(stopped, trial.ErrCancelled) {
		note.Outcome = string(runner.Cancelled)
		note.SHA256 = ledger.Digest(stopped.Sum)
	}
	return note
}

// RunResult is a recorded run.
type RunResult struct {
	Task    string         `json:"task"`
	Cmd     string         `json:"cmd"`
	Exit    int            `json:"exit"`
	Outcome runner.Outcome `json:"outcome"`
	Log     string         `json:"log"`
	// Summary is the result in a word or two.
	Summary    string `json:"summary"`
	Signal     string `json:"signal,omitempty"`
	DurationMs int64  `json:"durationMs"`
	// Tests is nil when the run is judged by its exit code only.
	Tests *ledger.Tests `json:"tests,omitempty"`
	// Excerpt is the first failure, or the build error.
	Excerpt string `json:"excerpt,omitempty"`
}

// Run is a finished step with its record, to which the caller may add before appending it.
type Run struct {
	trial.Result
	Record ledger.Record
}

// RunOf pairs a step with its record.
func RunOf(result trial.Result) Run { return Run{result, RecordOf(result)} }

// AsResult is the run as front ends show it.
func (r Run) AsResult(taskID string) *RunResult {
	record := &r.Record
	return &RunResult{
		Task: taskID, Cmd: record.Cmd, Exit: *record.Exit, Outcome: recorded.AsRun(record).Result(), Log: record.Log,
		Summary: gate.RunSummary(record), Signal: r.Signal, DurationMs: record.DurationMs, Tests: record.Tests, Excerpt: r.Report.Excerpt,
	}
}

// Files puts the logs of steps, and the lists of their tests, into a task's folder.
type Files struct{ Folder *ledger.Task }

// CreateLog creates the log of a step that is about to start.
func (f Files) CreateLog(step trial.Step) (*os.File, error) {
	filing := FilingOf(step.Purpose)
	return f.Folder.CreateLog(cmp.Or(step.Label, filing.Label), filing.Arm)
}

// CasesPath names a list of tests after its log, whose name is unique.
func (f Files) CasesPath(log string) string {
	return filepath.Join(f.Folder.ArtifactsDir(), strings.TrimSuffix(filepath.Base(log), ".log")+".tests.jsonl")
}
