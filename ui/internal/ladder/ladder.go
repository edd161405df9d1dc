// Package ladder is the column that is always in view: the gates, why the selected one stands as it does and what Enter
// will do about it, then the change's files and the latest events. In a narrow window it is a strip of the gates alone.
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

	files   draw.List[model.ChangedFile]
	commits []model.OutlinedCommit
	events  []model.Event
	// outlined is what the files and the commits were read for.
	outlined outlineKey
	loading  pane.Latest
	// filesRow is the row that the first file was drawn on, and 0 while no file is in view.
	filesRow int
}

// New returns the ladder.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

func (p *Pane) selected() model.Gate {
	gate, _ := p.gates.Selected()
	return gate
}

// Step is what Enter will do on the selected gate.
func (p *Pane) Step() flow.Step { return flow.Next(p.host, p.selected()) }

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Advance:
		p.userMoved = false
		p.host.SelectFiles(false)
		return p.Step().Do()
	case action.Waive:
		return flow.Waive(p.host, p.selected())
	case action.OpenDiff, action.SwitchSide, action.Edit:
		return p.doOnFile(id)
	case action.Left:
		p.move(-1)
	case action.Right:
		p.move(1)
	default:
		p.move(id.Step(p.gates.Len()))
	}
	return p.announceFile()
}

// move takes the cursor through the gates and then the files, as one list. A jump to the end stops at the last gate first.
func (p *Pane) move(by int) {
	switch {
	case p.host.OnFiles:
		isAtTop := p.files.Cursor() == 0
		p.files.Move(by)
		if by < 0 && isAtTop {
			p.host.SelectFiles(false)
			p.gates.Select(p.gates.Len() + by)
			p.userMoved = true
		}
	case p.gates.Move(by):
		p.userMoved = true
	case by > 0 && p.filesRow > 0:
		p.host.SelectFiles(true)
		p.files.Select(by - 1)
	}
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	switch id {
	case action.OpenDiff, action.SwitchSide, action.Edit:
		return p.blockedOnFile(id)
	case action.Waive:
		gate := p.selected()
		doubt := gate.OpenDoubt()
		if doubt == nil {
			return "the selected gate has no doubt"
		}
		return flow.When(!doubt.Code.Waivable(), string(doubt.Code)+" cannot be waived")
	}
	return ""
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Refreshed:
		p.refresh(msg.OtherTask)
		p.events = p.host.Status.LatestEvents()
		return p.loadOutline()
	case pane.SkipGate:
		if !p.selected().Required {
			p.selectNextOpen()
		}
	case pane.Launched:
		p.host.SelectFiles(false) // what the run finds will show on the gates
	case pane.Clicked:
		p.click(msg.Row)
		return p.announceFile()
	}
	return nil
}

// click takes a row of the column. The strip is not drawn as a list, so there the row is the index of a gate.
func (p *Pane) click(row int) {
	switch {
	case row >= 0 && row < p.gates.Len():
		p.host.SelectFiles(false)
		p.gates.Select(row)
		p.userMoved = true
	case p.filesRow > 0 && p.files.Click(row-p.filesRow):
		p.host.SelectFiles(true)
	}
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
		p.host.SelectFiles(false)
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
