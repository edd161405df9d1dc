package pane

import (
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Empty is the view of a pane with nothing to show: what fills it, and the actions that do.
func (h *Host) Empty(size Size, headline, text string, ids ...action.ID) []draw.Section {
	const widestText = 72
	title := h.Theme.Strong.Paint(headline)
	lines := []string{"", title, ""}
	lines = append(lines, draw.Wrap(h.Theme.Muted, text, min(size.Width-2, widestText))...)
	lines = append(lines, "")
	if len(ids) > 0 && len(lines)+len(ids) > size.Height {
		lines = []string{title} // the keys matter more than the explanation
	}
	for _, id := range ids {
		lines = append(lines, h.Theme.Accent.Paint(draw.Fit(h.Key(id), 3))+" "+h.Keys.Get(id).Title)
	}
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return []draw.Section{{Lines: lines}}
}

// DetailPosition says where a detail is scrolled to and which keys scroll it. It is "" if the position is.
func (h *Host) DetailPosition(position string) string {
	if position == "" {
		return ""
	}
	return h.Theme.Muted.Paint(draw.Dotted(h.Key(action.DetailDown)+" "+h.Key(action.DetailUp)+" scroll", position))
}

// EdgeLines shows an edge case and whether it has been checked.
func (h *Host) EdgeLines(edge model.EdgeCase, width int) []string {
	glyph := h.Theme.Muted.Paint(themes.Open)
	text := edge.Text
	switch edge.State {
	case model.EdgeChecked:
		glyph = h.Theme.Good.Paint(themes.Held)
	case model.EdgeFailed:
		glyph = h.Theme.Bad.Paint(themes.Failed)
		text += " (its check failed)"
	case model.EdgeStale:
		glyph = h.Theme.Warn.Paint(themes.Doubted)
		text += " (checked on other code)"
	}
	return draw.Hang(glyph+" ", themes.Ink{}, text, width)
}

// LintLines shows a linter's findings.
func (h *Host) LintLines(issues []model.LintIssue, width int) []string {
	var lines []string
	for _, issue := range issues {
		ink := h.Theme.Muted
		switch issue.Level {
		case model.LintBlocker:
			ink = h.Theme.Bad
		case model.LintWarn:
			ink = h.Theme.Warn
		}
		lines = append(lines, draw.Hang(ink.Paint(string(issue.Level))+" ", themes.Ink{}, issue.Message, width)...)
	}
	return lines
}
