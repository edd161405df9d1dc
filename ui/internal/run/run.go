// Package run is the tab that shows the live log, or an earlier one, or red and green side by side.
package run

import (
	"cmp"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/logview"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// column is a run and the view of its log.
type column struct {
	run model.RunLog
	log *logview.View
}

// Pane is the Run tab.
type Pane struct {
	host *pane.Host
	size pane.Size
	// columns has the run in view, or red and green. It is empty until there is a run.
	columns []*column
	// onEarlierRun is set while the user looks at a run that is not the latest. A new run then does not replace it.
	onEarlierRun bool
	// latest is the newest run that the tab knows of.
	latest model.RunLog
	// query is the text last searched for. It holds for every log that the tab shows.
	query string
	// lastOutput is when the log in view last got longer.
	lastOutput time.Time
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
		p.resizeLogs()
	case pane.Launched:
		p.onEarlierRun = false
	case pane.Refreshed:
		if msg.OtherTask {
			*p = Pane{host: p.host, size: p.size}
		}
		return p.followLatest()
	case pane.Shown:
		return p.followLatest()
	case pane.LogsGrew:
		p.lastOutput = time.Now()
		if p.host.Tab == action.Run {
			return p.onEachLog((*logview.View).Refresh)
		}
	case pane.Log:
		p.host.Show(action.Run)
		return p.showChosen(p.runOf(msg.Record))
	}
	return nil
}

func (p *Pane) onEachLog(do func(*logview.View) tea.Cmd) tea.Cmd {
	var cmds []tea.Cmd
	for _, c := range p.columns {
		cmds = append(cmds, do(c.log))
	}
	return tea.Batch(cmds...)
}

func (p *Pane) resizeLogs() {
	size := pane.Size{Width: p.columnWidth(p.size.Width), Height: max(logHeight(p.size), 1)}
	for _, c := range p.columns {
		c.log.Resize(size)
	}
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	if len(p.columns) == 0 {
		return nil
	}
	first := p.columns[0]
	switch id {
	case action.ToFrames:
		return pane.Work(p.host, "Reading the failure", first.log.Failure(), func(text []byte) tea.Cmd { return pane.Send(pane.Failure(text)) })
	case action.RunAgain:
		return flow.RunAgain(p.host, first.run.Record)
	case action.EarlierRun:
		return p.showNeighbour(-1)
	case action.LaterRun:
		return p.showNeighbour(1)
	case action.ChooseRun:
		p.askWhichRun()
	case action.SideBySide:
		if len(p.columns) > 1 {
			return p.showChosen(p.latest)
		}
		return p.showRedAndGreen()
	case action.NextFailure:
		return first.log.NextFailure()
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.search(id)
	case action.Copy:
		return p.host.Copy(first.log.Text())
	default:
		for _, c := range p.columns {
			c.log.Do(id)
		}
	}
	return nil
}

func (p *Pane) search(id action.ID) tea.Cmd {
	if id != action.Search && p.query != "" {
		return p.onEachLog(func(log *logview.View) tea.Cmd { return log.Next(id == action.PreviousMatch) })
	}
	field := dialog.Text("Text", "", "a capital makes it exact; empty clears the search")
	p.host.Prompt("Search the log", "search", field, func(text string) tea.Cmd {
		p.query = text
		return p.onEachLog(func(log *logview.View) tea.Cmd {
			log.Highlight(text)
			return log.Next(false)
		})
	})
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	status := &p.host.Status
	// A record's artifact can be in view although nothing has run.
	needsARun := len(p.columns) == 0 || id == action.EarlierRun || id == action.LaterRun
	if len(status.Runs) == 0 && needsARun {
		return "nothing has run yet"
	}
	switch id {
	case action.SideBySide:
		hasBoth := status.Gate(model.GateRed).Record != nil && status.Gate(model.GateGreen).Record != nil
		return flow.When(!hasBoth, "it takes a red run and a green run")
	case action.RunAgain:
		return cmp.Or(flow.WhileRunning(p.host), flow.When(!p.canRepeat(), "this is not a recorded test, linter or edge case"))
	case action.Edit:
		return "a log is evidence, and an edit would make it invalid"
	}
	return ""
}

func (p *Pane) canRepeat() bool {
	if len(p.columns) == 0 {
		return false
	}
	record := p.columns[0].run.Record
	return record != nil && (model.GateOf(record) != "" || record.Kind == ledger.KindEdge)
}
