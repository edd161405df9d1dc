package pane

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
)

// Finder is search for a pane whose rows are in memory.
type Finder struct{ query string }

// Rows is what a Finder searches.
type Rows struct {
	Count, Current int
	Text           func(index int) string
	GoTo           func(index int) tea.Cmd
}

// Searches reports whether the action is one for a Finder.
func Searches(id action.ID) bool {
	return id == action.Search || id == action.NextMatch || id == action.PreviousMatch
}

// Do asks for the text, or goes to the next or the previous row that has it. The rows are asked for when needed.
func (f *Finder) Do(h *Host, id action.ID, rows func() Rows) tea.Cmd {
	if id == action.Search || f.query == "" {
		h.Prompt("Search", "search", dialog.Text("Text", "", f.query), func(text string) tea.Cmd {
			if text != "" {
				f.query = strings.ToLower(text)
			}
			return f.find(h, rows(), 0, 1)
		})
		return nil
	}
	if id == action.PreviousMatch {
		return f.find(h, rows(), -1, -1)
	}
	return f.find(h, rows(), 1, 1)
}

func (f *Finder) find(h *Host, rows Rows, first, step int) tea.Cmd {
	for n := range rows.Count {
		index := (rows.Current + first + n*step + 2*rows.Count) % rows.Count
		if strings.Contains(strings.ToLower(rows.Text(index)), f.query) {
			return rows.GoTo(index)
		}
	}
	h.Say("Nothing here has “" + f.query + "”.")
	return nil
}
