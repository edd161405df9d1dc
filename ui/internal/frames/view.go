package frames

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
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
	if p.tree.Len() == 0 && p.search.job.Suspects != nil {
		return []draw.Section{{Lines: p.searchHeading(size.Width)}}
	}
	if p.tree.Len() == 0 {
		return p.host.Empty(size, "Paste a panic, a stack trace or failing test output.",
			"Paste it anywhere in the cockpit, or pipe it in: go test ./... 2>&1 | drill-tui. Its frames open here, each with its source.",
			action.OpenSignal, action.GoToSymbol, action.Prove)
	}
	split := p.split(size)
	look := draw.Look{Theme: p.host.Theme, Width: split.List.Width, Height: split.List.Height, Focused: focused}
	widths := measure(p.tree.InView(look.Height), look.Width-draw.PointerWidth)
	lines := p.tree.View(look, func(r row) string { return p.line(r, widths) })
	list := draw.Section{Lines: lines}
	if len(lines) < p.tree.Len() {
		list.Aside = p.host.Theme.Muted.Paint(p.tree.Position())
	}
	source := p.code.Section(split.Detail.Width, split.Detail.Height)
	selected, _ := p.tree.Selected()
	if selected.Value.suspect == nil && p.code.EditedSince(p.openedAt) && !p.host.SourceFocused {
		source.Aside = p.host.Theme.Warn.Paint("edited since; lines may have moved")
	}
	return split.Sections(list, source)
}

func (p *Pane) heading(width int) []string {
	theme := p.host.Theme
	if selected, ok := p.tree.Selected(); ok && selected.Value.suspect != nil || p.search.isRunning() {
		return p.searchHeading(width)
	}
	message := draw.Wrap(theme.Bad.With(theme.Strong), phrase.Cut(p.trace.Message, 4*width), width)
	lines := draw.Clip(message, width, 2)
	if i := slices.IndexFunc(p.trace.Frames, isFromRelease); i >= 0 {
		release := termtext.Line(p.trace.Frames[i].Was.Release)
		lines = append(lines, theme.Muted.Paint("From "+release+"; the list has today's lines."))
	}
	for _, warning := range p.trace.Warnings[:min(len(p.trace.Warnings), shownWarnings)] {
		wrapped := draw.Hang(theme.Warn.Paint(themes.Doubted)+" ", theme.Warn, warning, width)
		lines = append(lines, draw.Clip(wrapped, width, 2)...)
	}
	return lines
}

func isFromRelease(frame graph.Frame) bool { return frame.Was != nil && frame.Was.Release != "" }

func (p *Pane) split(size pane.Size) pane.Split {
	return p.host.Split(size, p.heading(size.Width), p.tree.Len())
}

// columnWidths lines up the frames in view.
type columnWidths struct{ place, symbol, total int }

const columnGap = "  "

func measure(rows []row, total int) columnWidths {
	widths := columnWidths{total: total}
	indent := 0
	for _, r := range rows {
		if r.Value.kind == frameItem {
			indent = max(indent, 2*r.Depth)
			place := placeOf(r.Value.frame)
			widths.place = max(widths.place, draw.Width(place.String()))
			widths.symbol = max(widths.symbol, draw.Width(place.Symbol))
		}
	}
	widths.place = min(widths.place, max(total-indent-widths.symbol-len(columnGap), total/2))
	return widths
}

func (p *Pane) line(r row, widths columnWidths) string {
	theme := p.host.Theme
	it := r.Value
	indent := strings.Repeat("  ", r.Depth)
	switch it.kind {
	case headingItem:
		return r.Prefix(theme) + theme.Accent.Paint(termtext.Line(it.title))
	case foldItem:
		return indent + theme.Muted.Paint(termtext.Line(it.title))
	}
	placeInk := themes.Ink{}
	symbolInk := theme.Strong
	if it.frame.Origin != graph.OriginRepo {
		placeInk = theme.Muted
		symbolInk = theme.Muted
	}
	place := placeOf(it.frame)
	where := draw.Fit(draw.CutLeft(termtext.Line(place.String()), widths.place), widths.place)
	named := indent + placeInk.Paint(where) + columnGap + symbolInk.Paint(termtext.Line(place.Symbol))
	room := widths.total - draw.Width(named) - len(columnGap)
	if it.suspect != nil {
		return draw.Spread(named, theme.Muted.Paint(fmt.Sprintf("%.2f", it.suspect.Score)), widths.total)
	}
	return draw.Spread(named, p.remark(it.frame, room), widths.total)
}

// shortDrifts stand in for a frame's DriftText where that does not fit.
var shortDrifts = map[graph.Drift]string{
	graph.DriftMoved: "moved", graph.DriftEdited: "edited", graph.DriftFunction: "line unknown", graph.DriftLost: "not found",
}

// remark tries to fit the room. A frame that drifted always says so, even if that cuts its name.
func (p *Pane) remark(frame *graph.Frame, room int) string {
	theme := p.host.Theme
	var repeats, warning, origin string
	if frame.Repeats > 0 {
		repeats = fmt.Sprintf("×%d", frame.Repeats+1)
	}
	drift := termtext.Line(frame.DriftText())
	if draw.Width(phrase.Join(columnGap, repeats, drift)) > room {
		drift = shortDrifts[frame.Drift]
	}
	switch {
	case frame.TraceName != "":
		withoutFolder := frame.TraceName[strings.LastIndex(frame.TraceName, "/")+1:]
		warning = "the trace says " + termtext.Line(withoutFolder)
	case len(frame.Choices) > 0:
		warning = fmt.Sprintf("%d files fit; %s chooses", len(frame.Choices), p.host.Key(action.Unfold))
	case !frame.LineFits():
		warning = drift
	case frame.Drift != "":
		origin = drift
	case frame.Origin == graph.OriginUnknown:
		origin = "not in this repository"
	}
	remark := phrase.Join(columnGap, repeats, theme.Warn.Paint(warning), theme.Muted.Paint(origin))
	return draw.Cut(remark, max(room, draw.Width(drift)))
}
