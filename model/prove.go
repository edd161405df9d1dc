package model

import (
	"context"
	"errors"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// ProveRequest runs a test on the base and on the fix, in a scratch checkout. Whatever is left empty is guessed.
	ProveRequest = proof.Request
	// ProveResult is a proof, or the reasons why there is none.
	ProveResult = proof.Result
	// NoFixError is how Detach refuses a proof with nothing to prove. Its Result is what Prove returns then.
	NoFixError = proof.NoFixError
	// SuiteChoice says whether a proof goes on to the other tests.
	SuiteChoice = proof.SuiteChoice
	// ProofPlan is what a proof would do.
	ProofPlan = proof.ProofPlan
	// ProofFile is a changed file, and the side of the proof that it is on.
	ProofFile = split.File
	// Side says whether a file is part of the tests, which go to the base too, or of the fix.
	Side = split.Side
	// Hunk is one part of a fix, and what the tests did without it.
	Hunk = ledger.Hunk
)

// The sides of a change. A source file whose inline tests changed as well is on both.
const (
	SideTest = split.Test
	SideFix  = split.Fix
	SideBoth = split.Both
)

// The choices. Left empty, a proof goes on to the suite if its command was guessed or made from pinned tests,
// or the repository requires the suite.
const (
	WithSuite    = proof.WithSuite
	WithoutSuite = proof.WithoutSuite
)

// PlanProof says what Prove would do with the request. It runs and records nothing.
func (d *Drill) PlanProof(ctx context.Context, request ProveRequest) (ProofPlan, error) {
	return withTask(ctx, d, task.ForRun, func(t *task.Task) (ProofPlan, error) { return proof.Plan(ctx, t, request) })
}

// Prove records red and green from one command, in this process. With no task it starts one. Where there is no fix it
// records nothing, and the result says so. The user's files, index and refs are never touched.
func (d *Drill) Prove(ctx context.Context, request ProveRequest) (ProveResult, error) {
	done, err := d.do(ctx, Work{Prove: &request})
	if noFix, isRefused := errors.AsType[*proof.NoFixError](err); isRefused {
		return *noFix.Result(), nil
	}
	return orZero(done.Prove), err
}

// Unnoticed returns the hunks that can be undone without a test failing.
func Unnoticed(hunks []Hunk) []Hunk { return recorded.HunksWith(ledger.HunkUnnoticed, hunks) }

// DescribeHunks sums up what undoing the hunks showed.
func DescribeHunks(hunks []Hunk) string { return proof.DescribeHunks(hunks) }
