// Package pane is what the cockpit's panes have in common: the interface that the root routes to, the host that they
// call back, and the messages that pass between them.
package pane

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Pane is all that the root knows about a pane.
type Pane interface {
	// Do carries out what the user asked for.
	Do(id action.ID) tea.Cmd
	// Blocked says why an action is unavailable now, or returns "".
	Blocked(id action.ID) string
	// Update takes what happened elsewhere.
	Update(msg tea.Msg) tea.Cmd
	// View does no I/O. Each section after the first costs a line for its rule.
	View(size Size, focused bool) []draw.Section
}

// Size is the room inside a pane's box.
type Size struct{ Width, Height int }

// Messages from the root.
type (
	// Resized tells the tabs their new size.
	Resized Size
	// Shown tells a tab that it has come into view.
	Shown struct{}
	// Refreshed says that the host has a new status.
	Refreshed struct{ OtherTask bool }
	// LogsGrew says that a log was written to.
	LogsGrew struct{}
	// Clicked is a click on a row of the pane.
	Clicked struct{ Row int }
)

// Messages that any pane may send.
type (
	// Request asks for an action as if its key had been pressed.
	Request action.ID
	// Failure is a panic, a stack trace or test output for Frames to show.
	Failure []byte
	// Symbol is a name or file:line for Blast to show; "" is the branch's diff. With Record it offers to record that.
	Symbol struct {
		Target string
		Record bool
	}
	// Launched is a job that this cockpit started.
	Launched model.Job
	// Log is a record whose log or artifact Run should show.
	Log struct{ Record *ledger.Record }
	// LedgerLine is a record for Ledger to show.
	LedgerLine int
	// Recorded says that the user has just written to the ledger.
	Recorded struct{}
	// UseTask switches the cockpit to a task; "" is the active one. Then, if set, follows once it has been read.
	UseTask struct {
		ID   string
		Then func() tea.Cmd
	}
	// Proved says that a proof has recorded both its runs.
	Proved struct{}
	// SkipGate moves the ladder on without recording anything.
	SkipGate struct{}
)

// Send returns the command that delivers a message.
func Send(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// Empty is the view of a pane with nothing to show: what fills it, and the actions that do.
func (h *Host) Empty(size Size, headline, text string, ids ...action.ID) []draw.Section {
	width := min(size.Width-2, 72)
	lines := append([]string{"", h.Theme.Strong.Paint(headline), ""}, draw.Wrap(h.Theme.Muted, text, width)...)
	if lines = append(lines, ""); len(ids) > 0 && len(lines)+len(ids) > size.Height {
		lines = lines[1:2] // the keys matter more than the explanation
	}
	for _, id := range ids {
		a := h.Keys.Get(id)
		lines = append(lines, h.Theme.Accent.Paint(draw.Fit(h.Key(id), 3))+" "+a.Title)
	}
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return []draw.Section{{Lines: lines}}
}

// DetailPosition says where a detail is scrolled to and which keys scroll it. It is "" if the position is.
func (h *Host) DetailPosition(position string) string {
	if position == "" {
		return ""
	}
	return h.Theme.Muted.Paint(draw.Dotted(h.Key(action.DetailDown)+" "+h.Key(action.DetailUp)+" scroll", position))
}

// EdgeLines shows an edge case and whether it has been checked.
func (h *Host) EdgeLines(edge model.EdgeCase, width int) []string {
	mark, text := h.Theme.Muted.Paint(themes.Open), edge.Text
	switch edge.State {
	case model.EdgeChecked:
		mark = h.Theme.Good.Paint(themes.Held)
	case model.EdgeFailed:
		mark, text = h.Theme.Bad.Paint(themes.Failed), text+" (its check failed)"
	case model.EdgeStale:
		mark, text = h.Theme.Warn.Paint(themes.Doubted), text+" (checked on other code)"
	}
	return draw.Hang(mark+" ", themes.Ink{}, text, width)
}

// LintLines shows a linter's findings.
func (h *Host) LintLines(issues []model.LintIssue, width int) []string {
	var lines []string
	for _, issue := range issues {
		ink := h.Theme.Muted
		switch issue.Level {
		case model.LintBlocker:
			ink = h.Theme.Bad
		case model.LintWarn:
			ink = h.Theme.Warn
		}
		lines = append(lines, draw.Hang(ink.Paint(string(issue.Level))+" ", themes.Ink{}, issue.Message, width)...)
	}
	return lines
}
