package ui

import (
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// A paste of more lines than this is a failure to look at, even while a form is open.
const longestAnswer = 3

func (r *root) press(key tea.KeyPressMsg) tea.Cmd {
	r.host.Say("")
	if r.width > 0 && r.tooSmall() {
		return r.pressUnseen(key)
	}
	if r.host.Dialog() != nil {
		return r.host.Answer(key)
	}
	scopes := []action.Scope{action.Ladder, r.host.Tab}
	if r.host.TabFocused {
		scopes = scopes[1:]
	}
	found, ok := r.host.Keys.Find(key.String(), scopes...)
	switch {
	case !ok && key.Mod == tea.ModAlt:
		// Esc and a key in quick succession arrive as one, above all through tmux.
		escape := r.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		return tea.Batch(escape, r.press(tea.KeyPressMsg{Code: key.Code, Text: textOf(key)}))
	case !ok:
		return nil
	case !r.feed.loaded && r.feed.problem == nil && found.ID != action.Quit:
		r.feed.waiting = append(r.feed.waiting, func() tea.Cmd { return r.handle(key) })
		return nil
	}
	return r.perform(found)
}

// pressUnseen takes only the ways out, since nobody can read what another key would agree to.
func (r *root) pressUnseen(key tea.KeyPressMsg) tea.Cmd {
	if found, _ := r.host.Keys.Find(key.String()); found.ID == action.Suspend || found.ID == action.Quit && r.review.Unrecorded() == 0 {
		return r.general(found.ID)
	}
	return nil
}

func textOf(key tea.KeyPressMsg) string {
	if key.Code > ' ' && key.Code < 0x7f {
		return string(key.Code)
	}
	return ""
}

func (r *root) paste(paste tea.PasteMsg) tea.Cmd {
	// tmux turns each newline of a paste into a carriage return.
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(paste.Content)
	if r.host.Dialog() != nil && strings.Count(strings.TrimSpace(text), "\n") < longestAnswer && len(text) < 4096 {
		return r.host.Answer(tea.PasteMsg{Content: strings.TrimSpace(text)})
	}
	if !r.feed.loaded {
		r.feed.waiting = append(r.feed.waiting, func() tea.Cmd { return r.paste(paste) })
		return nil
	}
	r.host.DismissUntouched()
	return r.broadcast(pane.Signal(text))
}

// owner is the pane that carries an action out; nil for the root's own and the flows'.
func (r *root) owner(a action.Action) pane.Pane {
	ladderMoves := []action.ID{action.Up, action.Down, action.Left, action.Right, action.Top, action.Bottom}
	switch {
	case a.ID == action.GoToSymbol, a.ID == action.SearchCode:
		return r.tabOf(action.Blast)
	case !a.Scope.Global():
		return r.tabOf(a.Scope)
	case a.Scope != action.Motion:
		return nil
	case !r.host.TabFocused && slices.Contains(ladderMoves, a.ID):
		return r.ladder
	}
	return r.tabOf(r.host.Tab)
}

func (r *root) blocked(id action.ID) string {
	a := r.host.Keys.Get(id)
	switch owner := r.owner(a); {
	case a.Scope == action.General, id == action.SwitchTask && r.host.Drill != nil:
		return ""
	case id == action.Edit && r.corruptLine() != nil:
		return ""
	case r.feed.problem != nil || !r.feed.loaded:
		return "the drill cannot be read"
	case a.Writes && r.host.Drill.ReadOnly():
		return "this cockpit is read-only"
	case owner != nil:
		return owner.Blocked(id)
	}
	return flow.Blocked(r.host, id)
}

// corruptLine is the ledger's line that stops the cockpit, if that is the problem and the user may mend it.
func (r *root) corruptLine() *ledger.CorruptError {
	if corrupt, ok := errors.AsType[*ledger.CorruptError](r.feed.problem); ok && r.host.Drill != nil && !r.host.Drill.ReadOnly() {
		return corrupt
	}
	return nil
}

// request is for an action that was asked for by name, and so may belong to a tab that is not in view.
func (r *root) request(id action.ID) tea.Cmd {
	a := r.host.Keys.Get(id)
	if !a.Scope.Global() && a.Scope != action.Ladder {
		r.host.Peek(a.Scope)
	}
	shown := r.settle()
	return tea.Batch(shown, r.perform(a))
}

func (r *root) perform(a action.Action) tea.Cmd {
	if reason := r.blocked(a.ID); reason != "" {
		r.host.Say(pane.Sentence(reason))
		return nil
	}
	if corrupt := r.corruptLine(); corrupt != nil && a.ID == action.Edit {
		return r.host.Edit(corrupt.File, corrupt.Line)
	}
	// A step that is pressed twice must not happen twice.
	if busy, elapsed := r.host.Busy(); (a.ID == action.Advance || a.Writes && a.ID != action.Cancel) && (busy != "" || r.feed.behind) {
		if busy == "" {
			r.feed.waiting = append(r.feed.waiting, func() tea.Cmd { return r.performUnlessAsking(a) })
		} else if elapsed >= busyTick {
			r.host.Say("Busy; try again afterwards.")
		}
		return nil
	}
	if a.Scope == action.General {
		return r.general(a.ID)
	}
	if owner := r.owner(a); owner != nil {
		return owner.Do(a.ID)
	}
	return flow.Do(r.host, a.ID)
}

func (r *root) performUnlessAsking(a action.Action) tea.Cmd {
	if r.host.Dialog() != nil {
		return nil
	}
	return r.perform(a)
}

func (r *root) general(id action.ID) tea.Cmd {
	for _, t := range r.tabs {
		if t.show == id {
			r.host.Show(t.scope)
		}
	}
	switch id {
	case action.Focus:
		r.host.TabFocused, r.zoomed = !r.host.TabFocused, false
	case action.Back:
		if !r.host.Interrupt() {
			r.host.TabFocused, r.zoomed = r.zoomed, false
		}
	case action.Zoom:
		r.host.TabFocused, r.zoomed = true, !r.zoomed
	case action.Palette:
		r.host.Ask(r.palette())
	case action.Help:
		r.host.Ask(r.help())
	case action.Theme:
		r.host.Ask(r.themePicker())
	case action.Refresh:
		return tea.Batch(tea.ClearScreen, r.refresh())
	case action.Suspend:
		return tea.Suspend
	case action.Quit:
		return r.quit()
	}
	return nil
}

func (r *root) quit() tea.Cmd {
	if r.review.Unrecorded() == 0 {
		return tea.Quit
	}
	r.host.Ask(&dialog.Form{
		Title: "Quit without recording your review?", Verb: "quit", Submit: func() tea.Cmd { return tea.Quit },
		Text: phrase.Count(r.review.Unrecorded(), "blocker") + " that you marked would be lost.",
	})
	return nil
}
