// Package gate judges the eight gates from a ledger alone, by the dsh-drill plugin's rules. It does no I/O.
package gate

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// ID names a gate.
type ID string

// The gates, in order.
const (
	Localize ID = "localize"
	Blast    ID = "blast"
	Edge     ID = "edge"
	Red      ID = "red"
	Green    ID = "green"
	Hygiene  ID = "hygiene"
	Review   ID = "review"
	PR       ID = "pr"
)

// State is how a gate stands. Waived and Held count.
type State string

// The states of a gate.
const (
	Open    State = "open"
	Doubted State = "doubted"
	Waived  State = "waived"
	Held    State = "held"
)

// Gate is how one gate stands.
type Gate struct {
	ID       ID           `json:"id"`
	Stage    ledger.Stage `json:"stage"`
	Label    string       `json:"label"`
	Required bool         `json:"required"`
	OK       bool         `json:"ok"`
	State    State        `json:"state"`
	// Summary is a word or two for the ladder; Detail is a sentence on why the gate stands as it does.
	Summary string  `json:"summary"`
	Detail  string  `json:"detail"`
	Doubts  []Doubt `json:"doubts"`
	// Record is the deciding record, even one that leaves the gate open; nil when there is none.
	Record *ledger.Record `json:"evidence"`
}

// Verdict is how a whole drill stands.
type Verdict struct {
	Task    string       `json:"task"`
	Ready   bool         `json:"ready"`
	Stage   ledger.Stage `json:"stage"`
	Missing []ID         `json:"missing"`
	// Advice is what to do next. Next is the same, worded for the command line.
	Advice   advice.Advice `json:"advice"`
	Next     string        `json:"next"`
	Warnings []string      `json:"warnings"`
	Gates    []Gate        `json:"gates"`
	// Suite is nil until the other tests have run on the code that is here now.
	Suite *Suite `json:"suite,omitempty"`

	// isAudited is false for a verdict of the ledger alone, which knows nothing of the suite.
	isAudited bool
	warnings  []Warning
}

// SetSuite gives an audited verdict its suite, from that suite's note or nil.
func SetSuite(v *Verdict, note *ledger.Record) {
	v.Suite = SuiteOf(note)
	v.isAudited = true
}

// Suite is how the other tests did. It is a rung under green, and no gate of its own.
type Suite struct {
	// OK means that the change broke and weakened none, and Complete that all of them ran.
	OK       bool `json:"ok"`
	Complete bool `json:"complete"`
	// Line is the result in one line.
	Line string `json:"line"`
	// Record is the note that holds the whole result.
	Record *ledger.Record `json:"-"`
}

// SuiteOf is the rung for a suite's note, or nil for none.
func SuiteOf(note *ledger.Record) *Suite {
	if note == nil {
		return nil
	}
	found := note.Suite
	return &Suite{OK: recorded.IsSuiteOK(found), Complete: len(found.Unfinished) == 0, Line: recorded.SuiteLine(found), Record: note}
}

// Gate returns the gate with that id, or nil.
func (v *Verdict) Gate(id ID) *Gate {
	if i := slices.IndexFunc(v.Gates, func(g Gate) bool { return g.ID == id }); i >= 0 {
		return &v.Gates[i]
	}
	return nil
}

// Required counts the required gates, and those of them that hold.
func (v *Verdict) Required() (holding, all int) {
	for _, g := range v.Gates {
		if g.Required {
			all++
		}
	}
	return all - len(v.Missing), all
}

// Pending is the gate to work on, or nil when nothing is left. Optional gates that the drill has passed by are skipped.
func (v *Verdict) Pending() *Gate {
	underway := slices.ContainsFunc(v.Gates, func(g Gate) bool { return g.Required && g.Record != nil })
	for i, g := range v.Gates {
		passedBy := underway && !g.Required && g.ID != PR
		if !g.OK && !passedBy {
			return &v.Gates[i]
		}
	}
	return nil
}

// Headline is the verdict in words: "READY", or "NOT READY", and how far the drill has come.
func Headline(v Verdict) (word, progress string) {
	holding, all := v.Required()
	progress = fmt.Sprintf("%d of %d required", holding, all)
	if v.Ready && v.Suite == nil && v.isAudited {
		progress += "; suite not run"
	} else if v.Ready && v.Suite != nil && !v.Suite.Complete {
		progress += "; suite incomplete"
	}
	if v.Ready {
		return "READY", progress
	}
	return "NOT READY", progress
}

// SuiteSummary is the suite's result for a place that shows no rung: "suite: " and its line, or "suite not run". It is
// "" until the suite has run or green counts, and for a verdict of the ledger alone.
func SuiteSummary(v Verdict) string {
	switch {
	case v.Suite != nil:
		return "suite: " + v.Suite.Line
	case v.isAudited && v.Gate(Green).OK:
		return "suite not run"
	}
	return ""
}

// Conclude derives Ready, Missing and Stage from the gates, and advises on the first one that does not hold.
func Conclude(v *Verdict) {
	v.Missing = []ID{}
	for _, g := range v.Gates {
		if g.Required && !g.OK {
			v.Missing = append(v.Missing, g.ID)
		}
	}
	v.Ready = len(v.Missing) == 0
	first := slices.IndexFunc(v.Gates, func(g Gate) bool { return !g.OK })
	if first < 0 {
		v.Stage = ledger.StagePR
		Advise(v, advice.Say("Every gate holds."))
		return
	}
	v.Stage = v.Gates[first].Stage
	Advise(v, AdviceOn(&v.Gates[first]))
}

// Advise sets what to do next.
func Advise(v *Verdict, next advice.Advice) {
	v.Advice = next
	v.Next = next.String()
}

// AdviceOn says what is wrong with a gate that does not hold, and what to do about it.
func AdviceOn(g *Gate) advice.Advice {
	r := ruleFor(g.ID)
	next := advice.Advice{Steps: r.steps}
	if r.stepsAfterPass != nil && g.Record != nil && passed(g.Record) {
		next.Steps = r.stepsAfterPass
	}
	if doubt := g.OpenDoubt(); doubt != nil && doubt.Next != nil {
		next = *doubt.Next
	}
	next.Problem = string(g.ID) + ": " + g.Detail
	return next
}

// OpenDoubt is the first doubt that has not been waived, or nil.
func (g *Gate) OpenDoubt() *Doubt {
	if i := slices.IndexFunc(g.Doubts, func(d Doubt) bool { return d.Waiver == "" }); i >= 0 {
		return &g.Doubts[i]
	}
	return nil
}

// Standing is OpenDoubt.
//
// Deprecated: use OpenDoubt.
func (g *Gate) Standing() *Doubt { return g.OpenDoubt() }

// Raise sets the doubts about a gate that its record closes. They can only take away.
func Raise(g *Gate, doubts []Doubt) {
	if len(doubts) == 0 || !g.OK {
		return
	}
	g.Doubts = doubts
	doubt := g.OpenDoubt()
	if doubt == nil {
		g.State = Waived
		g.Summary = "waived"
		return
	}
	g.OK = false
	g.State = Doubted
	g.Summary, g.Detail = string(doubt.Code), doubt.Message
}
