// Package dialog has what the cockpit lays over its panes: forms, pickers and text to read. A dialog takes every key
// while it is open; esc closes it and changes nothing.
package dialog

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Dialog is one overlay.
type Dialog interface {
	// Update takes a key or a paste. When it returns an answer the dialog is closed, and then the answer is called.
	Update(msg tea.Msg) (answer func() tea.Cmd)
	// View draws the dialog with lines of that width, in at most that height, borders included.
	View(theme *themes.Theme, width, height int) draw.Box
}

// dismissed is the answer of a dialog that was closed without a choice.
func dismissed() tea.Cmd { return nil }

func keyOf(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}

// hint is a key and what it does.
type hint struct{ key, does string }

func caption(theme *themes.Theme, hints ...hint) string {
	var parts []string
	for _, h := range hints {
		parts = append(parts, theme.Accent.Paint(h.key)+" "+h.does)
	}
	return strings.Join(parts, "   ")
}
