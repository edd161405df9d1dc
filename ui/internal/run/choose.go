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
	"github.com/drill-tui/drill-tui/ui/internal/testtree"
)

// briefRun is how long the last result stays in view while a save's run goes on. A quick run then does not flash its log.
const briefRun = time.Second

// runs are the task's runs and this cockpit's tryouts: the oldest first, and those in progress last.
func (p *Pane) runs() []model.RunLog {
	runs := slices.Concat(logsOf(p.host.Tryouts.Runs), p.host.Status.Runs)
	ended := slices.DeleteFunc(slices.Clone(runs), model.RunLog.IsRunning)
	slices.SortStableFunc(ended, func(a, b model.RunLog) int { return a.Ended().Compare(b.Ended()) })
	return append(ended, slices.DeleteFunc(runs, func(run model.RunLog) bool { return !run.IsRunning() })...)
}

func logsOf(tryouts []model.Tryout) (logs []model.RunLog) {
	for _, tryout := range tryouts {
		logs = append(logs, model.RunLog{Path: tryout.Log, Name: "try", Cmd: tryout.Cmd, Tryout: &tryout})
	}
	return logs
}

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
	run := p.host.Drill.RunLogOf(p.host.Status.Task, record)
	if i := p.indexOf(run); i >= 0 {
		return p.runs()[i]
	}
	return run
}

// show turns to a run. The log stays in view until the run has ended and its tests have been read.
func (p *Pane) show(run model.RunLog) tea.Cmd {
	p.current = run
	p.reruns = nil
	if run.IsRunning() {
		p.loadingTests.Cancel()
		return tea.Batch(p.openLogs(run), p.catchUp())
	}
	return p.loadTests(func(content testtree.Content) tea.Cmd {
		shown := p.tests.Show(content)
		if len(p.columns) == 1 && sameRun(p.columns[0].run, run) { // the user may have scrolled in the live log
			p.columns[0].run = run
			return tea.Batch(shown, p.columns[0].log.Refresh())
		}
		return tea.Batch(shown, p.openLogs(run), p.catchUp())
	})
}

// followLatest moves to a new run, unless the user has chosen an earlier one.
func (p *Pane) followLatest() tea.Cmd {
	runs := slices.DeleteFunc(p.runs(), func(run model.RunLog) bool { return run.IsAside || isProbe(run) })
	if len(runs) == 0 { // such as after a search for suspects, whose first run is that of the failing test
		runs = slices.DeleteFunc(p.runs(), isProbe)
		runs = runs[:min(len(runs), 1)]
	}
	if p.host.Tab != action.Run || len(runs) == 0 {
		return nil
	}
	latest := runs[len(runs)-1]
	if p.showsTests() && isYoungWatchRun(latest) {
		return nil
	}
	isNew := !sameRun(latest, p.latest)
	p.latest = latest
	if isNew && !p.onEarlierRun {
		return p.show(latest)
	}
	if i := p.indexOf(p.current); i >= 0 && hasMovedOn(p.current, p.runs()[i]) {
		return p.show(p.runs()[i])
	}
	return p.onEachLog((*logview.View).Refresh)
}

// isProbe reports whether a run is part of a bisection in progress, which has a view of its own.
func isProbe(run model.RunLog) bool { return run.Job != nil && run.Job.Bisecting != nil }

func isYoungWatchRun(run model.RunLog) bool {
	tryout := run.Tryout
	return tryout != nil && tryout.IsRunning() && len(tryout.Saved) > 0 && time.Since(tryout.StartedAt) < briefRun
}

// hasMovedOn reports whether a run has ended, or got its record, since it was last seen.
func hasMovedOn(before, now model.RunLog) bool {
	return before.IsRunning() != now.IsRunning() || (before.Record == nil) != (now.Record == nil)
}

func (p *Pane) showChosen(run model.RunLog) tea.Cmd {
	p.onEarlierRun = !sameRun(run, p.latest)
	return p.show(run)
}

func (p *Pane) showNeighbour(direction int) tea.Cmd {
	current := p.indexOf(p.current)
	next := max(min(current+direction, len(p.runs())-1), 0)
	if len(p.runs()) == 0 || next == current {
		p.host.Say("There are no more runs that way.")
		return nil
	}
	return p.showChosen(p.runs()[next])
}

// toggleRedAndGreen puts the logs of red and green side by side, or goes back to the run that was in view.
func (p *Pane) toggleRedAndGreen() tea.Cmd {
	if isSideBySide := len(p.columns) == 2 && !p.showsTests(); isSideBySide {
		p.wantsLog = false
		return p.openLogs(p.current)
	}
	p.wantsLog = true
	red := p.runOf(p.host.Status.Gate(model.GateRed).Record)
	green := p.runOf(p.host.Status.Gate(model.GateGreen).Record)
	opened := p.openLogs(red, green)
	return tea.Batch(opened, p.columns[0].log.RevealFailure())
}

func (p *Pane) askWhichRun() {
	const nameWidth = 14
	var items []dialog.Item
	for _, run := range slices.Backward(p.runs()) {
		result := "running"
		if !run.IsRunning() {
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
