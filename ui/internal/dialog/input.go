package dialog

import (
	"cmp"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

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
	runes := []rune(in.model.Value() + " ") // the cursor can be after the last character
	ink := themes.Ink{}
	if in.model.Value() == "" {
		runes = []rune(draw.Cut(placeholder, width-1) + " ")
		ink = theme.Muted
	}
	cursor := in.model.Position() // counted from the start of the line that is being drawn
	for len(runes) > 0 {
		line := runes[:breakAt(runes, width)]
		text := ink.Paint(string(line))
		if focused && cursor >= 0 && cursor < len(line) {
			cursorLine = len(lines)
			text = ink.Paint(string(line[:cursor])) + theme.Inverse.Paint(string(line[cursor])) + ink.Paint(string(line[cursor+1:]))
		}
		lines = append(lines, text)
		runes = runes[len(line):]
		cursor -= len(line)
	}
	return lines, cursorLine
}

// breakAt is how many runes go on the first line. It drops no space, since the cursor can be on any of them.
func breakAt(runes []rune, width int) int {
	var afterSpace, cells int
	for i, r := range runes {
		cells += draw.Width(string(r))
		if cells > width {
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
