package blast

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	if p.answer.title == "" {
		return p.host.Empty(size, "See what else a fix could break.",
			"Callers, callees and the tests that reach a symbol appear here, with no index to build first.",
			action.GoToSymbol, action.BlastDiff, action.SearchCode)
	}
	look := draw.Look{Theme: p.host.Theme, Width: size.Width, Focused: focused}
	rows := p.list.Render(look, len(p.rows), p.listHeight(size), func(i int) string { return p.line(p.rows[i], size.Width-2) })
	top := draw.Section{Lines: append(p.heading(size.Width), rows...)}
	if len(rows) < len(p.rows) {
		top.Aside = p.host.Theme.Muted.Paint(p.list.Position(len(p.rows)))
	}
	switch at := p.selected(); {
	case len(p.rows) == 0:
		return []draw.Section{top}
	case at.place.File == "" && !at.group:
		return []draw.Section{top, {Lines: draw.Prose(at.label, size.Width)}}
	}
	return []draw.Section{top, p.code.Section(size.Width, size.Height-len(top.Lines)-1)}
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	title := theme.Strong.Paint(termtext.Line(p.answer.title)) + "  " + termtext.Line(p.answer.summary)
	lines := []string{draw.Spread(title, theme.Muted.Paint(draw.Cut(termtext.Line(p.answer.source), width/3)), width)}
	for _, warning := range p.answer.warnings[:min(len(p.answer.warnings), 2)] {
		lines = append(lines, theme.Warn.Paint(themes.Doubted+" "+termtext.Line(warning)))
	}
	return lines
}

func (p *Pane) listHeight(size pane.Size) int { return min(len(p.rows), max(size.Height/2-1, 2)) }

func (p *Pane) line(n *node, width int) string {
	theme := p.host.Theme
	fold := "  "
	switch {
	case len(n.children) > 0 && n.open:
		fold = themes.Unfolded + " "
	case len(n.children) > 0 || !n.known && n.target != "":
		fold = "+ "
	}
	left, label := strings.Repeat("  ", n.depth)+theme.Muted.Paint(fold), termtext.Line(n.label)
	if n.group {
		return left + theme.Accent.Paint(label) + " " + theme.Muted.Paint(n.remark)
	}
	left += phrase.Join("  ", label, theme.Muted.Paint(termtext.Line(n.remark)))
	if n.place.Line == 0 {
		return left
	}
	return draw.Spread(left, theme.Muted.Paint(draw.CutLeft(termtext.Line(n.place.String()), max(width/3, width-draw.Width(left)-2))), width)
}
