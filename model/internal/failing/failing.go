// Package failing takes the first step of every search for a fault: it finds which test fails, on which code, and
// with what command. It runs in the scratch checkout and records nothing.
package failing

import (
	"context"
	"fmt"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/hint"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// Request says where to look for a failing test. Whatever is left empty is chosen as for a proof.
type Request struct {
	// Cmd is a shell line, run at the checkout's top.
	Cmd string `json:"cmd,omitempty"`
	// Test is one of the command's tests, named as `tests` lists it. A group's name stands for the tests in it.
	Test string `json:"test,omitempty"`
	// JUnit is the results that the command writes, for a runner whose output is not known: a file, a folder or a glob.
	JUnit string `json:"junit,omitempty"`
	// Timeout is for each run: the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Plan is a search that has not run yet.
type Plan struct {
	proof.RedPlan
	task *task.Task
	test string
}

// NewPlan chooses the command and the code. Call it before the scratch checkout is opened.
func NewPlan(ctx context.Context, t *task.Task, r Request) (*Plan, error) {
	red, err := proof.PlanRed(ctx, t, proof.Request{Cmd: r.Cmd, JUnit: r.JUnit, Timeout: r.Timeout})
	if err != nil {
		return nil, err
	}
	if red.Cmd == "" {
		return nil, command.ErrNone
	}
	return &Plan{RedPlan: red, task: t, test: r.Test}, nil
}

// Failure is a run in which a test failed.
type Failure struct {
	// Tree is the code that fails. It is the base with the tests, unless NeedsChange.
	Tree string
	// NeedsChange means that nothing fails on the base with the tests. Tree is then the working tree.
	NeedsChange bool
	// Invocation is the one that failed. It may run more tests than Tests.
	Invocation invocation.Invocation
	// Tests are the failing tests that matter: the one that was asked for, or else those that the change added or
	// edited, or else all. There are none if the runner names no tests.
	Tests []testcase.Case
	Run   trial.Result
	// Note is the run's record, which has not been appended.
	Note ledger.Record
}

// Names lists the names of Tests. The list is never nil.
func (f *Failure) Names() []string {
	names := make([]string, len(f.Tests))
	for i, test := range f.Tests {
		names[i] = test.Name
	}
	return names
}

// NoFailureError means that there is no failing test to start from. It is a clean no, and not a malfunction.
type NoFailureError struct{ reason string }

func (e *NoFailureError) Error() string { return e.reason }

// Find runs the command on the base with the tests. If no test fails there, it tries the working tree, since the change
// itself may hold the fault. The failing code stays loaded.
func (p *Plan) Find(ctx context.Context, scratch *trial.Scratch) (*Failure, error) {
	failure, err := p.tryBase(ctx, scratch)
	if err != nil {
		return nil, err
	}
	if !p.isWanted(failure) && failure.Tree != p.Snapshot.Tree {
		if failure, err = p.try(ctx, scratch, p.Snapshot.Tree); err != nil {
			return nil, err
		}
		failure.NeedsChange = true
	}
	if !p.isWanted(failure) {
		return nil, &NoFailureError{p.whyNone(failure.Run)}
	}
	return failure, nil
}

// tryBase runs again if the tests only missed a new data file, as a proof's red does.
func (p *Plan) tryBase(ctx context.Context, scratch *trial.Scratch) (*Failure, error) {
	for {
		tree, err := p.Split.RedTree(ctx)
		if err != nil {
			return nil, err
		}
		failure, err := p.try(ctx, scratch, tree)
		if err != nil || failure.Run.Exit == 0 || len(p.Split.Paths(split.Fix)) == 0 {
			return failure, err
		}
		if claimed := p.Split.ClaimData(hint.MissedIn(failure.Run.Log)); len(claimed) == 0 {
			return failure, nil
		}
	}
}

// try runs the invocations on a tree until one fails as wanted. If none does, it returns the run that went worst.
func (p *Plan) try(ctx context.Context, scratch *trial.Scratch, tree string) (*Failure, error) {
	if err := scratch.Load(ctx, tree); err != nil {
		return nil, err
	}
	var worst *Failure
	for _, inv := range p.Invocations {
		step := trial.Step{Purpose: trial.FailingTest, Cmd: inv.ShellLine(), Invocations: []invocation.Invocation{inv}, Quiet: true}
		run, err := scratch.Run(ctx, step)
		if err != nil {
			return nil, err
		}
		failure := &Failure{Tree: tree, Invocation: inv, Run: run, Note: evidence.NoteOf(run, "The failing test: "+step.Cmd)}
		failure.Note.Stage = ledger.StageLocalize
		failure.Note.Tree = tree
		failure.Note.Scratch = scratch.Settings()
		failure.Tests = p.choose(ctx, p.failedIn(&failure.Note))
		if p.isWanted(failure) {
			return failure, nil
		}
		if worst == nil || worst.Run.Exit == 0 {
			worst = failure
		}
	}
	return worst, nil
}

func (p *Plan) failedIn(run *ledger.Record) []testcase.Case {
	var failed []testcase.Case
	_ = runlog.EachKeptCase(p.task, run, func(c testcase.Case) { // a run that kept no list names none
		if c.Status == testcase.Failed {
			failed = append(failed, c)
		}
	})
	return failed
}

func (p *Plan) isWanted(f *Failure) bool { return f.Run.IsRed() && (p.test == "" || len(f.Tests) > 0) }

func (p *Plan) whyNone(run trial.Result) string {
	cmd := "`" + phrase.Cut(run.Step.Cmd, 80) + "`"
	switch {
	case run.IsRed():
		return fmt.Sprintf("%s is not among the tests that fail in %s; name one of them, or none", p.test, cmd)
	case run.IsGreen():
		return fmt.Sprintf("no test fails in %s; write a test that shows the bug, or name the command that runs it", cmd)
	case run.Report.Kind == runner.BuildError:
		return fmt.Sprintf("%s does not build, so no test ran; read %s and make the test fail on what it checks", cmd, run.Log)
	case run.Report.Kind == runner.TimedOut:
		return fmt.Sprintf("%s timed out; give the test a limit of its own, so that it fails, or allow the run more time", cmd)
	}
	return fmt.Sprintf("%s ran no test; read %s, and name the command that runs the failing test", cmd, run.Log)
}
