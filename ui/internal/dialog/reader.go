package dialog

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// pastTheEnd is more lines than any text has.
const pastTheEnd = 1 << 20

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
	switch keyOf(msg) {
	case "esc", "ctrl+c", "enter", "q", "?":
		return dismissed
	case "j", "down":
		r.scroll.Move(1)
	case "k", "up":
		r.scroll.Move(-1)
	case "space", "pgdown", "ctrl+d":
		r.scroll.Move(r.page)
	case "pgup", "ctrl+u":
		r.scroll.Move(-r.page)
	case "g":
		r.scroll.Top = 0
	case "G":
		r.scroll.Top = pastTheEnd
	}
	return nil
}

// View implements Dialog.
func (r *Reader) View(theme *themes.Theme, width, height int) draw.Box {
	r.page = max(height-4, 1)
	lines, position := r.scroll.Window(r.Lines(theme, width), height-2)
	hints := []hint{{"enter", "close"}}
	if position != "" {
		hints = append(hints, hint{"j k", "scroll"})
	}
	ink := theme.Accent
	if r.Alarming {
		ink = theme.Bad
	}
	section := draw.Section{Title: theme.Strong.Paint(termtext.Line(r.Title)), Aside: theme.Muted.Paint(position), Lines: lines}
	return draw.Box{Ink: ink, Sections: []draw.Section{section}, Caption: caption(theme, hints...)}
}
