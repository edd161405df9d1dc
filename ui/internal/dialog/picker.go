package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

const (
	pickerRows = 14
	// pickerFrame is the lines that are not rows: two borders, the query and a rule.
	pickerFrame = 4
)

// Item is one thing to pick.
type Item struct {
	Label  string
	Detail string
	// Blocked says why it cannot be picked now.
	Blocked string
	Pick    func() tea.Cmd
}

// Picker is a list that narrows as the user types.
type Picker struct {
	title string
	items []Item
	// find, if set, gives the items for a query. Otherwise the items are filtered.
	find     func(query string) []Item
	hint     string
	query    input
	matching draw.List[Item]
}

// NewPicker returns a picker of the items.
func NewPicker(title string, items []Item) *Picker {
	p := &Picker{title: title, items: items, hint: "type to filter", query: newInput("")}
	p.matching.SetRows(items)
	return p
}

// NewLivePicker returns a picker that asks for its items after each key. The hint is shown until the user types.
func NewLivePicker(title, hint string, find func(query string) []Item) *Picker {
	p := &Picker{title: title, find: find, hint: hint, query: newInput("")}
	p.Refresh()
	return p
}

// Refresh finds the items for the query again, and selects the first.
func (p *Picker) Refresh() {
	if p.find != nil {
		p.matching.SetRows(p.find(p.query.text()))
	} else {
		p.matching.SetRows(p.filtered())
	}
	p.matching.SelectAtTop(0)
}

// Update implements Dialog.
func (p *Picker) Update(msg tea.Msg) func() tea.Cmd {
	switch keyOf(msg) {
	case "esc", "ctrl+c":
		return dismissed
	case "enter":
		if item, ok := p.matching.Selected(); ok && item.Blocked == "" {
			return item.Pick
		}
	case "down", "ctrl+n", "tab":
		p.matching.Move(1)
	case "up", "ctrl+p", "shift+tab":
		p.matching.Move(-1)
	case "pgdown":
		p.matching.Move(pickerRows)
	case "pgup":
		p.matching.Move(-pickerRows)
	default:
		p.query.update(msg)
		p.Refresh()
	}
	return nil
}

// filtered is the items that have every typed word. Those that start with the typed text come first.
func (p *Picker) filtered() []Item {
	typed := strings.ToLower(p.query.text())
	query := NewQuery(typed)
	var starting, others []Item
	for _, item := range p.items {
		text := strings.ToLower(item.Label + " " + item.Detail)
		if strings.HasPrefix(text, typed) {
			starting = append(starting, item)
		} else if query.Matches(text) {
			others = append(others, item)
		}
	}
	return slices.Concat(starting, others)
}

// View implements Dialog.
func (p *Picker) View(theme *themes.Theme, width, height int) draw.Box {
	look := draw.Look{Theme: theme, Width: width, Height: min(height-pickerFrame, pickerRows), Focused: true}
	if p.find == nil {
		look.Height = min(look.Height, max(len(p.items), 1))
	}
	rows := p.matching.View(look, func(item Item) string { return item.line(theme, width) })
	selected, ok := p.matching.Selected()
	if !ok {
		rows = []string{theme.Muted.Paint("  Nothing matches.")}
	}
	hints := caption(theme, hint{"enter", "choose"}, hint{"↑↓", "move"}, hint{"esc", "cancel"})
	if selected.Blocked != "" {
		hints = theme.Warn.Paint("Not now: " + termtext.Line(selected.Blocked))
	}
	query, _ := p.query.lines(theme, width-2, true, p.hint)
	return draw.Box{Ink: theme.Accent, Caption: hints, Sections: []draw.Section{
		{Title: theme.Strong.Paint(termtext.Line(p.title)), Lines: []string{theme.Accent.Paint("> ") + query[len(query)-1]}},
		{Aside: theme.Muted.Paint(p.matching.Position()), Lines: draw.Fill(rows, look.Height)},
	}}
}

func (item Item) line(theme *themes.Theme, width int) string {
	label := termtext.Line(item.Label)
	detail := item.Detail
	if item.Blocked != "" {
		label = theme.Muted.Paint(label)
		detail = item.Blocked
	}
	detail = draw.Cut(termtext.Line(detail), max(width/2, width-draw.Width(label)-4))
	return draw.Spread(label, theme.Muted.Paint(detail), width-draw.PointerWidth)
}
