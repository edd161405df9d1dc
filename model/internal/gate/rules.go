package gate

import (
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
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
	step  string
}

var rules = []rule{
	{
		id: Localize, kind: ledger.KindLocate, closes: always,
		counts: func(r *ledger.Record) bool { return len(r.Files) > 0 || r.Text != "" },
		label:  "the faulty code is named", step: "Pipe the failure to `drill-tui error`, or run `drill-tui locate SYMBOL`.",
	},
	{
		id: Blast, kind: ledger.KindBlast, closes: always,
		counts: func(r *ledger.Record) bool { return len(r.Files) > 0 || len(r.Symbols) > 0 || r.Text != "" },
		label:  "what depends on it is known", step: "Run `drill-tui blast SYMBOL` or `drill-tui diff`.",
	},
	{
		id: Edge, kind: ledger.KindEdge, closes: always,
		counts: func(r *ledger.Record) bool { return r.Text != "" },
		label:  "edge cases are listed", step: "Run `drill-tui record edge --text CASE`.",
	},
	{
		id: Red, kind: ledger.KindTest, required: true,
		counts: func(r *ledger.Record) bool { return r.Arm == ledger.ArmBase },
		closes: func(r *ledger.Record) bool { return r.Exit != nil && *r.Exit != 0 && r.SHA256 != "" },
		label:  "the test fails on base", step: "Write the test and the fix, then run `drill-tui prove`.",
	},
	{
		id: Green, kind: ledger.KindTest, required: true, closes: passed,
		counts: func(r *ledger.Record) bool { return r.Arm == ledger.ArmFix },
		label:  "the test passes with the fix", step: "Run `drill-tui run --arm fix` or `drill-tui prove`.",
	},
	{
		id: Hygiene, kind: ledger.KindHygiene, required: true, counts: always, closes: passed,
		label: "the linter passes", step: "Run `drill-tui run --hygiene`.",
	},
	{
		id: Review, kind: ledger.KindReview, required: true, counts: always, closes: Approves, bound: true,
		label: "a review passed it", step: "Run `drill-tui review`, or record a person's with `--verdict`.",
	},
	{
		id: PR, kind: ledger.KindPR, closes: always, bound: true,
		counts: func(r *ledger.Record) bool { return r.BodyPath != "" },
		label:  "the PR body is recorded", step: "Run `drill-tui pr`.",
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

// Latest returns the last record that passes the test, or nil.
func Latest(records []ledger.Record, wanted func(*ledger.Record) bool) *ledger.Record {
	for i := len(records) - 1; i >= 0; i-- {
		if wanted(&records[i]) {
			return &records[i]
		}
	}
	return nil
}

// Deciding returns the record that decides the gate, or nil.
func Deciding(id ID, records []ledger.Record) *ledger.Record {
	r := ruleFor(id)
	return Latest(records, func(record *ledger.Record) bool { return record.Kind == r.kind && r.counts(record) })
}

// Anchor returns the latest passing fix run, or nil.
func Anchor(records []ledger.Record) *ledger.Record {
	return Latest(records, func(r *ledger.Record) bool { return r.Kind == ledger.KindTest && r.Arm == ledger.ArmFix && passed(r) })
}

// Evaluate judges the records.
func Evaluate(task string, records []ledger.Record) Verdict {
	verdict := Verdict{Task: task, Warnings: []string{}}
	anchor := Anchor(records)
	for _, r := range rules {
		g := Gate{ID: r.id, Stage: r.kind.Stage(), Label: r.label, Required: r.required, State: Open, Doubts: []Doubt{}}
		g.Record = Deciding(r.id, records)
		g.Summary, g.Detail = describe(r.id, g.Record)
		if g.OK = Closes(r.id, g.Record); g.OK && r.bound && !isBound(g.Record, anchor) {
			g.OK, g.Summary, g.Detail = false, "other commit", "It was recorded for another commit than the latest green run."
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
