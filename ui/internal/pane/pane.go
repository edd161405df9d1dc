// Package pane is what the cockpit's panes have in common: the interface that the root routes to, the host that they
// call back, and the messages that pass between them.
package pane

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Actor carries out actions. A Pane is one, and so is a Source.
type Actor interface {
	// Do carries out what the user asked for. The root calls it only if Blocked has no objection.
	Do(id action.ID) tea.Cmd
	// Blocked says why an action is unavailable now, or returns "".
	Blocked(id action.ID) string
}

// Pane is what every pane offers the root.
type Pane interface {
	Actor
	// Update takes what happened elsewhere.
	Update(msg tea.Msg) tea.Cmd
	// View does no I/O, and returns at least one section. Each section after the first takes one more line, for its rule.
	View(size Size, focused bool) []draw.Section
}

// Size is the room inside a pane's box.
type Size struct{ Width, Height int }
