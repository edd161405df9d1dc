package run

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/logview"
)

// runs are the task's runs, the oldest first.
func (p *Pane) runs() []model.RunLog { return p.host.Status.Runs }

// indexOf is the position of a run among the task's, or -1.
func (p *Pane) indexOf(run model.RunLog) int {
	return slices.IndexFunc(p.runs(), func(other model.RunLog) bool { return sameRun(other, run) })
}

func sameRun(a, b model.RunLog) bool {
	if a.Path == "" && a.Record != nil && b.Record != nil {
		return a.Record.Log == b.Record.Log
	}
	return a.Path == b.Path
}

func (p *Pane) runOf(record *ledger.Record) model.RunLog {
	return model.RunLog{
		Path:   p.host.Drill.LogPath(p.host.Status.Task, record),
		Name:   model.GistOf(record).Title,
		Cmd:    record.Cmd,
		Record: record,
	}
}

// show gives each run a column.
func (p *Pane) show(runs ...model.RunLog) tea.Cmd {
	for len(p.columns) < len(runs) {
		p.columns = append(p.columns, &column{log: logview.New(p.host)})
	}
	p.columns = p.columns[:len(runs)]
	p.lastOutput = time.Time{}
	p.resizeLogs()
	var cmds []tea.Cmd
	for i, run := range runs {
		c := p.columns[i]
		c.run = run
		c.log.Highlight(p.query)
		inProgress := run.Record == nil
		cmds = append(cmds, c.log.Open(run.Path, inProgress))
	}
	return tea.Batch(cmds...)
}

// followLatest moves to a new run, unless the user has chosen an earlier one.
func (p *Pane) followLatest() tea.Cmd {
	runs := p.runs()
	if p.host.Tab != action.Run || len(runs) == 0 {
		return nil
	}
	// A run in view may have ended, and got its record.
	for _, c := range p.columns {
		if i := p.indexOf(c.run); i >= 0 {
			c.run = runs[i]
		}
	}
	latest := runs[len(runs)-1]
	isNew := !sameRun(latest, p.latest)
	p.latest = latest
	if len(p.columns) == 0 || isNew && !p.onEarlierRun {
		return p.show(latest)
	}
	return p.onEachLog((*logview.View).Refresh)
}

func (p *Pane) showChosen(run model.RunLog) tea.Cmd {
	index := p.indexOf(run)
	p.onEarlierRun = index < 0 || index < len(p.runs())-1
	return p.show(run)
}

func (p *Pane) showNeighbour(direction int) tea.Cmd {
	current := p.indexOf(p.columns[0].run)
	next := max(min(current+direction, len(p.runs())-1), 0)
	if len(p.runs()) == 0 || next == current && len(p.columns) == 1 {
		p.host.Say("There are no more runs that way.")
		return nil
	}
	return p.showChosen(p.runs()[next])
}

func (p *Pane) showRedAndGreen() tea.Cmd {
	red := p.runOf(p.host.Status.Gate(model.GateRed).Record)
	green := p.runOf(p.host.Status.Gate(model.GateGreen).Record)
	p.onEarlierRun = false
	opened := p.show(red, green)
	return tea.Batch(opened, p.columns[0].log.RevealFailure())
}

func (p *Pane) askWhichRun() {
	const nameWidth = 9
	var items []dialog.Item
	for _, run := range slices.Backward(p.runs()) {
		result := "running"
		if run.Job == nil {
			result = draw.Dotted(resultOf(run), phrase.Ago(time.Since(run.Ended())))
		}
		items = append(items, dialog.Item{
			Label:  draw.Fit(run.Name, nameWidth) + run.Cmd,
			Detail: result,
			Pick:   func() tea.Cmd { return p.showChosen(run) },
		})
	}
	p.host.Ask(dialog.NewPicker("Runs", items))
}
