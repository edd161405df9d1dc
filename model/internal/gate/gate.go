// Package gate judges the eight gates from a ledger alone, by the dsh-drill plugin's rules. It does no I/O.
package gate

import (
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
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

// Gate is one gate's standing.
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

// Verdict is the standing of a whole drill.
type Verdict struct {
	Task     string       `json:"task"`
	Ready    bool         `json:"ready"`
	Stage    ledger.Stage `json:"stage"`
	Missing  []ID         `json:"missing"`
	Next     string       `json:"next"`
	Warnings []string     `json:"warnings"`
	Gates    []Gate       `json:"gates"`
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
		if passedBy := underway && !g.Required && g.ID != PR; !g.OK && !passedBy {
			return &v.Gates[i]
		}
	}
	return nil
}

// Conclude derives Ready, Missing and Stage from the gates, and makes Next say what the first open one needs.
func Conclude(v *Verdict) {
	v.Missing, v.Stage, v.Next = []ID{}, ledger.StagePR, "Every gate holds."
	for _, g := range slices.Backward(v.Gates) {
		if g.OK {
			continue
		}
		v.Stage, v.Next = g.Stage, Step(&g)
		if g.Required {
			v.Missing = slices.Insert(v.Missing, 0, g.ID)
		}
	}
	v.Ready = len(v.Missing) == 0
}

// Step says what is wrong with a gate that does not hold, and what to do about it.
func Step(g *Gate) string {
	step := ruleFor(g.ID).step
	if doubt := g.Standing(); doubt != nil {
		step = doubt.Fix
	}
	return string(g.ID) + ": " + g.Detail + " " + step
}

// Standing is the first doubt that has not been waived, or nil.
func (g *Gate) Standing() *Doubt {
	if i := slices.IndexFunc(g.Doubts, func(d Doubt) bool { return d.Waiver == "" }); i >= 0 {
		return &g.Doubts[i]
	}
	return nil
}

// Raise sets the doubts about a gate that its record closes. They can only take away.
func Raise(g *Gate, doubts []Doubt) {
	if len(doubts) == 0 || !g.OK {
		return
	}
	g.Doubts, g.State = doubts, Waived
	if doubt := g.Standing(); doubt != nil {
		g.OK, g.State, g.Summary, g.Detail = false, Doubted, string(doubt.Code), doubt.Message
	} else {
		g.Summary = "waived"
	}
}
