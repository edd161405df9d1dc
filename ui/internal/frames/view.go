package frames

import (
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	if len(p.rows) == 0 {
		return p.host.Empty(size, "Paste a panic, a stack trace or failing test output.",
			"Paste it anywhere in the cockpit, or pipe it in: go test ./... 2>&1 | drill-tui. Its frames open here, each with its source.",
			action.OpenSignal, action.GoToSymbol, action.Prove)
	}
	from, to := p.list.Window(len(p.rows), p.listHeight(size))
	rows := p.list.Rows(draw.Look{Theme: p.host.Theme, Width: size.Width, Focused: focused}, from, p.lines(p.rows[from:to], size.Width-2))
	top := draw.Section{Lines: append(p.heading(size.Width), rows...)}
	if len(rows) < len(p.rows) {
		top.Aside = p.host.Theme.Muted.Paint(p.list.Position(len(p.rows)))
	}
	source := p.code.Section(size.Width, size.Height-len(top.Lines)-1)
	if p.code.EditedSince(p.opened) {
		source.Aside = p.host.Theme.Warn.Paint("edited since; lines may have moved")
	}
	return []draw.Section{top, source}
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	lines := draw.Clip(draw.Wrap(theme.Bad.With(theme.Strong), phrase.Cut(p.trace.Message, 4*width), width), width, 2)
	for _, warning := range p.trace.Warnings[:min(len(p.trace.Warnings), 2)] {
		lines = append(lines, draw.Clip(draw.Hang(theme.Warn.Paint(themes.Doubted)+" ", theme.Warn, warning, width), width, 2)...)
	}
	if len(lines) > 0 && p.size.Height > 20 {
		lines = append(lines, "")
	}
	return lines
}

func (p *Pane) listHeight(size pane.Size) int { return min(len(p.rows), max(size.Height/3, 2)) }

func (p *Pane) lines(rows []row, width int) []string {
	theme := p.host.Theme
	placeWidth, symbolWidth := 0, 0
	for _, r := range rows {
		if place := placeOf(r.frame); r.title == "" {
			placeWidth, symbolWidth = max(placeWidth, draw.Width(place.String())), max(symbolWidth, draw.Width(place.Symbol))
		}
	}
	placeWidth = min(placeWidth, max(width-symbolWidth-2, width/2))
	lines := make([]string, len(rows))
	for i, r := range rows {
		place, placeInk, symbolInk := placeOf(r.frame), themes.Ink{}, theme.Strong
		if r.frame.Origin != graph.OriginRepo {
			placeInk, symbolInk = theme.Muted, theme.Muted
		}
		switch {
		case r.heading:
			lines[i] = theme.Accent.Paint(termtext.Line(r.title))
		case r.title != "":
			lines[i] = theme.Muted.Paint(termtext.Line(r.title))
		default:
			symbol, remark := termtext.Line(place.Symbol), p.remark(r.frame)
			// A remark leaves its column rather than the screen.
			padded := max(min(symbolWidth, width-placeWidth-draw.Width(remark)-4), draw.Width(symbol))
			lines[i] = placeInk.Paint(draw.Fit(draw.CutLeft(termtext.Line(place.String()), placeWidth), placeWidth)) + "  " +
				symbolInk.Paint(draw.Fit(symbol, padded)) + "  " + remark
		}
	}
	return lines
}

func (p *Pane) remark(frame *graph.Frame) string {
	theme := p.host.Theme
	var repeats, doubt string
	if frame.Repeats > 0 {
		repeats = fmt.Sprintf("×%d", frame.Repeats+1)
	}
	source := string(frame.Source)
	switch {
	case frame.TraceName != "":
		doubt = "the trace says " + termtext.Line(frame.TraceName[strings.LastIndex(frame.TraceName, "/")+1:])
	case len(frame.Choices) > 0:
		doubt = fmt.Sprintf("%d files fit; %s chooses", len(frame.Choices), p.host.Key(action.Unfold))
	case frame.Origin != graph.OriginRepo:
		source = string(frame.Origin)
	}
	return phrase.Join("  ", repeats, theme.Warn.Paint(doubt), theme.Muted.Paint(source))
}
