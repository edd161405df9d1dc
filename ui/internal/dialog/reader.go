package dialog

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Reader shows text that may need scrolling.
type Reader struct {
	Title string
	Lines func(theme *themes.Theme, width int) []string
	// Alarming draws it as a failure.
	Alarming bool

	scroll draw.Scroll
	page   int
}

// Message returns a Reader of plain text.
func Message(title, text string) *Reader {
	return &Reader{Title: title, Lines: func(_ *themes.Theme, width int) []string { return draw.Prose(text, width) }}
}

// Update implements Dialog.
func (r *Reader) Update(msg tea.Msg) func() tea.Cmd {
	key := keyOf(msg)
	if isEscape(key) || key == "enter" || key == "q" || key == "?" {
		return dismissed
	}
	r.scroll.Move(map[string]int{
		"j": 1, "down": 1, "k": -1, "up": -1, "space": r.page, "pgdown": r.page, "ctrl+d": r.page, "pgup": -r.page, "ctrl+u": -r.page,
		"g": -r.scroll.Top, "G": 1 << 20,
	}[key])
	return nil
}

// View implements Dialog.
func (r *Reader) View(theme *themes.Theme, width, height int) draw.Box {
	r.page = max(height-4, 1)
	lines, position := r.scroll.Window(r.Lines(theme, width), height-2)
	hints, ink := []string{"enter", "close"}, theme.Accent
	if position != "" {
		hints = append(hints, "j k", "scroll")
	}
	if r.Alarming {
		ink = theme.Bad
	}
	section := draw.Section{Title: theme.Strong.Paint(termtext.Line(r.Title)), Aside: theme.Muted.Paint(position), Lines: lines}
	return draw.Box{Ink: ink, Sections: []draw.Section{section}, Caption: caption(theme, hints...)}
}
