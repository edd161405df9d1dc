package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// noteLines is what a reviewer should read beside the diff. What is about this change comes before general advice.
func (p *Pane) noteLines(width int) []string {
	theme := p.host.Theme
	sheet := p.sheet
	var lines []string
	add := func(title string, body []string) {
		if len(body) > 0 {
			lines = slices.Concat(lines, []string{theme.Accent.Paint(title)}, body)
		}
	}
	bullets := func(mark string, items []string) (body []string) {
		for _, item := range items {
			body = append(body, draw.Hang(mark+" ", themes.Ink{}, item, width)...)
		}
		return body
	}
	if last := sheet.Last; last != nil {
		verdict := phrase.Join(" by ", string(last.Verdict), cmp.Or(last.By, last.Role))
		if last.SelfReviewed {
			verdict += ", self-reviewed"
		}
		var openBlockers []string
		for _, open := range last.OpenBlockers {
			openBlockers = append(openBlockers, open.Text)
		}
		add("Last review", slices.Concat(
			draw.Prose(phrase.Join(". ", verdict, last.Summary), width),
			bullets(theme.Bad.Paint(themes.Failed), openBlockers), bullets(theme.Warn.Paint("unverified:"), last.Unverified),
		))
	}
	var edges, unnoticed []string
	for _, edge := range sheet.EdgeCases {
		edges = append(edges, p.host.EdgeLines(edge, width)...)
	}
	for _, hunk := range sheet.Unnoticed {
		unnoticed = append(unnoticed, fmt.Sprintf("%s:%d  %s", hunk.File, hunk.Line, hunk.Text))
	}
	add("Edge cases", edges)
	add("No test fails without these", bullets(theme.Warn.Paint(themes.Doubted), unnoticed))
	add("The diff", p.host.LintLines(sheet.Plan.Gate.Issues, width))
	add("Checklist of "+termtext.Line(sheet.Role.ID), bullets(theme.Muted.Paint(themes.Open), sheet.Role.Checklist))
	add("The role's file", bullets(theme.Warn.Paint(themes.Doubted), sheet.Role.Warnings))
	add("A way to read it", bullets(theme.Muted.Paint("•"), slices.Concat(sheet.Plan.Passes, sheet.Plan.Notes)))
	return lines
}
