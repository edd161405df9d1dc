package model

import (
	"context"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// Verdict is how a whole drill stands.
	Verdict = gate.Verdict
	// Gate is how one gate stands.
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
	RemedySuite  = gate.RunSuite
	RemedyWaive  = gate.Waive
)

// ExitCodeOnly labels a test run whose runner is unknown.
const ExitCodeOnly = gate.ExitCodeOnly

type (
	// Verification is the result of checking a whole ledger against its logs.
	Verification = judge.Verification
	// Problem is one record that does not match its log or its place in the chain.
	Problem = judge.Problem
)

// Gate returns the audited verdict.
func (d *Drill) Gate(ctx context.Context) (Verdict, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Verdict, error) {
		judgement, err := judge.Audit(ctx, t)
		return orZero(judgement).Verdict, err
	})
}

// RecordedGate returns the verdict of the plugin's rules, which look at the ledger alone.
func (d *Drill) RecordedGate(ctx context.Context) (Verdict, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Verdict, error) { return gate.Evaluate(t.ID, t.Records), nil })
}

// Headline is the verdict in words: "READY", or "NOT READY" and how far the drill has come.
func Headline(verdict Verdict) (word, progress string) { return gate.Headline(verdict) }

// GateOf is the gate that a run's record is for, and "" for any other record.
func GateOf(record *ledger.Record) GateID { return gate.Of(record) }

// Waive accepts one doubt about one gate, on the record, and returns the gate as it then stands.
func (d *Drill) Waive(ctx context.Context, id GateID, code DoubtCode, reason string) (Gate, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Gate, error) { return evidence.Waive(ctx, t, id, code, reason) })
}

// Verify hashes every log anew and checks every link of the chain, for all records and not only the deciding ones.
func (d *Drill) Verify(ctx context.Context) (Verification, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (Verification, error) { return judge.Verify(ctx, t) })
}

// CheckLog says what is wrong with a record's log, or returns "". Unlike Verify it trusts the remembered hash of a
// large log that has not changed.
func (d *Drill) CheckLog(taskID string, record *ledger.Record) DoubtCode {
	return judge.CheckLog(d.workspace, d.LogPath(taskID, record), record)
}
