package model

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/runner"
)

var errBadRepeat = errors.New("--repeat takes a number of runs, 1 or more")

// RunRequest runs a test or a linter in the working tree.
type RunRequest struct {
	// Gate is red, green or hygiene.
	Gate GateID `json:"gate"`
	// Cmd is a shell line, run at the repository's top. When empty it is the task's last, the configured or a guessed one.
	Cmd string `json:"cmd"`
	// Timeout is the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Label goes into the log's name.
	Label string `json:"label,omitempty"`
	// Repeat runs and records the command that many times, to expose a flaky test.
	Repeat int `json:"repeat,omitempty"`
	// JUnit is a results file that the command writes, for a runner whose output is not known.
	JUnit string `json:"junit,omitempty"`
	// NewOnly runs a failing linter on the base too, and fails only on findings that the base lacks.
	NewOnly bool `json:"newOnly,omitempty"`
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

// Run runs a command in this process and records it. With no task it starts one.
// Of repeated runs it returns the last that failed, or else the last.
func (d *Drill) Run(ctx context.Context, request RunRequest) (RunResult, error) {
	result, err := d.do(ctx, Work{Run: &request})
	return orZero(result.Run), err
}

func (r *RunRequest) prepare(ctx context.Context, d *Drill, t *task) (string, error) {
	if r.Gate != GateRed && r.Gate != GateGreen && r.Gate != GateHygiene {
		return "", errors.New("say what the run is for: --arm base (red), --arm fix (green) or --hygiene")
	}
	if r.Repeat < 0 {
		return "", errBadRepeat
	}
	if r.JUnit != "" {
		r.JUnit = d.belowRoot(t, r.JUnit)
	}
	if strings.TrimSpace(r.Cmd) == "" {
		proposed := d.commandFor(ctx, t, r.Gate)
		if r.Cmd, r.NewOnly = proposed.Line, r.NewOnly || proposed.NewOnly; r.Cmd == "" {
			return "", errNoCommand
		}
	}
	if r.NewOnly {
		return r.Cmd, r.checkNewOnly(ctx, t)
	}
	return r.Cmd, nil
}

func (r *RunRequest) perform(ctx context.Context, s *supervisor) (WorkResult, error) {
	st := step{name: string(r.Gate), kind: ledger.KindTest, label: r.Label, cmd: r.Cmd, timeout: s.drill.timeout(r.Timeout), junit: r.JUnit}
	switch r.Gate {
	case GateRed:
		st.arm = ledger.ArmBase
	case GateGreen:
		st.arm, st.watch = ledger.ArmFix, s.drill.failingInRed(s.task)
	default:
		st.kind = ledger.KindHygiene
	}
	var result WorkResult
	for range max(r.Repeat, 1) {
		run, err := s.executeInPlace(ctx, st)
		if err == nil && r.NewOnly {
			err = s.discountOldFindings(ctx, st, &run)
		}
		if err == nil && r.Gate == GateGreen && run.Exit == 0 && run.record.Tree != "" {
			run.record.Ignored = s.task.ignoredInputs(ctx, run.record.Tree)
		}
		if err == nil {
			err = s.record(ctx, run.record)
		}
		if err != nil {
			return WorkResult{}, err
		}
		if result.Run == nil || result.Run.Exit == 0 || run.Exit != 0 {
			result.Run = new(run.result(s))
		}
	}
	return result, nil
}

// timeout applies a request's time limit: zero is the configured one, negative is none.
func (d *Drill) timeout(requested time.Duration) time.Duration {
	if requested == 0 {
		return d.config.RunTimeout()
	}
	return max(requested, 0)
}

// failingInRed names the tests that green has to show passing.
func (d *Drill) failingInRed(t *task) []string {
	red := gate.Deciding(gate.Red, t.records)
	switch {
	case red == nil:
		return nil
	case red.Outcome == "":
		return gate.FailingNames(testsOf(d.readLog(t, red)))
	}
	return gate.FailingNames(red.Tests)
}

func (e execution) result(s *supervisor) RunResult {
	return RunResult{
		Task: s.task.ID(), Cmd: e.record.Cmd, Exit: e.Exit, Outcome: runner.Outcome(e.record.Outcome), Log: e.record.Log,
		Summary: gate.RunSummary(&e.record), Signal: e.Signal, DurationMs: e.record.DurationMs, Tests: e.record.Tests, Excerpt: e.Report.Excerpt,
	}
}
