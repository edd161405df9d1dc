// Package inplace runs a test, a linter or an edge case's check in the user's working tree, and records it.
package inplace

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Request runs a test or a linter in the working tree.
type Request struct {
	// Gate is red, green or hygiene.
	Gate gate.ID `json:"gate"`
	// Cmd is a shell line, run at the repository's top. When empty it is the task's last, the configured or a guessed
	// one; the task's last brings its own Timeout, JUnit and NewOnly.
	Cmd string `json:"cmd"`
	// Timeout is the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Label goes into the log's name.
	Label string `json:"label,omitempty"`
	// Repeat runs and records the command that many times, to expose a flaky test.
	Repeat int `json:"repeat,omitempty"`
	// JUnit is the results that the command writes, for a runner whose output is not known: a file, a folder or a glob.
	JUnit string `json:"junit,omitempty"`
	// NewOnly runs a failing linter on the base too, and fails only on findings that the base lacks.
	NewOnly bool `json:"newOnly,omitempty"`
}

var purposes = map[gate.ID]trial.Purpose{gate.Red: trial.Red, gate.Green: trial.Green, gate.Hygiene: trial.Hygiene}

// Prepare checks the request and fills in its defaults. It returns the command that will run.
func Prepare(ctx context.Context, t *task.Task, r *Request) (string, error) {
	if purposes[r.Gate] == "" {
		return "", errors.New("say what the run is for: --arm base (red), --arm fix (green) or --hygiene")
	}
	if r.Repeat < 0 {
		return "", command.ErrBadRepeat
	}
	if strings.TrimSpace(r.Cmd) == "" {
		proposed, err := command.For(ctx, t, r.Gate)
		if err != nil {
			return "", err
		}
		if proposed.Line == "" {
			return "", command.ErrNone
		}
		Use(proposed, r)
	}
	if r.NewOnly {
		return r.Cmd, checkNewOnly(ctx, t, r.Gate)
	}
	return r.Cmd, nil
}

// Use makes a request run the command. What the request has set besides its line stays.
func Use(c command.Command, r *Request) {
	r.Cmd = c.Line
	r.NewOnly = r.NewOnly || c.NewOnly
	r.JUnit = cmp.Or(r.JUnit, c.JUnit)
	r.Timeout = cmp.Or(r.Timeout, c.Timeout)
}

// Run carries out a prepared request. Of repeated runs it returns the last that failed, or else the last.
func Run(ctx context.Context, t *task.Task, trials *trial.Runner, r Request) (*evidence.RunResult, error) {
	round, err := planRound(ctx, t, trials, r)
	if err != nil {
		return nil, err
	}
	var shown *evidence.Run
	for range max(r.Repeat, 1) {
		run, err := round()
		if err != nil {
			return nil, err
		}
		if shown == nil || shown.Record.Passed() || !run.Record.Passed() {
			shown = run
		}
	}
	return shown.AsResult(t.ID), nil
}

// planRound returns the function that runs the request once, and records that.
func planRound(ctx context.Context, t *task.Task, trials *trial.Runner, r Request) (func() (*evidence.Run, error), error) {
	if r.Gate == gate.Hygiene && r.JUnit == "" {
		// A front end passes the guess back like any other line. Where no guess can be made, the line is the user's own.
		if guess, err := command.GuessLinter(ctx, t); err == nil && guess.Line() == r.Cmd {
			return func() (*evidence.Run, error) { return lintWithGuess(ctx, t, trials, r, guess) }, nil
		}
	}
	invocations, isGuess, err := command.InvocationsInPlace(ctx, t, command.Command{Line: r.Cmd, JUnit: r.JUnit, Timeout: r.Timeout})
	if err != nil {
		return nil, err
	}
	step := stepOf(r, invocations)
	if r.Gate == gate.Green {
		step.Watch = runlog.FailingInRed(t)
	}
	how := manner{isNewOnly: r.NewOnly, isGuessedTest: isGuess && r.Gate != gate.Hygiene}
	return func() (*evidence.Run, error) { return runOnce(ctx, t, trials, step, how) }, nil
}

func stepOf(r Request, invocations []invocation.Invocation) trial.Step {
	return trial.Step{Purpose: purposes[r.Gate], Label: r.Label, Cmd: r.Cmd, Invocations: invocations}
}

// manner says how a step came about, and how it is judged.
type manner struct {
	isNewOnly, isGuessedTest bool
	// linter is the guess, for a guessed linter.
	linter *command.LinterGuess
}

// runOnce runs a step and records it.
func runOnce(ctx context.Context, t *task.Task, trials *trial.Runner, step trial.Step, how manner) (*evidence.Run, error) {
	result, err := trials.InPlace(ctx, step)
	if err != nil {
		return nil, err
	}
	run := evidence.RunOf(result)
	run.Record.Guessed = how.isGuessedTest || how.linter != nil
	if how.isNewOnly {
		if err := discountOldFindings(ctx, t, trials, &run, how.linter); err != nil {
			return nil, err
		}
	}
	if step.Purpose != trial.Hygiene && run.Before != nil {
		noteIgnoredFiles(ctx, t, &run)
	}
	if err := evidence.Append(ctx, t, run.Record); err != nil {
		return nil, err
	}
	t.Workspace.Digests().Remember(run.Log, run.Parts[len(run.Parts)-1].End, run.Record.SHA256)
	return &run, nil
}
