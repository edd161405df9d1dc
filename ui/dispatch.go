package ui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// ladderMotions go to the ladder while it has the focus. So does Edit on a file. The other motions always go to the tab.
var ladderMotions = []action.ID{action.Up, action.Down, action.Left, action.Right, action.Top, action.Bottom}

// owner is the pane, or the source in it, that carries an action out. It is nil if the root or package flow does.
func (r *root) owner(a action.Action) pane.Actor {
	switch {
	case a.ID == action.GoToSymbol, a.ID == action.SearchCode:
		return r.paneOf(action.Blast)
	case a.Scope == action.Source:
		return r.host.ActorIn(r.tabInView(), a)
	case !a.Scope.Global():
		return r.paneOf(a.Scope)
	case a.Scope != action.Motion:
		return nil
	case !r.host.TabFocused && (slices.Contains(ladderMotions, a.ID) || r.host.OnFiles && a.ID == action.Edit):
		return r.ladder
	}
	return r.host.ActorIn(r.tabInView(), a)
}

// blocked says why an action is unavailable now, or returns "".
func (r *root) blocked(id action.ID) string {
	a := r.host.Keys.Get(id)
	switch {
	case a.Scope == action.General:
		return ""
	case id == action.SwitchTask && r.host.Drill != nil:
		return ""
	case id == action.Edit && r.corruptLine() != nil:
		return ""
	case r.problem != nil || !r.loaded:
		return "the drill cannot be read"
	case a.Writes && r.host.Drill.ReadOnly():
		return "this cockpit is read-only"
	}
	if owner := r.owner(a); owner != nil {
		return owner.Blocked(id)
	}
	return flow.Blocked(r.host, id)
}

// corruptLine is the ledger's line that stops the cockpit, if that is the problem and the user may edit it.
func (r *root) corruptLine() *ledger.CorruptError {
	if r.host.Drill == nil || r.host.Drill.ReadOnly() {
		return nil
	}
	corrupt, _ := errors.AsType[*ledger.CorruptError](r.problem)
	return corrupt
}

// request performs an action that was asked for by name. It may belong to a tab that is not in view.
func (r *root) request(id action.ID) tea.Cmd {
	a := r.host.Keys.Get(id)
	switch {
	case a.Scope == action.Source && pane.SourceOf(r.tabInView()) != nil:
		r.host.FocusSource()
	case !a.Scope.Global() && a.Scope != action.Ladder && a.Scope != action.Files && a.Scope != action.Source:
		r.host.Peek(a.Scope)
	}
	announced := r.announceLayout()
	return tea.Batch(announced, r.perform(a))
}

func (r *root) perform(a action.Action) tea.Cmd {
	if reason := r.blocked(a.ID); reason != "" {
		r.host.Say(pane.Sentence(reason))
		return nil
	}
	if corrupt := r.corruptLine(); corrupt != nil && a.ID == action.Edit {
		return r.host.Edit(corrupt.File, corrupt.Line)
	}
	if takesAStep(a) && (r.host.Busy() || r.feed.Behind()) {
		r.holdBack(a)
		return nil
	}
	if a.Scope == action.General {
		return r.performGeneral(a.ID)
	}
	if owner := r.owner(a); owner != nil {
		return owner.Do(a.ID)
	}
	return flow.Do(r.host, a.ID)
}

// takesAStep reports whether an action depends on the result of the one before it.
func takesAStep(a action.Action) bool {
	return a.ID == action.Advance || a.Writes && a.ID != action.Cancel
}

// holdBack keeps a key that is pressed twice from doing its step twice. While the first step is at work the key is
// dropped. While only the new status is missing, the key waits for it.
func (r *root) holdBack(a action.Action) {
	if r.host.Busy() {
		if _, elapsed := r.host.Progress(); elapsed >= busyTick {
			r.host.Say("Busy; try again afterwards.")
		}
		return
	}
	r.postpone(func() tea.Cmd {
		if r.host.Asking() {
			return nil
		}
		return r.perform(a)
	})
}

func (r *root) performGeneral(id action.ID) tea.Cmd {
	for _, t := range r.tabs {
		if t.show == id {
			r.host.Show(t.scope)
		}
	}
	switch id {
	case action.Focus:
		r.host.FocusNext(r.tabInView())
	case action.FocusPrevious:
		r.host.FocusPrevious(r.tabInView())
	case action.Back:
		return r.back()
	case action.Zoom:
		r.host.TabFocused = true
		r.zoomed = !r.zoomed
	case action.Palette:
		r.host.Ask(r.palette())
	case action.Help:
		r.host.Ask(r.help())
	case action.Theme:
		r.host.Ask(r.themePicker())
	case action.Refresh:
		return tea.Batch(tea.ClearScreen, r.apply(r.feed.Changed()))
	case action.Suspend:
		return tea.Suspend
	case action.Quit:
		return r.quit()
	}
	return nil
}

func (r *root) back() tea.Cmd {
	switch {
	case r.host.Busy():
		r.host.Interrupt()
	case r.zoomed && !r.host.SourceFocused:
		r.zoomed = false
	default:
		return r.host.Back(r.tabInView())
	}
	return nil
}

func (r *root) quit() tea.Cmd {
	if r.review.Unrecorded() == 0 {
		return tea.Quit
	}
	r.host.Ask(&dialog.Form{
		Title:  "Quit without recording your review?",
		Text:   phrase.Count(r.review.Unrecorded(), "blocker") + " that you marked would be lost.",
		Verb:   "quit",
		Submit: func() tea.Cmd { return tea.Quit },
	})
	return nil
}
