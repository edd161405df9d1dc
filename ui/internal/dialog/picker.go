package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const pickerRows = 14

// Item is one thing to pick.
type Item struct {
	Label  string
	Detail string
	// Blocked says why it cannot be picked now.
	Blocked string
	Pick    func() tea.Cmd
}

// Picker is a list that narrows as one types.
type Picker struct {
	title    string
	items    []Item
	matching []Item
	query    input
	list     draw.List
}

// NewPicker returns a picker of the items.
func NewPicker(title string, items []Item) *Picker {
	return &Picker{title: title, items: items, matching: items, query: newInput("")}
}

// Update implements Dialog.
func (p *Picker) Update(msg tea.Msg) func() tea.Cmd {
	key := keyOf(msg)
	steps := map[string]int{"down": 1, "ctrl+n": 1, "tab": 1, "up": -1, "ctrl+p": -1, "shift+tab": -1, "pgdown": pickerRows, "pgup": -pickerRows}
	switch {
	case isEscape(key):
		return dismissed
	case key == "enter":
		if len(p.matching) > 0 && p.matching[p.list.Cursor].Blocked == "" {
			return p.matching[p.list.Cursor].Pick
		}
	case steps[key] != 0:
		p.list.Move(steps[key], len(p.matching))
	default:
		p.query.update(msg)
		p.filter()
	}
	return nil
}

// filter keeps the items that hold every typed word, those that start with the text first.
func (p *Picker) filter() {
	query := strings.ToLower(p.query.text())
	var starting, others []Item
	for _, item := range p.items {
		text := strings.ToLower(item.Label + " " + item.Detail)
		switch {
		case slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) }):
		case strings.HasPrefix(text, query):
			starting = append(starting, item)
		default:
			others = append(others, item)
		}
	}
	p.matching, p.list = slices.Concat(starting, others), draw.List{}
}

// View implements Dialog.
func (p *Picker) View(theme *themes.Theme, width, height int) draw.Box {
	query, _ := p.query.lines(theme, width-2, true, "type to filter")
	room := min(height-4, pickerRows, max(len(p.items), 1))
	rows := p.list.Render(draw.Look{Theme: theme, Width: width, Focused: true}, len(p.matching), room, func(i int) string {
		label, detail := termtext.Line(p.matching[i].Label), p.matching[i].Detail
		if p.matching[i].Blocked != "" {
			label, detail = theme.Muted.Paint(label), p.matching[i].Blocked
		}
		detail = draw.Cut(termtext.Line(detail), max(width/2, width-draw.Width(label)-4))
		return draw.Spread(label, theme.Muted.Paint(detail), width-2)
	})
	if len(p.matching) == 0 {
		rows = []string{theme.Muted.Paint("  Nothing matches.")}
	}
	hints := caption(theme, "enter", "choose", "↑↓", "move", "esc", "cancel")
	if len(p.matching) > 0 && p.matching[p.list.Cursor].Blocked != "" {
		hints = theme.Warn.Paint("Not now: " + termtext.Line(p.matching[p.list.Cursor].Blocked))
	}
	return draw.Box{Ink: theme.Accent, Caption: hints, Sections: []draw.Section{
		{Title: theme.Strong.Paint(termtext.Line(p.title)), Lines: []string{theme.Accent.Paint("> ") + query[len(query)-1]}},
		{Aside: theme.Muted.Paint(p.list.Position(len(p.matching))), Lines: draw.Fill(rows, room)},
	}}
}
