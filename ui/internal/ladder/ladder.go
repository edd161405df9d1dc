// Package ladder is the pane that is always in view: the eight gates, why the selected one stands as it does, and what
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
	host *pane.Host
	list draw.List
	// before is how the gates stood at the last refresh.
	before []model.Gate
	// steered is set once the user has moved the cursor off the gate that needs work.
	steered bool
}

// New returns the ladder.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

func (p *Pane) gates() []model.Gate { return p.host.Status.Gates }

func (p *Pane) selected() model.Gate { return p.gates()[p.list.Cursor] }

// Step is what Enter will do.
func (p *Pane) Step() flow.Step { return flow.Next(p.host, p.selected()) }

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Advance:
		p.steered = false
		return p.Step().Do()
	case action.Waive:
		return flow.Waive(p.host, p.selected())
	case action.Left:
		id = action.Up
	case action.Right:
		id = action.Down
	}
	if p.list.Move(id.Step(len(p.gates())), len(p.gates())) {
		p.steered = true
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	gate := p.selected()
	switch doubt := gate.Standing(); {
	case id != action.Waive:
		return ""
	case doubt == nil:
		return "the selected gate has no doubt"
	case !doubt.Code.Waivable():
		return string(doubt.Code) + " cannot be waived"
	}
	return ""
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Refreshed:
		p.follow(msg.OtherTask)
	case pane.SkipGate:
		if !p.selected().Required {
			p.advance()
		}
	case pane.Clicked:
		p.steered = p.list.Pick(msg.Row, len(p.gates())) || p.steered
	}
	return nil
}

// follow keeps the cursor on the work. It leaves alone a user who is looking at something else.
func (p *Pane) follow(otherTask bool) {
	gates, before := p.gates(), p.before
	p.before = gates
	same := func(a, b model.Gate) bool { return a.OK == b.OK && (a.Record == nil) == (b.Record == nil) }
	switch {
	case otherTask:
		p.steered = false
		p.toPending()
	case p.steered || slices.EqualFunc(gates, before, same):
	case !p.selected().Required && p.selected().OK && !before[p.list.Cursor].OK:
		p.advance()
	default:
		p.toPending()
	}
}

func (p *Pane) toPending() {
	p.list.Cursor = len(p.gates()) - 1
	if pending := p.host.Status.Pending(); pending != nil {
		p.list.Cursor = slices.IndexFunc(p.gates(), func(gate model.Gate) bool { return gate.ID == pending.ID })
	}
}

// advance goes to the next gate that does not hold, and not back to one that was skipped.
func (p *Pane) advance() {
	later := p.gates()[p.list.Cursor+1:]
	if next := slices.IndexFunc(later, func(gate model.Gate) bool { return !gate.OK }); next >= 0 {
		p.list.Cursor += 1 + next
	} else {
		p.toPending()
	}
}
