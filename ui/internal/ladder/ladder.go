// Package ladder is the pane that is always in view: the eight gates, why the selected one holds or does not, and what
// Enter will do about it.
package ladder

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Pane is the ladder.
type Pane struct {
	host  *pane.Host
	gates draw.List[model.Gate]
	// userMoved is set while the cursor is where the user put it. Otherwise it follows the gate that needs work.
	userMoved bool
}

// New returns the ladder.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

func (p *Pane) selected() model.Gate {
	gate, _ := p.gates.Selected()
	return gate
}

// Step is what Enter will do.
func (p *Pane) Step() flow.Step { return flow.Next(p.host, p.selected()) }

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Advance:
		p.userMoved = false
		return p.Step().Do()
	case action.Waive:
		return flow.Waive(p.host, p.selected())
	case action.Left:
		id = action.Up
	case action.Right:
		id = action.Down
	}
	if p.gates.Move(id.Step(p.gates.Len())) {
		p.userMoved = true
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	if id != action.Waive {
		return ""
	}
	gate := p.selected()
	doubt := gate.OpenDoubt()
	if doubt == nil {
		return "the selected gate has no doubt"
	}
	return flow.When(!doubt.Code.Waivable(), string(doubt.Code)+" cannot be waived")
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Refreshed:
		p.refresh(msg.OtherTask)
	case pane.SkipGate:
		if !p.selected().Required {
			p.selectNextOpen()
		}
	case pane.Clicked:
		// The strip is not drawn as a list, so the row is the index of a gate in both layouts.
		if msg.Row >= 0 && msg.Row < p.gates.Len() {
			p.gates.Select(msg.Row)
			p.userMoved = true
		}
	}
	return nil
}

// refresh takes the new gates and moves the cursor to the work, unless the user is looking at something else.
func (p *Pane) refresh(otherTask bool) {
	rungs := p.host.Status.Rungs()
	unchanged := slices.EqualFunc(p.gates.Rows(), rungs, sameProgress)
	heldBefore := p.selected().OK
	p.gates.SetRows(rungs)
	optionalGateDone := !p.selected().Required && p.selected().OK && !heldBefore
	switch {
	case otherTask:
		p.userMoved = false
		p.selectPending()
	case p.userMoved || unchanged:
		// The cursor stays.
	case optionalGateDone:
		p.selectNextOpen()
	default:
		p.selectPending()
	}
}

func sameProgress(a, b model.Gate) bool {
	return a.OK == b.OK && (a.Record == nil) == (b.Record == nil)
}

// selectPending goes to the gate that needs work, or else to the last.
func (p *Pane) selectPending() {
	pending := p.host.Status.Pending()
	if pending == nil {
		p.gates.Select(p.gates.Len() - 1)
		return
	}
	p.gates.Select(slices.IndexFunc(p.gates.Rows(), func(gate model.Gate) bool { return gate.ID == pending.ID }))
}

// selectNextOpen goes to the next gate that does not hold, and not back to one that was skipped.
func (p *Pane) selectNextOpen() {
	for i, gate := range p.gates.Rows() {
		if i > p.gates.Cursor() && !gate.OK && gate.ID != model.SuiteRung {
			p.gates.Select(i)
			return
		}
	}
	p.selectPending()
}
