package codeview

import (
	"cmp"
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// sidewaysStep is how many columns Left and Right scroll.
const sidewaysStep = 16

// Do implements pane.Source.
func (v *View) Do(id action.ID) tea.Cmd {
	switch id {
	case action.GoToDefinition:
		if v.history != nil {
			return v.jump(pageAt(v.Cursor()))
		}
		return v.AtCursor(v.goToDefinition)
	case action.BugIsHere:
		return v.AtCursor(v.localize)
	case action.LineHistory:
		return v.openHistory()
	case action.BlastLine:
		return v.AtCursor(func(place graph.Place) tea.Cmd { return pane.Send(pane.Symbol{Target: place.String()}) })
	case action.Edit:
		return v.edit()
	case action.Copy:
		return v.copy()
	case action.Search, action.NextMatch, action.PreviousMatch:
		return v.finder.Do(v.host, id, v.searchable)
	case action.Left:
		v.column = max(v.column-sidewaysStep, 0)
	case action.Right:
		v.column = min(v.column+sidewaysStep, longestLine)
	case action.DetailUp, action.DetailDown:
		return v.Wheel(id.DetailStep())
	default:
		return v.moveTo(v.cursorIndex() + id.Step(v.height))
	}
	return nil
}

// Blocked implements pane.Source.
func (v *View) Blocked(id action.ID) string {
	switch id {
	case action.GoToDefinition, action.BugIsHere, action.LineHistory, action.BlastLine:
		return cmp.Or(
			flow.When(v.length() == 0, "there is no source here"),
			flow.When(!v.place.inRepository(), "this file is not in the repository"),
			flow.When(id == action.LineHistory && v.history != nil, "this is the line's history"),
		)
	case action.Edit:
		return flow.When(v.place.Path == "" && v.place.Revision == "", "this file is not on this machine")
	}
	return ""
}

// Hint implements pane.Source.
func (v *View) Hint(a action.Action) string {
	if a.ID == action.GoToDefinition && v.history != nil {
		return "the file as it was"
	}
	return a.Hint
}

// Click implements pane.Source.
func (v *View) Click(row int) tea.Cmd { return v.moveTo(v.top + row - v.warningHeight) }

// Wheel implements pane.Source.
func (v *View) Wheel(by int) tea.Cmd {
	v.Scroll(by)
	if !v.host.SourceFocused {
		return nil
	}
	return v.moveTo(v.cursorIndex() + by)
}

// Scroll moves the window, and leaves the cursor where it is.
func (v *View) Scroll(by int) { v.top = max(v.top+by, 0) }

func (v *View) moveTo(index int) tea.Cmd {
	if v.length() == 0 {
		return nil
	}
	v.cursor = max(min(index, v.length()-1), 0)
	return v.blameCursor()
}

func (v *View) searchable() pane.Searchable {
	return pane.Searchable{
		Count:   v.length(),
		Current: v.cursorIndex(),
		Text:    func(i int) string { return v.lineAt(i).Text() },
		GoTo: func(i int) tea.Cmd {
			v.centre = i < v.top || i >= v.top+v.height
			return v.moveTo(i)
		},
	}
}

func (v *View) edit() tea.Cmd {
	if here := v.Cursor(); here.Revision == "" {
		return v.host.Edit(here.Path, here.Line)
	}
	return v.AtCursor(func(place graph.Place) tea.Cmd { return v.host.Edit(place.File, place.Line) })
}

func (v *View) copy() tea.Cmd {
	if v.history != nil {
		return v.host.Copy(v.Cursor().Revision)
	}
	return v.host.Copy(v.Cursor().String())
}

// localize offers to record that the bug is on a line.
func (v *View) localize(place graph.Place) tea.Cmd {
	code := strings.TrimSpace(v.lineAt(v.cursorIndex()).Text())
	record := func(ctx context.Context, d *model.Drill) (bool, error) { return d.LocalizeLine(ctx, place) }
	return flow.RecordLookup(v.host, model.GateLocalize, phrase.Join("\n", "The bug is at "+place.String(), code), record)
}
