// Package run is the tab that shows a run: its live log while it goes on, and afterwards its tests.
//
// choose.go decides which run is in view. tests.go has the actions on its tests, and log.go those on its log.
package run

import (
	"cmp"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/bisection"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/logview"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/testtree"
)

// Pane is the Run tab.
type Pane struct {
	host *pane.Host
	size pane.Size

	// current is the run in view, and latest the newest that the tab knows of.
	current, latest model.RunLog
	// onEarlierRun is set while the user looks at a run that is not the latest. A new run then does not replace it.
	onEarlierRun bool
	// wantsLog is set while the user has asked for the log in place of the tests.
	wantsLog bool

	tests        *testtree.View
	loadingTests pane.Latest
	// reruns are those of single tests of the current run.
	reruns []model.Tryout

	// bisection, if set, is shown in the place of the run. lastBisection is the id of the latest one's job.
	bisection     *bisection.View
	lastBisection string

	// columns has one log, or red's and green's. It is empty until there is a run.
	columns []*column
	// typedAhead are the actions that came while the first run's tests were being read.
	typedAhead []action.ID
	// query is the text last searched for. It holds for every log that the tab shows.
	query string
	// lastOutput is when the log in view last got longer.
	lastOutput time.Time
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, tests: testtree.New(host)} }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
		p.resizeLogs()
	case pane.Launched:
		p.returnToLatest()
		return p.followBisection(model.Job(msg))
	case pane.TryoutStarted:
		p.returnToLatest()
	case pane.Refreshed:
		if msg.OtherTask && !p.isOnTryout() {
			p.loadingTests.Cancel()
			*p = Pane{host: p.host, size: p.size, tests: testtree.New(p.host)}
		}
		return tea.Batch(p.followBisection(p.host.Status.Running...), p.followLatest(), p.reloadSource())
	case pane.Shown, pane.Tried:
		return p.followLatest()
	case pane.LogsGrew:
		p.lastOutput = time.Now()
		if p.host.Tab == action.Run {
			return p.onEachLog((*logview.View).Refresh)
		}
	case pane.Log:
		p.host.Show(action.Run)
		p.bisection = nil
		return p.showChosen(p.runOf(msg.Record))
	case pane.Clicked:
		if p.showsBisection() {
			p.bisection.Click(msg.Row, p.size)
		} else if p.showsTests() {
			return p.tests.Click(p.split(p.size).ListRow(msg))
		}
	}
	return nil
}

func (p *Pane) returnToLatest() {
	p.onEarlierRun = false
	p.wantsLog = false
	if p.bisection != nil && !p.bisection.IsRunning() {
		p.bisection = nil
	}
}

// isOnTryout reports whether the run in view is a tryout that the cockpit still has, as it does when a task is started.
func (p *Pane) isOnTryout() bool { return p.current.Tryout != nil && p.indexOf(p.current) >= 0 }

func (p *Pane) reloadSource() tea.Cmd {
	if code, isKnown := p.tests.Source(); isKnown && p.host.Tab == action.Run {
		return code.Reload()
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	if p.showsBisection() {
		return p.bisection.Do(id)
	}
	if len(p.columns) == 0 {
		p.typedAhead = append(p.typedAhead, id)
		return nil
	}
	switch id {
	case action.EarlierRun:
		return p.showNeighbour(-1)
	case action.LaterRun:
		return p.showNeighbour(1)
	case action.ChooseRun:
		p.askWhichRun()
		return nil
	case action.SideBySide:
		return p.toggleRedAndGreen()
	case action.RawLog:
		return p.toggleLog()
	}
	if p.showsTests() {
		return p.doOnTests(id)
	}
	return p.doOnLog(id)
}

// catchUp carries out what was typed ahead, once there is a run in view.
func (p *Pane) catchUp() tea.Cmd {
	var cmds []tea.Cmd
	for _, id := range p.typedAhead {
		if p.host.Tab == action.Run && p.Blocked(id) == "" && !p.host.Asking() {
			cmds = append(cmds, p.Do(id))
		}
	}
	p.typedAhead = nil
	return tea.Batch(cmds...)
}

// runAgain repeats the whole run in the way that it was made.
func (p *Pane) runAgain() tea.Cmd {
	run := p.columns[0].run
	if run.Tryout != nil {
		return flow.Try(p.host, run.Tryout.Again())
	}
	if run.Record.Kind == ledger.KindNote {
		return pane.Send(pane.Request(action.RunSuite))
	}
	return flow.RunAgain(p.host, run.Record)
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	if p.showsBisection() {
		return p.blockedInBisection(id)
	}
	status := &p.host.Status
	// A record's artifact can be in view although nothing has run.
	needsARun := len(p.columns) == 0 || id == action.EarlierRun || id == action.LaterRun
	if needsARun && len(status.Runs)+len(p.host.Tryouts.Runs) == 0 {
		return "nothing has run yet"
	}
	if len(p.columns) == 0 {
		return "" // catchUp asks again
	}
	switch id {
	case action.SideBySide:
		hasBoth := status.Gate(model.GateRed).Record != nil && status.Gate(model.GateGreen).Record != nil
		return flow.When(!hasBoth, "it takes a red run and a green run")
	case action.RunAgain:
		if p.showsTests() && p.tests.Selected() != nil && !p.tests.IsOnBuildError() {
			return ""
		}
		return cmp.Or(flow.WhileRunning(p.host), flow.When(!p.canRepeat(), "this is not a test, a linter or an edge case that has run"))
	case action.Suspects, action.Bisect:
		return p.blockedOnFailingTest()
	case action.RawLog:
		return p.whyNoTestList()
	case action.RerunFailed, action.Pin, action.Debug:
		return p.blockedOnTests(id)
	case action.Edit:
		_, isKnown := p.tests.Source()
		return flow.When(p.showsTests() && !isKnown, "the selection has no known file")
	}
	return ""
}

func (p *Pane) canRepeat() bool {
	if len(p.columns) == 0 {
		return false
	}
	run := p.columns[0].run
	if run.Record == nil {
		return run.Tryout != nil
	}
	isOfSuite := run.Record.Kind == ledger.KindNote && run.Record.Exit != nil && !run.IsAside
	return isOfSuite || model.GateOf(run.Record) != "" || run.Record.Kind == ledger.KindEdge
}
