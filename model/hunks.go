package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/runner"
)

// Hunk is one part of a fix, and what the tests did without it.
type Hunk = ledger.Hunk

const (
	mostHunks = 50
	// Half a fix may loop for ever, so a hunk's run gets only so much longer than green's.
	hunkSlowdown  = 10
	hunkLeastTime = 30 * time.Second
	longestHunk   = 120
)

// tryHunks undoes each hunk of the fix in turn, and notes what the tests did. This is advice, and decides no gate.
func (p *prover) tryHunks(ctx context.Context, greenTook time.Duration) ([]Hunk, error) {
	hunks, err := p.plan.split.Hunks(ctx)
	if err != nil {
		return nil, err
	}
	timeout := max(hunkSlowdown*greenTook, hunkLeastTime)
	if limit := p.drill.timeout(p.request.Timeout); limit > 0 {
		timeout = min(timeout, limit)
	}
	tried := []Hunk{}
	for i, hunk := range hunks {
		result := ledger.HunkUntried
		if i < mostHunks {
			st := step{name: fmt.Sprintf("hunk %d/%d", i+1, min(len(hunks), mostHunks)), kind: ledger.KindTest, label: "hunk", timeout: timeout, quiet: true}
			if result, err = p.tryHunk(ctx, hunk, st); err != nil {
				return nil, err
			}
		}
		tried = append(tried, Hunk{File: hunk.File, Line: hunk.Line, Text: phrase.Cut(hunk.Text, longestHunk), Result: result})
	}
	return tried, p.record(ctx, ledger.Record{
		Kind: ledger.KindNote, Stage: ledger.StagePatch, Cmd: p.plan.Cmd, Text: DescribeHunks(tried),
		Tree: p.plan.snapshot.Tree, Proof: p.Job().ID, Hunks: tried,
	})
}

func (p *prover) tryHunk(ctx context.Context, hunk split.Hunk, st step) (ledger.HunkResult, error) {
	tree, err := p.plan.split.Without(ctx, hunk)
	if err != nil || tree == p.redTree { // red has shown that already
		return ledger.HunkNoticed, err
	}
	run, err := p.run(ctx, tree, st)
	switch {
	case isGreen(run):
		return ledger.HunkUnnoticed, err
	case run.Report.Kind == runner.BuildError, errors.Is(err, errSetupFailed):
		return ledger.HunkUnbuildable, nil
	}
	return ledger.HunkNoticed, err
}

func withResult(hunks []Hunk, result ledger.HunkResult) []Hunk {
	return slices.DeleteFunc(append([]Hunk{}, hunks...), func(hunk Hunk) bool { return hunk.Result != result })
}

// Unnoticed returns the hunks that can be undone without a test failing.
func Unnoticed(hunks []Hunk) []Hunk { return withResult(hunks, ledger.HunkUnnoticed) }

// DescribeHunks sums up what undoing the hunks showed.
func DescribeHunks(hunks []Hunk) string {
	text := fmt.Sprintf("The tests notice %d of %s", len(withResult(hunks, ledger.HunkNoticed)), phrase.Count(len(hunks), "hunk"))
	for _, part := range []struct {
		result ledger.HunkResult
		words  string
	}{{ledger.HunkUnbuildable, "needed to build"}, {ledger.HunkUnnoticed, "unnoticed"}, {ledger.HunkUntried, "not tried"}} {
		if n := len(withResult(hunks, part.result)); n > 0 {
			text += fmt.Sprintf("; %d %s", n, part.words)
		}
	}
	return text + "."
}

func hunkPlaces(hunks []Hunk) []string {
	var places []string
	for _, hunk := range hunks {
		places = append(places, fmt.Sprintf("%s:%d %s", hunk.File, hunk.Line, hunk.Text))
	}
	return places
}

// unnoticedHunks are those found by the last `prove --hunks` on this code.
func (t *task) unnoticedHunks(tree string) []Hunk {
	note := gate.Latest(t.records, func(r *ledger.Record) bool { return len(r.Hunks) > 0 && r.Tree == tree })
	return Unnoticed(orZero(note).Hunks)
}
