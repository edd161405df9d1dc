package ui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// A paste that is longer than this is a failure to look at, even while a form is open.
const (
	longestAnswerLines = 3
	longestAnswerBytes = 4095
)

// tmux turns each newline of a paste into a carriage return.
var pastedNewlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// press gives a key to the open dialog, or else turns it into an action.
func (r *root) press(key tea.KeyPressMsg) tea.Cmd {
	r.host.Say("")
	if r.width > 0 && r.tooSmall() {
		return r.pressWhileTooSmall(key)
	}
	if r.host.Asking() {
		return r.host.Answer(key)
	}
	a, found := r.host.Keys.Find(key.String(), r.host.Scopes()...)
	firstReadingPending := !r.loaded && r.problem == nil
	switch {
	case !found && key.Mod == tea.ModAlt:
		// Esc and a key in quick succession arrive as alt and that key, above all through tmux.
		escape := r.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		return tea.Batch(escape, r.press(withoutAlt(key)))
	case !found:
		return nil
	case firstReadingPending && a.ID != action.Quit:
		r.postpone(func() tea.Cmd { return r.handle(key) })
		return nil
	}
	return r.perform(a)
}

func (r *root) focusedScope() action.Scope { return r.host.Scopes()[0] }

// pressWhileTooSmall takes only the keys that leave the cockpit, since nobody can read what another key would agree to.
func (r *root) pressWhileTooSmall(key tea.KeyPressMsg) tea.Cmd {
	a, _ := r.host.Keys.Find(key.String())
	switch {
	case a.ID == action.Suspend:
		return tea.Suspend
	case a.ID == action.Quit && r.review.Unrecorded() == 0:
		return tea.Quit
	}
	return nil
}

func withoutAlt(key tea.KeyPressMsg) tea.KeyPressMsg {
	plain := tea.KeyPressMsg{Code: key.Code}
	if key.Code > ' ' && key.Code <= '~' {
		plain.Text = string(key.Code)
	}
	return plain
}

// paste gives a short text to the open dialog. Anything else is a failure for Frames.
func (r *root) paste(paste tea.PasteMsg) tea.Cmd {
	text := pastedNewlines.Replace(paste.Content)
	answer := strings.TrimSpace(text)
	short := strings.Count(answer, "\n") < longestAnswerLines && len(text) <= longestAnswerBytes
	if r.host.Asking() && short {
		return r.host.Answer(tea.PasteMsg{Content: answer})
	}
	if !r.loaded {
		r.postpone(func() tea.Cmd { return r.paste(paste) })
		return nil
	}
	r.host.DismissUntouched()
	return r.broadcast(pane.Failure(text))
}
