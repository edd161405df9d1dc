package pane

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
)

// Host is the cockpit as a pane sees it. It is used only on the event loop: background work gets what it needs as
// arguments. Panes change it through its methods.
type Host struct {
	// Context ends with the cockpit.
	Context context.Context
	Drill   *model.Drill
	Status  model.Status
	Theme   *themes.Theme
	Keys    action.Table
	// TrueColour says that the terminal can show a faint background colour. Others round it to a strong one.
	TrueColour bool
	// Guide, if set, adds the demo's steps to the ladder.
	Guide *guide.Guide
	// NextBug is a pasted failure that has no open task yet, or nil. Package flow sets it.
	NextBug *graph.Trace
	// HandOver, if set, runs a program in the place of tea.ExecProcess, which needs a terminal.
	HandOver func(*exec.Cmd, tea.ExecCallback) tea.Cmd
	// Blocked says why any action is unavailable now, or returns "".
	Blocked func(action.ID) string

	// WatchTests waits for the outside world, so tests replace it.
	WatchTests func(*model.Drill, context.Context, model.TryRequest, func(model.Tryout)) error
	Tryouts    Tryouts

	// Tab is the tab in view; TabFocused says that it, and not the ladder, has the focus.
	Tab        action.Scope
	TabFocused bool
	// OnFiles says that the ladder's cursor is on one of the change's files, below the gates.
	OnFiles bool
	// SourceFocused says that, within the tab, its source has the focus.
	SourceFocused bool

	drills  []*openDrill
	awaited []*awaited
	streams sync.WaitGroup
	dialogs []dialog.Dialog
	notice  string
}

// Show brings a tab into view and gives it the focus.
func (h *Host) Show(tab action.Scope) {
	h.Tab = tab
	h.TabFocused = true
	h.SourceFocused = false
}

// Peek brings a tab into view and leaves the focus where it is.
func (h *Host) Peek(tab action.Scope) {
	h.SourceFocused = h.SourceFocused && tab == h.Tab
	h.Tab = tab
}

// FocusLadder gives the focus back to the ladder.
func (h *Host) FocusLadder() {
	h.TabFocused = false
	h.SourceFocused = false
}

// SelectFiles says whether the ladder's cursor is on a file, where the keys of the Files scope work.
func (h *Host) SelectFiles(selected bool) { h.OnFiles = selected }

// Key is an action's key, for a hint. One that has none is reached through the palette.
func (h *Host) Key(id action.ID) string {
	return cmp.Or(h.Keys.Get(id).Key(), h.Keys.Get(action.Palette).Key())
}

// Say shows a notice until the next key.
func (h *Host) Say(text string) { h.notice = termtext.Line(text) }

// Recorded says what was recorded, and returns to the ladder, which shows what that changed.
func (h *Host) Recorded(text string) tea.Cmd {
	h.Say(text)
	h.FocusLadder()
	return Send(UserWrote{})
}

// Notice is what was last said.
func (h *Host) Notice() string { return h.notice }

// Fail shows an error, which names the next step, until it is dismissed.
func (h *Host) Fail(err error) {
	message := dialog.Message("That did not work", h.Explain(err))
	message.Alarming = true
	h.Ask(message)
}

// Sentence gives an error's text a capital and a full stop. A path at its start stays as it is.
func Sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	isPlainWord := first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == ""
	if isPlainWord {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}

// Ask opens a dialog. If one is open it waits its turn, so that nobody's typing lands in the wrong one.
func (h *Host) Ask(d dialog.Dialog) { h.dialogs = append(h.dialogs, d) }

// Asking reports whether a dialog is open.
func (h *Host) Asking() bool { return len(h.dialogs) > 0 }

// Refuse brings a form back with the reason.
func (h *Host) Refuse(form *dialog.Form, problem string) tea.Cmd {
	form.Problem = problem
	h.Ask(form)
	return nil
}

// Dialog is the open dialog, or nil.
func (h *Host) Dialog() dialog.Dialog {
	if len(h.dialogs) == 0 {
		return nil
	}
	return h.dialogs[0]
}

// Answer gives a key or a paste to the open dialog.
func (h *Host) Answer(msg tea.Msg) tea.Cmd {
	answer := h.dialogs[0].Update(msg)
	if answer == nil {
		return nil
	}
	h.dialogs = slices.Delete(h.dialogs, 0, 1)
	return answer()
}

// Prompt asks for one line of text.
func (h *Host) Prompt(title, verb string, field *dialog.Field, then func(text string) tea.Cmd) {
	h.Ask(&dialog.Form{Title: title, Verb: verb, Fields: []*dialog.Field{field}, Submit: func() tea.Cmd { return then(field.Value()) }})
}

// DismissUntouched closes a dialog in which nothing has been typed, to make way for a pasted failure.
func (h *Host) DismissUntouched() {
	if form, isForm := h.Dialog().(*dialog.Form); isForm && form.Touched() {
		return
	}
	if h.Asking() {
		h.dialogs = slices.Delete(h.dialogs, 0, 1)
	}
}
