package blast

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// offeredSymbols is the most that the picker lists. Typing on is quicker than scrolling further.
const offeredSymbols = 100

// symbolPicker asks for a symbol. It opens at once with the symbols from last time, and reads them again meanwhile.
type symbolPicker struct {
	host *pane.Host
	// index is nil until the symbols have been read once.
	index   *model.SymbolIndex
	reading pane.Latest
}

func (s *symbolPicker) ask(then func(target string) tea.Cmd) tea.Cmd {
	find := func(query string) []dialog.Item { return s.items(strings.TrimSpace(query), then) }
	picker := dialog.NewLivePicker("Go to a symbol", "some letters of a name, or file:line", find)
	s.host.Ask(picker)
	read := func(ctx context.Context, d *model.Drill) (model.SymbolIndex, error) { return d.Symbols(ctx) }
	return pane.Replace(s.host, &s.reading, read, func(index model.SymbolIndex, _ error) tea.Cmd {
		isFirst := s.index == nil
		s.index = &index // after an error it is empty, and looking up what was typed shows that error
		if isFirst {
			picker.Refresh() // later ones wait for the next key, so that no row moves under the user's choice
		}
		return nil
	})
}

// items ends with the query itself, which also finds a name in a language that cannot be parsed.
func (s *symbolPicker) items(query string, then func(target string) tea.Cmd) (items []dialog.Item) {
	asTyped := dialog.Item{Label: "Look up “" + query + "”", Pick: func() tea.Cmd { return then(query) }}
	if s.index == nil {
		asTyped.Detail = "still reading the symbols"
	} else {
		for _, symbol := range s.index.Find(query, offeredSymbols) {
			item := dialog.Item{Label: symbol.Name, Pick: func() tea.Cmd { return then(symbol.Target) }}
			if symbol.Kind != "" {
				item.Detail = draw.Dotted(string(symbol.Kind), symbol.Place.String())
			}
			items = append(items, item)
		}
	}
	switch {
	case query != "":
		items = append(items, asTyped)
	case s.index == nil:
		items = append(items, dialog.Item{Label: "Reading the symbols", Blocked: "type a name or file:line"})
	}
	return items
}
