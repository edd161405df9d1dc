package blast

import (
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const shownWarnings = 2

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	if p.isEmpty() {
		return p.host.Empty(size, "See what else a fix could break.",
			"Callers, callees and the tests that reach a symbol appear here, with no index to build first.",
			action.GoToSymbol, action.BlastDiff, action.SearchCode)
	}
	look := draw.Look{Theme: p.host.Theme, Width: size.Width, Height: p.treeHeight(size), Focused: focused}
	lines := p.tree.View(look, func(r row) string { return p.line(r, size.Width-draw.PointerWidth) })
	top := draw.Section{Lines: append(p.heading(size.Width), lines...)}
	if len(lines) < p.tree.Len() {
		top.Aside = p.host.Theme.Muted.Paint(p.tree.Position())
	}
	selected, ok := p.tree.Selected()
	switch {
	case !ok:
		return []draw.Section{top}
	case selected.Value.isText():
		return []draw.Section{top, {Lines: draw.Prose(selected.Value.label, size.Width)}}
	}
	return []draw.Section{top, p.code.Section(size.Width, size.Height-len(top.Lines)-1)}
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	title := theme.Strong.Paint(termtext.Line(p.answer.title)) + "  " + termtext.Line(p.answer.summary)
	source := theme.Muted.Paint(draw.Cut(termtext.Line(p.answer.source), width/3))
	lines := []string{draw.Spread(title, source, width)}
	for _, warning := range p.answer.warnings[:min(len(p.answer.warnings), shownWarnings)] {
		lines = append(lines, theme.Warn.Paint(themes.Doubted+" "+termtext.Line(warning)))
	}
	return lines
}

func (p *Pane) treeHeight(size pane.Size) int { return min(p.tree.Len(), max(size.Height/2-1, 2)) }

func (p *Pane) line(r row, width int) string {
	theme := p.host.Theme
	it := r.Value
	label := termtext.Line(it.label)
	remark := theme.Muted.Paint(termtext.Line(it.remark))
	if it.isGroup {
		return r.Prefix(theme) + theme.Accent.Paint(label) + " " + remark
	}
	left := r.Prefix(theme) + phrase.Join("  ", label, remark)
	if it.place.Line == 0 {
		return left
	}
	placeWidth := max(width/3, width-draw.Width(left)-2)
	return draw.Spread(left, theme.Muted.Paint(draw.CutLeft(termtext.Line(it.place.String()), placeWidth)), width)
}
