package gate

import (
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

type test func(*ledger.Record) bool

// rule is one gate: the latest record of its kind that counts decides it.
type rule struct {
	id       ID
	kind     ledger.Kind
	required bool
	counts   test
	closes   test
	// bound gates also need their record to be for the commit of the latest passing fix run.
	bound bool
	label string
	// steps close the gate when it is open.
	steps []advice.Next
	// stepsAfterPass replace the steps of a gate that needs a failure, once its run has passed.
	stepsAfterPass []advice.Next
}

var rules = []rule{
	{
		id: Localize, kind: ledger.KindLocate, closes: always,
		counts: func(r *ledger.Record) bool { return len(r.Files) > 0 || r.Text != "" },
		label:  "the faulty code is named",
		steps: []advice.Next{advice.Do(advice.ReadFailure, "read the failure"), advice.Do(advice.Locate, "name the code"),
			advice.Do(advice.Suspects, "start from a failing test")},
	},
	{
		id: Blast, kind: ledger.KindBlast, closes: always,
		counts: func(r *ledger.Record) bool { return len(r.Files) > 0 || len(r.Symbols) > 0 || r.Text != "" },
		label:  "what depends on it is known",
		steps:  []advice.Next{advice.Do(advice.Blast, "find its callers"), advice.Do(advice.Diff, "see what the change reaches")},
	},
	{
		id: Edge, kind: ledger.KindEdge, closes: always,
		counts: func(r *ledger.Record) bool { return r.Text != "" },
		label:  "edge cases are listed",
		steps:  []advice.Next{advice.Do(advice.ListEdge, "list one")},
	},
	{
		id: Red, kind: ledger.KindTest, required: true,
		counts: func(r *ledger.Record) bool { return r.Arm == ledger.ArmBase },
		closes: func(r *ledger.Record) bool { return r.Exit != nil && *r.Exit != 0 && r.SHA256 != "" },
		label:  "the test fails on base",
		steps:  []advice.Next{advice.Do(advice.Prove, "write the test and the fix, then prove them")},

		stepsAfterPass: []advice.Next{advice.Do(advice.ProveCommand, "find a test that does, and prove the fix")},
	},
	{
		id: Green, kind: ledger.KindTest, required: true, closes: passed,
		counts: func(r *ledger.Record) bool { return r.Arm == ledger.ArmFix },
		label:  "the test passes with the fix",
		steps:  []advice.Next{advice.Do(advice.RunGreen, "run the test"), advice.Do(advice.Prove, "run both arms")},
	},
	{
		id: Hygiene, kind: ledger.KindHygiene, required: true, counts: always, closes: passed,
		label: "the linter passes",
		steps: []advice.Next{advice.Do(advice.RunHygiene, "run the linter")},
	},
	{
		id: Review, kind: ledger.KindReview, required: true, counts: always, closes: Approves, bound: true,
		label: "a review passed it",
		steps: []advice.Next{advice.Do(advice.RunReviewer, "have it reviewed"), advice.Do(advice.GiveVerdict, "give a verdict")},
	},
	{
		id: PR, kind: ledger.KindPR, closes: always, bound: true,
		counts: func(r *ledger.Record) bool { return r.BodyPath != "" },
		label:  "the PR body is recorded",
		steps:  []advice.Next{advice.Do(advice.WritePR, "write it")},
	},
}

func always(*ledger.Record) bool { return true }

func passed(r *ledger.Record) bool { return r.Passed() && r.SHA256 != "" }

// Approves reports whether a review is a PASS without blockers.
func Approves(r *ledger.Record) bool {
	return r.Verdict == ledger.Pass && (r.Blockers == nil || *r.Blockers == 0)
}

func ruleFor(id ID) rule {
	return rules[slices.IndexFunc(rules, func(r rule) bool { return r.id == id })]
}

// Closes reports whether the record would close the gate, leaving aside which commit it is for.
func Closes(id ID, record *ledger.Record) bool {
	r := ruleFor(id)
	return record != nil && record.Kind == r.kind && r.counts(record) && r.closes(record)
}

// Of is the gate that a run's record is for, and "" for any other record.
func Of(record *ledger.Record) ID {
	switch {
	case record.Kind == ledger.KindHygiene:
		return Hygiene
	case record.Kind == ledger.KindTest && record.Arm == ledger.ArmBase:
		return Red
	case record.Kind == ledger.KindTest && record.Arm == ledger.ArmFix:
		return Green
	}
	return ""
}

// Deciding returns the record that decides the gate, or nil.
func Deciding(id ID, records []ledger.Record) *ledger.Record {
	r := ruleFor(id)
	return recorded.Latest(records, func(record *ledger.Record) bool { return record.Kind == r.kind && r.counts(record) })
}

// Anchor returns the latest passing fix run, or nil.
func Anchor(records []ledger.Record) *ledger.Record {
	return recorded.Latest(records, func(r *ledger.Record) bool { return r.Kind == ledger.KindTest && r.Arm == ledger.ArmFix && passed(r) })
}

// Evaluate judges the records.
func Evaluate(task string, records []ledger.Record) Verdict {
	verdict := Verdict{Task: task, Warnings: []string{}}
	anchor := Anchor(records)
	for _, r := range rules {
		g := Gate{ID: r.id, Stage: r.kind.Stage(), Label: r.label, Required: r.required, State: Open, Doubts: []Doubt{}}
		g.Record = Deciding(r.id, records)
		g.Summary, g.Detail = describe(r.id, g.Record)
		g.OK = Closes(r.id, g.Record)
		if g.OK && r.bound && !isBound(g.Record, anchor) {
			g.OK = false
			g.Summary, g.Detail = "other commit", "It was recorded for another commit than the latest green run."
		}
		if g.OK {
			g.State = Held
		}
		verdict.Gates = append(verdict.Gates, g)
	}
	Conclude(&verdict)
	return verdict
}

func isBound(record, anchor *ledger.Record) bool {
	return anchor == nil || !anchor.HasHead() || record.HasHead() && record.Head == anchor.Head
}
