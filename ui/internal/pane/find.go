package pane

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
)

// Finder is the search of a pane whose rows are in memory. It ignores case.
type Finder struct{ query string }

// Searchable is a pane's rows, as a Finder sees them.
type Searchable struct {
	Count, Current int
	Text           func(index int) string
	GoTo           func(index int) tea.Cmd
}

// Query is what was last searched for, in lower case.
func (f *Finder) Query() string { return f.query }

// Do carries out Search, NextMatch or PreviousMatch. It calls rows only when it searches, since the rows may change
// while the user types.
func (f *Finder) Do(h *Host, id action.ID, rows func() Searchable) tea.Cmd {
	const forwards, backwards = 1, -1
	switch {
	case id == action.Search || f.query == "":
		h.Prompt("Search", "search", dialog.Text("Text", "", f.query), func(text string) tea.Cmd {
			if text != "" {
				f.query = strings.ToLower(text)
			}
			return f.find(h, rows(), 0, forwards)
		})
		return nil
	case id == action.PreviousMatch:
		return f.find(h, rows(), 1, backwards)
	}
	return f.find(h, rows(), 1, forwards)
}

// find starts skip rows from the current one, and goes round the end.
func (f *Finder) find(h *Host, rows Searchable, skip, direction int) tea.Cmd {
	for distance := skip; distance < skip+rows.Count; distance++ {
		index := (rows.Current + direction*distance + rows.Count) % rows.Count
		if strings.Contains(strings.ToLower(rows.Text(index)), f.query) {
			return rows.GoTo(index)
		}
	}
	h.Say("Nothing here has “" + f.query + "”.")
	return nil
}
