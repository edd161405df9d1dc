package suite

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// compareWithBase runs one invocation with the fix, and finds out for each failure whether the change caused it.
func (s *Suite) compareWithBase(ctx context.Context, inv invocation.Invocation) error {
	if s.timeLeft() < 0 {
		s.leaveUnfinished(inv, "was not reached within suite.budget")
		return nil
	}
	withFix, err := s.try(ctx, trial.Suite, s.change.Tree, inv, s.timeLeft())
	if err != nil {
		return err
	}
	s.found.WithFix = append(s.found.WithFix, withFix.record.LogName())
	if tests := withFix.record.Tests; tests != nil {
		s.found.Passed += tests.Passed - s.passedAgain(withFix)
	} else if withFix.ranAll() {
		s.found.ExitCodeOnly = true
	}
	if withFix.outcome == runner.TimedOut {
		s.leaveUnfinished(inv, "did not end within "+phrase.Duration(time.Duration(withFix.record.DurationMs)*time.Millisecond))
	}
	if len(withFix.failures) > 0 {
		if err := s.sortFailures(ctx, withFix); err != nil {
			return err
		}
	}
	failsWithoutATest := !withFix.isOK() && len(withFix.failures) == 0 && withFix.outcome != runner.TimedOut
	switch {
	case withFix.buildError != "" || failsWithoutATest:
		return s.compareWhole(ctx, withFix)
	case withFix.outcome == runner.Crashed:
		s.leaveUnfinished(inv, "crashed, so later tests may not have run")
	case len(withFix.failures) > 0 && ecosystem.StopsEarly(os.DirFS(s.task.Root), inv):
		s.leaveUnfinished(inv, "stops at a failure, so later tests may not have run")
	case withFix.outcome == runner.NoTests && withFix.record.Tests != nil && withFix.record.Tests.Skipped > 0:
		s.leaveUnfinished(inv, "skipped every test")
	}
	return nil
}

// passedAgain notes the attempt's passing tests, and counts those that an earlier attempt had too.
func (s *Suite) passedAgain(withFix *attempt) int {
	count := 0
	for name, status := range withFix.statuses {
		if status != testcase.Passed {
			continue
		}
		if s.passed[name] {
			count++
		}
		s.passed[name] = true
	}
	return count
}

// sortFailures calls each failing test flaky, failing on the base too, new or broken.
func (s *Suite) sortFailures(ctx context.Context, withFix *attempt) error {
	steady, narrowed, err := s.confirm(ctx, s.change.Tree, withFix)
	if err != nil || len(steady) == 0 {
		return err
	}
	s.failures = append(s.failures, steady...)
	onBase, err := s.onBase(ctx, narrowed, steady)
	if err != nil {
		return err
	}
	notOnBase := s.notFailingOnBase(steady, onBase)
	for _, f := range steady {
		switch {
		case s.isOldFailure(f, onBase, !notOnBase[f.name]):
			s.found.FailingOnBase = append(s.found.FailingOnBase, f.name)
			continue
		case onBase.passed(f.name) && !s.edits.Added(f.ID):
			s.found.Broken = append(s.found.Broken, f.name)
		default:
			s.found.FailingNew = append(s.found.FailingNew, f.name)
		}
		s.showFirst(f)
	}
	return nil
}

// isOldFailure reports whether a test that fails with the fix did not work on the base either, and is not the change's own.
func (s *Suite) isOldFailure(f failure, onBase *attempt, failsOnBase bool) bool {
	if s.edits.Added(f.ID) || s.edits.altered(f.ID) {
		return false
	}
	// A test that a complete run on the base does not have is new, as a row of a table may be.
	return failsOnBase || !onBase.failed(f.name) && !onBase.passed(f.name) && !onBase.ranAll()
}

// notFailingOnBase has those of the failures that the base does not have.
func (s *Suite) notFailingOnBase(failures []failure, onBase *attempt) map[ledger.TestName]bool {
	absent := map[ledger.TestName]bool{}
	var rows []failure
	for _, f := range failures {
		if s.mayHaveMoved(f) {
			rows = append(rows, f)
		} else if !onBase.failed(f.name) {
			absent[f.name] = true
		}
	}
	for _, f := range unpaired(rows, onBase.failures) {
		absent[f.name] = true
	}
	return absent
}

func (s *Suite) showFirst(f failure) {
	if s.excerpt == "" {
		s.excerpt = strings.TrimSpace(f.Name + "\n" + f.Message)
	}
}

