package run

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/bisection"
)

// showsBisection reports whether a bisection is in the place of the run.
func (p *Pane) showsBisection() bool { return p.bisection != nil && !p.bisection.HasFailed() }

// followBisection turns to a bisection that has begun, whoever started it, and away from one that a later job follows.
func (p *Pane) followBisection(running ...model.Job) tea.Cmd {
	for _, job := range running {
		switch {
		case job.Bisecting != nil && job.ID != p.lastBisection:
			p.lastBisection = job.ID
			p.bisection = bisection.New(p.host, job)
		case job.Bisecting == nil && p.bisection != nil && !p.bisection.IsRunning():
			p.bisection = nil
		}
	}
	if p.bisection == nil {
		return nil
	}
	return p.bisection.Refresh()
}

// Back implements pane.WithBack.
func (p *Pane) Back() bool {
	if !p.showsBisection() || p.bisection.IsRunning() {
		return false
	}
	p.bisection = nil
	return true
}

// blockedInBisection lets only the motions through.
func (p *Pane) blockedInBisection(id action.ID) string {
	switch {
	case p.host.Keys.Get(id).Scope == action.Motion:
		return p.bisection.Blocked(id)
	case p.bisection.IsRunning():
		return "a bisection is in progress; " + p.host.Key(action.Cancel) + " cancels it"
	}
	return "a bisection is in view; " + p.host.Key(action.Back) + " goes back to the tests"
}
