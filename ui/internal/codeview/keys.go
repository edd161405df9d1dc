package codeview

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// sidewaysStep is how many columns Left and Right scroll.
const sidewaysStep = 16

// Do implements pane.Source.
func (v *View) Do(id action.ID) tea.Cmd {
	here := v.Cursor()
	switch id {
	case action.BlastLine:
		return pane.Send(pane.Symbol{Target: here.String()})
	case action.Edit:
		return v.host.Edit(here.Path, here.Line)
	case action.Copy:
		return v.host.Copy(here.String())
	case action.Search, action.NextMatch, action.PreviousMatch:
		return v.finder.Do(v.host, id, v.searchable)
	case action.Left:
		v.column = max(v.column-sidewaysStep, 0)
	case action.Right:
		v.column = min(v.column+sidewaysStep, longestLine)
	case action.DetailUp, action.DetailDown:
		v.Scroll(id.DetailStep())
	default:
		return v.moveTo(v.cursorIndex() + id.Step(v.height))
	}
	return nil
}

// Blocked implements pane.Source.
func (v *View) Blocked(id action.ID) string {
	switch {
	case !v.isLoaded():
		return "there is no source to walk here"
	case id == action.Edit && v.place.Path == "":
		return "this file is not on this machine"
	case id == action.BlastLine && !v.place.inRepository():
		return "this file is not in the repository"
	}
	return ""
}

// Click implements pane.Source.
func (v *View) Click(row int) tea.Cmd { return v.moveTo(v.top + row) }

// Scroll implements pane.Source. The cursor stays in view while the source has the focus.
func (v *View) Scroll(by int) {
	v.top = max(v.top+by, 0)
	if v.host.SourceFocused {
		v.cursor = max(v.cursorIndex()+by, 0)
	}
}

func (v *View) moveTo(index int) tea.Cmd {
	v.cursor = max(min(index, len(v.source.lines)-1), 0)
	return nil
}

func (v *View) searchable() pane.Searchable {
	return pane.Searchable{
		Count:   len(v.source.lines),
		Current: v.cursorIndex(),
		Text:    func(i int) string { return strings.TrimSpace(v.source.lines[i].Text()) },
		GoTo: func(i int) tea.Cmd {
			v.centre = i < v.top || i >= v.top+v.height
			return v.moveTo(i)
		},
	}
}
