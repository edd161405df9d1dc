package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// An attempt is one invocation on one tree, and what its tests did.
type attempt struct {
	inv     invocation.Invocation
	record  *ledger.Record
	outcome runner.Outcome
	// buildError is the text of one, even if a failing test outranks it in the outcome.
	buildError string
	excerpt    string
	// failures are in the order of the log. statuses has every test that the run named.
	failures []failure
	statuses map[ledger.TestName]testcase.Status
}

// A failure is a test that failed.
type failure struct {
	name ledger.TestName
	testcase.Case
}

func (a *attempt) isOK() bool { return *a.record.Exit == 0 && len(a.failures) == 0 }

// ranAll reports whether every test that the command selects had its turn.
func (a *attempt) ranAll() bool {
	ended := a.outcome == runner.Passed || a.outcome == runner.Failed || a.outcome == runner.NoTests
	return ended && a.buildError == ""
}

func (a *attempt) failed(test ledger.TestName) bool { return a.statuses[test] == testcase.Failed }

// passed also holds for a test that did not fail, under a runner that counts its passes without naming them.
func (a *attempt) passed(test ledger.TestName) bool {
	if status, isNamed := a.statuses[test]; isNamed {
		return status == testcase.Passed || status == testcase.PassedOnRetry
	}
	tests := a.record.Tests
	return a.ranAll() && tests != nil && !tests.NamesPasses && tests.Passed > 0
}

// try runs an invocation on a tree, and keeps a note of it. A limit of zero leaves the invocation's own.
func (s *Suite) try(ctx context.Context, purpose trial.Purpose, tree string, inv invocation.Invocation, limit time.Duration) (*attempt, error) {
	limited := inv
	if own := cmp.Or(inv.Timeout, s.task.Config().RunTimeout()); limit > 0 && (own <= 0 || limit < own) {
		limited.Timeout = limit
	}
	step := trial.Step{Purpose: purpose, Cmd: inv.ShellLine(), Invocations: []invocation.Invocation{limited}, Quiet: true}
	result, err := s.scratch.RunOn(ctx, tree, step)
	if err != nil {
		return nil, err
	}
	note := evidence.NoteOf(result, "")
	note.Text = fmt.Sprintf("%s (%s): %s", step.Name(), gate.RunSummary(&note), step.Cmd)
	note.Tree = tree
	note.Scratch = s.scratch.Settings()
	note.JUnit = inv.Results
	s.notes = append(s.notes, note)
	return s.read(inv, &note, result.Report)
}

// tryOnce is try for a tree that stays the same while the fix is worked on. What the task knows of it is used again.
func (s *Suite) tryOnce(ctx context.Context, purpose trial.Purpose, tree string, inv invocation.Invocation, tests []failure) (*attempt, error) {
	earlier := slices.Concat(s.task.Records, s.notes)
	for i := len(earlier) - 1; i >= 0; i-- {
		run := &earlier[i]
		isOnThisTree := run.Tree == tree && run.Exit != nil && run.Scratch == s.scratch.Settings()
		isInScratch := run.Kind == ledger.KindNote || recorded.AsRun(run).IsOfProof()
		if !isOnThisTree || !isInScratch || recorded.AsRun(run).Result() == runner.TimedOut {
			continue
		}
		known, err := s.read(inv, run, runlog.Report(s.task, run))
		if err != nil {
			continue // its list of tests is gone
		}
		hasEveryTest := len(tests) > 0 && !slices.ContainsFunc(tests, func(f failure) bool { return known.statuses[f.name] == "" })
		if hasEveryTest || run.Cmd == inv.ShellLine() && run.JUnit == inv.Results {
			return known, nil
		}
	}
	return s.try(ctx, purpose, tree, inv, s.budget)
}

func (s *Suite) read(inv invocation.Invocation, run *ledger.Record, report runner.Report) (*attempt, error) {
	a := &attempt{
		inv: inv, record: run, outcome: recorded.AsRun(run).Result(), buildError: report.BuildError, excerpt: report.Excerpt,
		statuses: map[ledger.TestName]testcase.Status{},
	}
	if run.Cases == nil {
		return a, nil
	}
	err := runlog.EachKeptCase(s.task, run, func(c testcase.Case) {
		name := recorded.TestOf(recorded.RunnerOf(run), c)
		if a.failed(name) {
			return // of several tests with one name, a failure counts
		}
		a.statuses[name] = c.Status
		if c.Status == testcase.Failed {
			a.failures = append(a.failures, failure{name, c})
		}
	})
	return a, err
}

// timeLeft is the limit for a further run with the fix: zero without a budget, and negative once it is used up.
func (s *Suite) timeLeft() time.Duration {
	if s.budget == 0 {
		return 0
	}
	return cmp.Or(time.Until(s.deadline), -1)
}

func (s *Suite) leaveUnfinished(inv invocation.Invocation, why string) {
	s.found.Unfinished = append(s.found.Unfinished, fmt.Sprintf("%s %s", quoted(inv), why))
}

func quoted(inv invocation.Invocation) string { return "`" + phrase.Cut(inv.ShellLine(), 60) + "`" }
