package suite

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// tryOldTests runs the tests as they were before the change, with the fix. One that fails there was either rewritten
// because it had the bug in it, or weakened to hide what the fix broke.
func (s *Suite) tryOldTests(ctx context.Context, run []invocation.Invocation, r Request) error {
	altered := s.edits.alteredFiles()
	if len(altered) == 0 {
		return nil
	}
	tree, err := s.change.Split.OldTestsTree(ctx)
	if err != nil {
		return err
	}
	if isGuessed := strings.TrimSpace(r.Cmd) == "" && s.task.Config().SuiteCommand == ""; isGuessed {
		if run, err = s.runOfOld(ctx, tree, altered, run); err != nil {
			return err
		}
	}
	for _, inv := range run {
		if s.timeLeft() < 0 {
			s.leaveUnfinished(inv, "was not run on the old tests within suite.budget")
			continue
		}
		old, err := s.try(ctx, trial.OldTests, tree, inv, s.timeLeft())
		if err != nil {
			return err
		}
		s.found.WithFix = append(s.found.WithFix, old.record.LogName())
		if err := s.judgeOld(ctx, tree, old, altered); err != nil {
			return err
		}
	}
	return nil
}

// runOfOld narrows the suite to the tests in the altered files, where nothing but such files was altered.
func (s *Suite) runOfOld(ctx context.Context, tree string, altered []string, whole []invocation.Invocation) ([]invocation.Invocation, error) {
	if err := s.scratch.Load(ctx, tree); err != nil {
		return nil, err
	}
	run := withoutRepeats(ecosystem.AffectedTests(os.DirFS(s.scratch.Dir()), altered))
	if len(run) == 0 || slices.ContainsFunc(altered, func(file string) bool { return !project.IsCode(file) }) {
		return whole, nil
	}
	for i := range run {
		run[i].Timeout, run[i].Results = whole[0].Timeout, whole[0].Results
	}
	return run, nil
}

func (s *Suite) judgeOld(ctx context.Context, tree string, old *attempt, altered []string) error {
	if old.outcome == runner.TimedOut {
		s.leaveUnfinished(old.inv, "did not end on the old tests")
	}
	if old.buildError != "" && len(s.found.BrokenRuns)+len(s.found.Unfinished) == 0 { // otherwise the new ones do not build either
		s.found.NotCompiling = altered
	}
	if old.record.Tests == nil && old.outcome == runner.Failed {
		return s.judgeOldByExitCode(ctx, old)
	}
	// A test whose new version fails too has its place in the result already.
	isFlaky := func(f failure) bool { return slices.Contains(s.found.Flaky, f.name) }
	old.failures = slices.DeleteFunc(unpaired(old.failures, s.failures), isFlaky)
	if len(old.failures) == 0 {
		return nil
	}
	steady, narrowed, err := s.confirm(ctx, tree, old)
	if err != nil || len(steady) == 0 {
		return err
	}
	onBase, err := s.onBase(ctx, narrowed, steady)
	if err != nil {
		return err
	}
	steady = slices.DeleteFunc(steady, func(f failure) bool { return !onBase.passed(f.name) })
	if len(steady) == 0 {
		return nil
	}
	redTree, err := s.change.Split.RedTree(ctx)
	if err != nil {
		return err
	}
	newOnBase, err := s.tryOnce(ctx, trial.NewOnBase, redTree, narrowed, steady)
	if err != nil {
		return err
	}
	for _, f := range steady {
		if s.newVersionFails(f, newOnBase) {
			s.found.Rewritten = append(s.found.Rewritten, f.name)
		} else {
			s.found.Weakened = append(s.found.Weakened, f.name)
			s.showFirst(f)
		}
	}
	return nil
}

// newVersionFails reports whether the new version of a test fails on the base, and so asks for something that the fix brings.
func (s *Suite) newVersionFails(f failure, onBase *attempt) bool {
	if onBase.failed(f.name) {
		return true
	}
	if onBase.buildError != "" && onBase.statuses[f.name] == "" && !s.edits.removed(f.Name) {
		return true // it uses a name that the fix adds
	}
	// A row that is added to a table moves the later ones to other numbers.
	table, isRow := recorded.TableOf(f.name)
	return isRow && slices.ContainsFunc(onBase.failures, func(other failure) bool {
		tableOfOther, _ := recorded.TableOf(other.name)
		return tableOfOther == table
	})
}

// judgeOldByExitCode has no names to tell a rewritten test from a weakened one, so a person has to.
func (s *Suite) judgeOldByExitCode(ctx context.Context, old *attempt) error {
	if len(s.found.BrokenRuns)+len(s.found.FailingOnBase) > 0 {
		return nil // the new tests fail too
	}
	onBase, err := s.onBase(ctx, old.inv, nil)
	if err == nil && onBase.isOK() {
		s.found.Weakened = append(s.found.Weakened, ledger.TestName{Name: quoted(old.inv), Project: old.inv.Dir})
		s.excerpt = cmp.Or(s.excerpt, old.excerpt)
	}
	return err
}
