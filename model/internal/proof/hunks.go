package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

const (
	mostHunks       = 50
	longestHunkText = 120

	// Half a fix may loop or print for ever. So a hunk's run gets a few times what green took, and a little more.
	hunkAllowance  = 3
	hunkExtraTime  = 10 * time.Second
	hunkExtraBytes = 8 << 20
)

// tryHunks undoes each hunk of the fix in turn, and notes what the tests did. This is advice, and decides no gate.
// If it is stopped, it notes and returns the results so far, with the error.
func (p *prover) tryHunks(ctx context.Context) ([]ledger.Hunk, error) {
	hunks, err := p.plan.split.Hunks(ctx)
	if err != nil {
		return []ledger.Hunk{}, err
	}
	results := make([]ledger.Hunk, len(hunks))
	for i, hunk := range hunks {
		results[i] = ledger.Hunk{File: hunk.File, Line: hunk.Line, Text: phrase.Cut(hunk.Text, longestHunkText), Result: ledger.HunkUntried}
	}
	step := p.hunkStep()
	step.Total = min(len(hunks), mostHunks)
	var stopped error
	for i := 0; i < step.Total && stopped == nil; i++ {
		step.Number = i + 1
		results[i].Result, stopped = p.tryHunk(ctx, hunks[i], step)
	}
	note := ledger.Record{
		Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: p.plan.Cmd, Text: DescribeHunks(results),
		Tree: p.plan.snapshot.Tree, Proof: p.id, Hunks: results,
	}
	if stopped != nil {
		p.task.Workspace.Notify("The proof stands. %s", note.Text)
	}
	return results, errors.Join(stopped, evidence.Append(ctx, p.task, note))
}

// hunkStep has limits of its own, measured by green.
func (p *prover) hunkStep() trial.Step {
	green := p.decidingGreen()
	step := trial.Step{
		Purpose: trial.Hunk, Cmd: p.plan.Cmd, Invocations: slices.Clone(p.plan.invocations),
		Quiet: true, OnlyOutcome: true, LongestLog: hunkExtraBytes,
	}
	if log, err := os.Stat(green.Log); err == nil {
		step.LongestLog += hunkAllowance * log.Size()
	}
	timeout := hunkAllowance*green.Duration + hunkExtraTime
	if chosen := cmp.Or(p.plan.Timeout, p.task.Config().RunTimeout()); chosen > 0 {
		timeout = min(timeout, chosen)
	}
	for i := range step.Invocations {
		step.Invocations[i].Timeout = timeout
	}
	return step
}

func (p *prover) tryHunk(ctx context.Context, hunk split.Hunk, step trial.Step) (ledger.HunkResult, error) {
	tree, err := p.plan.split.Without(ctx, hunk)
	if err != nil {
		return ledger.HunkUntried, err
	}
	if tree == p.redTree { // red has shown that already
		return ledger.HunkNoticed, nil
	}
	result, err := p.scratch.RunOn(ctx, tree, step)
	switch {
	case errors.Is(err, trial.ErrSetupFailed), result.Report.Kind == runner.BuildError:
		return ledger.HunkUnbuildable, nil
	case err != nil:
		return ledger.HunkUntried, err
	case result.IsGreen():
		return ledger.HunkUnnoticed, nil
	}
	return ledger.HunkNoticed, nil
}

// DescribeHunks sums up what undoing the hunks showed.
func DescribeHunks(hunks []ledger.Hunk) string {
	count := func(result ledger.HunkResult) int { return len(recorded.HunksWith(result, hunks)) }
	text := fmt.Sprintf("The tests notice %d of %s", count(ledger.HunkNoticed), phrase.Count(len(hunks), "hunk"))
	for _, part := range []struct {
		result ledger.HunkResult
		words  string
	}{{ledger.HunkUnbuildable, "needed to build"}, {ledger.HunkUnnoticed, "unnoticed"}, {ledger.HunkUntried, "not tried"}} {
		if n := count(part.result); n > 0 {
			text += fmt.Sprintf("; %d %s", n, part.words)
		}
	}
	return text + "."
}
