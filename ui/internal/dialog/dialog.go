// Package dialog has what the cockpit lays over its panes: forms, pickers and text to read. A dialog takes every key
// while it is open; esc closes it and changes nothing.
package dialog

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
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

func dismissed() tea.Cmd { return nil }

func keyOf(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}

func isEscape(key string) bool { return key == "esc" || key == "ctrl+c" }

// caption lists keys and their meanings, given in pairs.
func caption(theme *themes.Theme, pairs ...string) string {
	var hints []string
	for pair := range slices.Chunk(pairs, 2) {
		hints = append(hints, theme.Accent.Paint(pair[0])+" "+pair[1])
	}
	return strings.Join(hints, "   ")
}

// input edits one line of text. It wraps instead of scrolling, so that all of a command is seen before it runs.
type input struct{ model textinput.Model }

func newInput(text string) input {
	model := textinput.New()
	model.SetVirtualCursor(false)
	model.KeyMap.Paste.SetEnabled(false)
	model.Focus()
	in := input{model}
	in.set(text)
	return in
}

func (in *input) set(text string) {
	in.model.SetValue(strings.ReplaceAll(termtext.Plain(text), "\n", themes.Newline))
	in.model.CursorEnd()
}

func (in *input) text() string { return strings.ReplaceAll(in.model.Value(), themes.Newline, "\n") }

func (in *input) update(msg tea.Msg) { in.model, _ = in.model.Update(msg) }

// lines returns the wrapped text, and which line the cursor is on.
func (in *input) lines(theme *themes.Theme, width int, focused bool, placeholder string) (lines []string, cursorLine int) {
	runes, ink, at := []rune(in.model.Value()+" "), themes.Ink{}, in.model.Position()
	if len(runes) == 1 {
		runes, ink = []rune(draw.Cut(placeholder, width-1)+" "), theme.Muted
	}
	for len(runes) > 0 {
		line := runes[:breakAt(runes, width)]
		if runes = runes[len(line):]; focused && at >= 0 && at < len(line) {
			cursorLine = len(lines)
			lines = append(lines, ink.Paint(string(line[:at]))+theme.Inverse.Paint(string(line[at]))+ink.Paint(string(line[at+1:])))
		} else {
			lines = append(lines, ink.Paint(string(line)))
		}
		at -= len(line)
	}
	return lines, cursorLine
}

// breakAt is how many runes go on the first line. Unlike a wrap for reading it drops no space, so the cursor can be on each.
func breakAt(runes []rune, width int) int {
	afterSpace, cells := 0, 0
	for i, r := range runes {
		if cells += draw.Width(string(r)); cells > width {
			return cmp.Or(afterSpace, max(i, 1))
		}
		if string(r) == themes.Newline {
			return i + 1
		}
		if r == ' ' {
			afterSpace = i + 1
		}
	}
	return len(runes)
}
