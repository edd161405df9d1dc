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
	selected, ok := p.tree.Selected()
	if !ok {
		return []draw.Section{{Lines: p.heading(size.Width)}}
	}
	split := p.split(size)
	look := draw.Look{Theme: p.host.Theme, Width: split.List.Width, Height: split.List.Height, Focused: focused}
	list := draw.Section{Lines: p.tree.View(look, func(r row) string { return p.line(r, look.Width-draw.PointerWidth) })}
	if len(list.Lines) < p.tree.Len() {
		list.Aside = p.host.Theme.Muted.Paint(p.tree.Position())
	}
	if selected.Value.place.File == "" {
		return split.Sections(list, draw.Section{Lines: draw.Prose(selected.Value.label, split.Detail.Width)})
	}
	return split.Sections(list, p.code.Section(split.Detail.Width, split.Detail.Height))
}

func (p *Pane) split(size pane.Size) pane.Split {
	return p.host.Split(size, p.heading(size.Width), p.tree.Len())
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	title := theme.Strong.Paint(termtext.Line(p.answer.title)) + "  " + termtext.Line(p.answer.counts())
	lines := []string{draw.Spread(title, theme.Warn.Paint(p.answer.doubt), width)}
	for _, warning := range p.answer.warnings[:min(len(p.answer.warnings), shownWarnings)] {
		lines = append(lines, theme.Warn.Paint(themes.Doubted+" "+termtext.Line(warning)))
	}
	return lines
}

func (p *Pane) line(r row, width int) string {
	theme := p.host.Theme
	it := r.Value
	label := r.Prefix(theme) + termtext.Line(it.label)
	remark := theme.Muted.Paint(termtext.Line(it.remark))
	switch {
	case it.isGroup:
		return r.Prefix(theme) + theme.Accent.Paint(it.label) + " " + remark
	case it.place.Line == 0:
		return phrase.Join("  ", label, remark)
	}
	// The name matters most, then the place, and then the remark.
	place := draw.CutLeft(termtext.Line(it.place.String()), max(width/3, width-draw.Width(label)-2))
	return draw.Spread(phrase.Join("  ", label, remark), theme.Muted.Paint(place), width)
}
