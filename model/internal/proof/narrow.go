package proof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/runner"
)

// leaveOutOldFailures runs the first round again with a narrower command, if a guessed one failed only through old
// tests that fail on the base too. Otherwise it returns the round as it is.
func (p *prover) leaveOutOldFailures(ctx context.Context, red, green evidence.Run) (evidence.Run, evidence.Run, error) {
	if !p.plan.isGuessed {
		return red, green, nil
	}
	narrowed := p.onlyFixedTests(red, green)
	if narrowed == nil {
		return red, green, nil
	}
	for _, inv := range p.plan.invocations {
		areOld, err := p.suite.FailsOnlyThroughOldTests(ctx, inv, &green.Record)
		if err != nil || !areOld {
			return red, green, errors.Join(err, p.suite.RecordRuns(ctx))
		}
	}
	remark := fmt.Sprintf("The proof leaves out what fails on the base too and is no part of this change: %s.",
		phrase.List(recorded.FailingNames(green.Record.Tests), 3))
	p.task.Workspace.Notify("%s", remark)
	err := evidence.Append(ctx, p.task, evidence.NoteOf(red.Result, "The guessed command on the base."), evidence.NoteOf(green.Result, remark))
	if err := errors.Join(err, p.suite.RecordRuns(ctx)); err != nil {
		return red, green, err
	}
	p.plan.invocations = narrowed
	p.plan.Cmd = invocation.ShellLine(narrowed)
	return p.runRound(ctx, 1)
}

// onlyFixedTests returns the plan's command narrowed to the tests that failed in red and no longer do. It is nil unless
// green fails only through tests that failed in red too, and the runner can select the others.
func (p *prover) onlyFixedTests(red, green evidence.Run) []invocation.Invocation {
	if !red.IsRed() || green.Report.Kind != runner.Failed || green.Report.BuildError != "" {
		return nil
	}
	stillFailing := recorded.FailingNames(green.Record.Tests)
	failedInRed := recorded.FailingNames(red.Record.Tests)
	if slices.ContainsFunc(stillFailing, func(name string) bool { return !slices.Contains(failedInRed, name) }) {
		return nil
	}
	fixedIn := map[string][]testcase.ID{}                                // by project
	_ = runlog.EachKeptCase(p.task, &red.Record, func(c testcase.Case) { // without a list, no test counts as fixed
		if c.Status == testcase.Failed && !slices.Contains(stillFailing, c.Name) {
			fixedIn[c.ID.Project] = append(fixedIn[c.ID.Project], c.ID)
		}
	})
	var narrowed []invocation.Invocation
	for _, inv := range p.plan.invocations {
		fixed := fixedIn[ecosystem.ProjectOf(os.DirFS(p.task.Root), inv.Dir)]
		if len(fixed) == 0 {
			continue
		}
		only, isKnown := ecosystem.Only(inv, fixed)
		if !isKnown {
			return nil
		}
		narrowed = append(narrowed, only)
	}
	return narrowed
}
