// Package run is the tab that shows the live log, or an earlier one, or red and green side by side.
package run

import (
	"cmp"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/logview"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// side is a run and the view of its log.
type side struct {
	model.RunLog
	log *logview.View
}

// Pane is the Run tab.
type Pane struct {
	host *pane.Host
	size pane.Size
	// sides has the run in view, or red and green.
	sides []*side
	// pinned is set while the user looks at a run that is not the latest.
	pinned bool
	// latest is the newest run that has been shown or passed over.
	latest model.RunLog
	// query is the text last searched for, in every log that the tab shows.
	query string
	// grew is when the log in view last got longer.
	grew time.Time
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

func (p *Pane) runs() []model.RunLog { return p.host.Status.Runs }

// index is the place of the run in view among all, or -1.
func (p *Pane) index() int {
	return slices.IndexFunc(p.runs(), func(run model.RunLog) bool { return same(run, p.sides[0].RunLog) })
}

func same(a, b model.RunLog) bool {
	if a.Path == "" && a.Record != nil && b.Record != nil {
		return a.Record.Log == b.Record.Log
	}
	return a.Path == b.Path
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
		p.layOut()
	case pane.Launched:
		p.pinned = false
	case pane.Refreshed:
		if msg.OtherTask {
			*p = Pane{host: p.host, size: p.size}
		}
		return p.follow()
	case pane.Proved:
		if p.Blocked(action.SideBySide) == "" {
			return p.compare()
		}
	case pane.Shown:
		return p.follow()
	case pane.LogsGrew:
		p.grew = time.Now()
		return p.reread()
	case pane.Log:
		p.host.Show(action.Run)
		return p.pin(p.runOf(msg.Record))
	}
	return nil
}

func (p *Pane) runOf(record *ledger.Record) model.RunLog {
	return model.RunLog{Path: p.host.Drill.LogPath(p.host.Status.Task, record), Name: model.GistOf(record).Title, Cmd: record.Cmd, Record: record}
}

// follow moves to the latest run, unless the user has chosen another.
func (p *Pane) follow() tea.Cmd {
	runs := p.runs()
	if p.host.Tab != action.Run || len(runs) == 0 {
		return nil
	}
	for _, s := range p.sides {
		if i := slices.IndexFunc(runs, func(run model.RunLog) bool { return same(run, s.RunLog) }); i >= 0 {
			s.RunLog = runs[i]
		}
	}
	before := p.latest
	if p.latest = runs[len(runs)-1]; len(p.sides) == 0 || !p.pinned && !same(p.latest, before) {
		return p.open(p.latest)
	}
	return p.reread()
}

func (p *Pane) reread() tea.Cmd {
	if p.host.Tab != action.Run {
		return nil
	}
	return p.onEach((*logview.View).Refresh)
}

func (p *Pane) onEach(do func(*logview.View) tea.Cmd) tea.Cmd {
	var cmds []tea.Cmd
	for _, s := range p.sides {
		cmds = append(cmds, do(s.log))
	}
	return tea.Batch(cmds...)
}

func (p *Pane) open(runs ...model.RunLog) tea.Cmd {
	for len(p.sides) < len(runs) {
		p.sides = append(p.sides, &side{log: logview.New(p.host)})
	}
	p.sides, p.grew = p.sides[:len(runs)], time.Time{}
	p.layOut()
	var cmds []tea.Cmd
	for i, run := range runs {
		p.sides[i].RunLog = run
		p.sides[i].log.Highlight(p.query)
		cmds = append(cmds, p.sides[i].log.Open(run.Path, run.Record == nil))
	}
	return tea.Batch(cmds...)
}

func (p *Pane) pin(run model.RunLog) tea.Cmd {
	cmd := p.open(run)
	p.pinned = p.index() != len(p.runs())-1 || len(p.runs()) == 0
	return cmd
}

func (p *Pane) layOut() {
	for _, s := range p.sides {
		s.log.Resize(pane.Size{Width: p.columnWidth(p.size.Width), Height: max(p.size.Height-headingLines-1, 1)})
	}
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	if len(p.sides) == 0 {
		return nil
	}
	first := p.sides[0]
	switch id {
	case action.ToFrames:
		return pane.Work(p.host, "Reading the failure", first.log.Failure(), func(text []byte) tea.Cmd { return pane.Send(pane.Failure(text)) })
	case action.RunAgain:
		return flow.RunAgain(p.host, first.Record)
	case action.EarlierRun, action.LaterRun:
		step := map[action.ID]int{action.EarlierRun: -1, action.LaterRun: 1}[id]
		to := max(min(p.index()+step, len(p.runs())-1), 0)
		if to == p.index() && len(p.sides) == 1 {
			p.host.Say("There are no more runs that way.")
			return nil
		}
		return p.pin(p.runs()[to])
	case action.ChooseRun:
		p.choose()
	case action.SideBySide:
		if len(p.sides) > 1 {
			return p.pin(p.latest)
		}
		return p.compare()
	case action.NextFailure:
		return first.log.NextFailure()
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.search(id)
	case action.Copy:
		return p.host.Copy(first.log.Text())
	default:
		for _, s := range p.sides {
			s.log.Do(id)
		}
	}
	return nil
}

func (p *Pane) search(id action.ID) tea.Cmd {
	if id != action.Search && p.query != "" {
		return p.onEach(func(log *logview.View) tea.Cmd { return log.Next(id == action.PreviousMatch) })
	}
	p.host.Prompt("Search the log", "search", dialog.Text("Text", "", "a capital makes it exact; empty clears the search"), func(text string) tea.Cmd {
		p.query = text
		return p.onEach(func(log *logview.View) tea.Cmd {
			log.Highlight(text)
			return log.Next(false)
		})
	})
	return nil
}

func (p *Pane) compare() tea.Cmd {
	red, green := p.host.Status.Gate(model.GateRed).Record, p.host.Status.Gate(model.GateGreen).Record
	p.pinned = false
	return tea.Batch(p.open(p.runOf(red), p.runOf(green)), p.sides[0].log.RevealFailure())
}

func (p *Pane) choose() {
	var items []dialog.Item
	for _, run := range slices.Backward(p.runs()) {
		result := "running"
		if run.Job == nil {
			result = draw.Dotted(resultOf(run), phrase.Ago(time.Since(run.Ended())))
		}
		items = append(items, dialog.Item{Label: draw.Fit(run.Name, 9) + run.Cmd, Detail: result, Pick: func() tea.Cmd { return p.pin(run) }})
	}
	p.host.Ask(dialog.NewPicker("Runs", items))
}

// resultOf is how a run that is not in progress ended.
func resultOf(run model.RunLog) string {
	switch {
	case run.Record == nil && run.Cmd != "":
		return "ended"
	case run.Record == nil:
		return "no record yet"
	}
	return cmp.Or(model.GistOf(run.Record).Result, run.Record.Outcome)
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	status := p.host.Status
	if len(status.Runs) == 0 && (len(p.sides) == 0 || id == action.EarlierRun || id == action.LaterRun) {
		return "nothing has run yet"
	}
	switch id {
	case action.SideBySide:
		return flow.When(status.Gate(model.GateRed).Record == nil || status.Gate(model.GateGreen).Record == nil, "it takes a red run and a green run")
	case action.RunAgain:
		repeatable := len(p.sides) > 0 && p.sides[0].Record != nil && (model.GateOf(p.sides[0].Record) != "" || p.sides[0].Record.Kind == ledger.KindEdge)
		return cmp.Or(flow.WhileRunning(p.host), flow.When(!repeatable, "this is no recorded test, linter or edge case"))
	case action.Edit:
		return "a log is evidence, and an edit would void it"
	}
	return ""
}
