package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

type (
	// Verdict is the standing of a whole drill.
	Verdict = gate.Verdict
	// Gate is one gate's standing.
	Gate = gate.Gate
	// GateID names a gate.
	GateID = gate.ID
	// GateState is open, doubted, waived or held.
	GateState = gate.State
	// Doubt is a reason not to trust the record that closes a gate.
	Doubt = gate.Doubt
	// DoubtCode names a kind of doubt.
	DoubtCode = gate.Code
	// Remedy is the action that clears a doubt.
	Remedy = gate.Remedy
)

// The gates, in order.
const (
	GateLocalize = gate.Localize
	GateBlast    = gate.Blast
	GateEdge     = gate.Edge
	GateRed      = gate.Red
	GateGreen    = gate.Green
	GateHygiene  = gate.Hygiene
	GateReview   = gate.Review
	GatePR       = gate.PR
)

// The states of a gate. Waived and held count.
const (
	StateOpen    = gate.Open
	StateDoubted = gate.Doubted
	StateWaived  = gate.Waived
	StateHeld    = gate.Held
)

// DoubtStale means that the code has changed since the record was made.
const DoubtStale = gate.Stale

// The remedies for a doubt.
const (
	RemedyRedo   = gate.Redo
	RemedyProve  = gate.Prove
	RemedyCommit = gate.Commit
	RemedyWaive  = gate.Waive
)

// ExitCodeOnly labels a test run whose runner is unknown.
const ExitCodeOnly = gate.ExitCodeOnly

// Gate returns the audited verdict.
func (d *Drill) Gate(ctx context.Context) (Verdict, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return Verdict{}, err
	}
	verdict, _, err := d.judge(ctx, t)
	return verdict, err
}

// RecordedGate returns the verdict of the plugin's rules, which look at the ledger alone.
func (d *Drill) RecordedGate(ctx context.Context) (Verdict, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return Verdict{}, err
	}
	return gate.Evaluate(t.ID(), t.records), nil
}

// judge audits a task, and returns the world that it was held against too.
func (d *Drill) judge(ctx context.Context, t *task) (Verdict, *world, error) {
	w, err := d.observe(ctx, t)
	if err != nil {
		return Verdict{}, nil, err
	}
	verdict := audit.New(t.records, w).Verdict(t.ID())
	edges := edgeCases(t, w)
	summariseEdges(edges, verdict.Gate(gate.Edge))
	verdict.Warnings = append(verdict.Warnings, slices.Concat(edgeWarnings(edges), d.config.Warnings, d.warnings(ctx, t, w))...)
	if d.leftBehind(ctx, t) && verdict.Pending() != nil {
		verdict.Next = fmt.Sprintf("To go on with this task on this branch, run `drill-tui start %s`; for another bug, `drill-tui start`.", t.ID())
	}
	// An answer that git was stopped in the middle of is no answer.
	return verdict, w, ctx.Err()
}

func (d *Drill) warnings(ctx context.Context, t *task, w *world) []string {
	if w.snapshot == nil {
		return []string{"This is not a git repository, so no evidence is bound to the code."}
	}
	var warnings []string
	if strays := w.snapshot.Strays; len(strays) > 0 {
		warnings = append(warnings, fmt.Sprintf("Untracked and not counted as code: %s.", phrase.List(strays, 5)))
	}
	if d.leftBehind(ctx, t) {
		warnings = append(warnings, fmt.Sprintf("Task %s belongs to branch %s; a run here starts a new task.", t.ID(), t.info.Branch))
	}
	if state := d.config.StateRoot; slices.ContainsFunc(w.uncommitted(), func(file string) bool { return strings.HasPrefix(file, state+"/") }) {
		warnings = append(warnings, fmt.Sprintf("%s is committed, so every record changes the code; run `git rm -r --cached %[1]s` and commit.", state))
	}
	return warnings
}