// confirm runs an attempt's failures again on the same tree, and returns those that fail again. The others are flaky.
// It also returns the narrowest invocation that was seen to run them.
func (s *Suite) confirm(ctx context.Context, tree string, first *attempt) (steady []failure, narrowed invocation.Invocation, err error) {
	narrowed, isNarrower := ecosystem.Only(first.inv, wholeTests(first.failures))
	again, err := s.try(ctx, trial.SuiteAgain, tree, narrowed, s.budget)
	if err != nil {
		return nil, narrowed, err
	}
	wasMissed := func(f failure) bool { return !again.failed(f.name) && !again.passed(f.name) }
	if isNarrower && again.ranAll() && slices.ContainsFunc(first.failures, wasMissed) { // the runner could not select it by its name
		narrowed = first.inv
		if again, err = s.try(ctx, trial.SuiteAgain, tree, narrowed, s.budget); err != nil {
			return nil, narrowed, err
		}
	}
	for _, f := range first.failures {
		if again.passed(f.name) {
			s.found.Flaky = append(s.found.Flaky, f.name)
		} else {
			steady = append(steady, f)
		}
	}
	return steady, narrowed, nil
}

// wholeTests selects the whole test function of a Go subtest, since a subtest may need the ones before it.
func wholeTests(failures []failure) []testcase.ID {
	ids := make([]testcase.ID, len(failures))
	for i, f := range failures {
		ids[i] = f.ID
		if f.name.Package != "" {
			ids[i].Path = f.ID.Path[:2]
		}
	}
	return ids
}

func (s *Suite) onBase(ctx context.Context, inv invocation.Invocation, tests []failure) (*attempt, error) {
	tree, err := s.task.Repo.Tree(ctx, s.change.Base)
	if err != nil {
		return nil, err
	}
	return s.tryOnce(ctx, trial.SuiteOnBase, tree, inv, tests)
}

// compareWhole is for a run that went wrong outside any test: it did not build or start, or its runner names no tests.
func (s *Suite) compareWhole(ctx context.Context, withFix *attempt) error {
	inv := withFix.inv
	whole := ledger.TestName{Name: quoted(inv), Project: inv.Dir}
	if withFix.ranAll() { // only its exit code speaks, and that may be flaky too
		again, err := s.try(ctx, trial.SuiteAgain, s.change.Tree, inv, s.budget)
		if err != nil {
			return err
		}
		if again.isOK() {
			s.found.Flaky = append(s.found.Flaky, whole)
			return nil
		}
	}
	onBase, err := s.onBase(ctx, inv, nil)
	if err != nil {
		return err
	}
	switch {
	case withFix.buildError != "" && (onBase.buildError == "" && onBase.outcome != runner.NotRun || s.lostTests(onBase, withFix)):
		s.found.BrokenRuns = append(s.found.BrokenRuns, "the build of "+quoted(inv))
		s.excerpt = cmp.Or(s.excerpt, withFix.buildError)
	case withFix.buildError == "" && *onBase.record.Exit == 0:
		s.found.BrokenRuns = append(s.found.BrokenRuns, quoted(inv))
		s.excerpt = cmp.Or(s.excerpt, withFix.excerpt)
	case withFix.buildError != "":
		s.leaveUnfinished(inv, "does not build in full, on the base either")
	case withFix.outcome == runner.NotRun:
		s.leaveUnfinished(inv, "could not start")
	case withFix.record.Tests == nil: // with no tests to tell apart, one old failure hides any new one
		s.found.FailingOnBase = append(s.found.FailingOnBase, whole)
		s.leaveUnfinished(inv, "fails on the base too")
	case withFix.record.Tests.Passed == 0:
		s.leaveUnfinished(inv, "ran no test")
	}
	return nil
}

// lostTests reports whether a test that passes on the base, and that the change did not remove, no longer runs.
// It shows a new build error beside an old one.
func (s *Suite) lostTests(onBase, withFix *attempt) bool {
	for name, status := range onBase.statuses {
		if status == testcase.Passed && withFix.statuses[name] == "" && !s.edits.removed(name.Name) {
			return true
		}
	}
	return false
}

// FailsOnlyThroughOldTests reports whether every failure of a proof's green, in the invocation's project, is that of a
// test which the change neither added nor altered and which fails on the base too.
func (s *Suite) FailsOnlyThroughOldTests(ctx context.Context, inv invocation.Invocation, green *ledger.Record) (bool, error) {
	withFix, err := s.read(inv, green, runner.Report{})
	if err != nil {
		return false, err
	}
	project := ecosystem.ProjectOf(os.DirFS(s.task.Root), inv.Dir)
	withFix.failures = slices.DeleteFunc(withFix.failures, func(f failure) bool { return f.name.Project != project })
	if len(withFix.failures) == 0 {
		return true, nil
	}
	isOwn := func(f failure) bool { return s.edits.Added(f.ID) || s.edits.altered(f.ID) }
	if slices.ContainsFunc(withFix.failures, isOwn) {
		return false, nil
	}
	narrowed, _ := ecosystem.Only(inv, wholeTests(withFix.failures))
	onBase, err := s.onBase(ctx, narrowed, withFix.failures)
	if err != nil {
		return false, err
	}
	return len(s.notFailingOnBase(withFix.failures, onBase)) == 0, nil
}
