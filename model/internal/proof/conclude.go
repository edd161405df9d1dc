package proof

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/hint"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/lookup"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/suite"
)

// conclude lets the audit say whether the recorded runs are a proof, so that prove and gate cannot disagree.
func (p *prover) conclude(ctx context.Context, others *suite.Result) (*Result, error) {
	verdict, err := judge.Audit(ctx, p.task)
	if err != nil {
		return nil, err
	}
	red, green := p.decidingRed(), p.decidingGreen()
	rate := p.rate()

	result := newResult(p.plan.ProofPlan)
	result.Task = p.task.ID
	result.Red = red.AsResult(p.task.ID)
	result.Green = green.AsResult(p.task.ID)
	result.Rounds = rate.Rounds
	result.RedFailed = rate.RedFailed
	result.GreenPassed = rate.Rounds - rate.GreenFailed
	result.AlsoPassOnBase = append(result.AlsoPassOnBase, red.Record.AlsoPassOnBase()...)
	result.Suite = others
	result.FailureMatch = facts.FailureMatch(ctx, p.task)
	result.failure = p.failureToQuote()
	if p.isIntermittent {
		result.Rate = recorded.RateText(rate)
	}
	result.Proven = verdict.Gate(gate.Red).OK && verdict.Gate(gate.Green).OK && red.IsRed() && green.IsGreen()
	if red.IsRed() {
		for _, failure := range red.Report.Failures {
			if result.Proven || green.IsGreen() && !green.Report.NamesPasses || slices.Contains(green.Report.Passing, failure.Name) {
				result.FailToPass = append(result.FailToPass, failure.Name)
			}
		}
		if !verdict.Gate(gate.Localize).OK {
			result.Trace = p.traceOf(ctx, red)
		}
	}
	if result.Proven {
		result.Next = verdict.Next
	} else {
		result.advise(p.whyNotProven(ctx, result, &verdict.Verdict)...)
	}
	return result, nil
}

func (p *prover) whyNotProven(ctx context.Context, result *Result, verdict *gate.Verdict) []advice.Advice {
	red, green := p.decidingRed(), p.decidingGreen()
	reasons := hint.For(hint.Proof{
		Red: red.Report, Green: green.Report, Rounds: result.Rounds, RedFailed: result.RedFailed, GreenPassed: result.GreenPassed,
		Tests: p.plan.split.Paths(split.Test), Data: p.testData, Absent: p.absentFiles(ctx, green),
		IsIntermittent: p.isIntermittent, Narrowed: invocation.ShellLine(p.onlyFixedTests(red, green)),
		Fix: p.plan.split.Paths(split.Fix), AlsoTried: p.alsoTried, NotRun: p.changedTestsNotRun(ctx, red, green), CannotRunHere: p.whyNoTestRunsHere(),
		LeavesScratch: strings.Contains(p.plan.Cmd, p.task.Root),
		BaseIsOlder:   p.plan.Base != p.plan.snapshot.Head.Commit && p.plan.snapshot.Dirty(),
	})
	if len(reasons) > 0 {
		return reasons
	}
	for _, doubt := range slices.Concat(verdict.Gate(gate.Red).Doubts, verdict.Gate(gate.Green).Doubts) {
		if doubt.Waiver != "" {
			continue
		}
		reason := *doubt.Next
		reason.Problem = doubt.Message
		reasons = append(reasons, reason)
	}
	if len(reasons) > 0 {
		return reasons
	}
	return []advice.Advice{advice.Say("The command's exit code does not match its tests' results.",
		advice.ByHand("run the test runner directly, with nothing that hides its exit code"))}
}

// traceOf is nil unless the run's failure has a frame in the repository.
func (p *prover) traceOf(ctx context.Context, run evidence.Run) *graph.Trace {
	trace, err := lookup.RunTrace(ctx, p.task, &run.Record)
	if err != nil || trace.Top == nil {
		return nil
	}
	return &trace
}

// absentFiles lists what green missed, of the files that the user's checkout has and the snapshot leaves out.
func (p *prover) absentFiles(ctx context.Context, green evidence.Run) []string {
	if green.IsGreen() {
		return nil
	}
	ignored, _ := p.task.Repo.Ignored(ctx) // without them, the hint is only less exact
	wasMissed := hint.MissedIn(green.Log)
	var absent []string
	for _, file := range slices.Concat(ignored, p.plan.snapshot.Strays) {
		if _, err := os.Lstat(filepath.Join(p.scratch.Dir(), file)); err != nil && wasMissed(file) {
			absent = append(absent, file)
		}
	}
	return absent
}
