package review

import (
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	headingLines = 1
	// tallEnough is the height from which the checklist is always shown below the diff.
	tallEnough = 28
)

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	switch {
	case !p.loaded:
		return []draw.Section{{}}
	case p.problem != nil:
		return p.host.Empty(size, "The change cannot be shown.", p.host.Explain(p.problem))
	case len(p.sheet.Files) == 0 && !p.sinceFailed:
		return p.host.Empty(size, "Nothing differs from the base yet.", "The diff appears here as you edit, for a partner to mark blockers and give a verdict.")
	}
	p.diff.SetWidth(size.Width)
	height := p.diffHeight(size)
	lines := p.diff.Lines(pane.Size{Width: size.Width, Height: height}, focused && !p.inChecklist)
	top := draw.Section{
		Aside: p.host.Theme.Muted.Paint(p.diff.Position()),
		Lines: append([]string{p.heading(size.Width)}, draw.Fill(lines, height)...),
	}
	if p.checklistHeight(size) == 0 {
		return []draw.Section{top}
	}
	return []draw.Section{top, p.checklistSection(size, focused)}
}

func (p *Pane) checklistSection(size pane.Size, focused bool) draw.Section {
	theme := p.host.Theme
	p.checklist.SetRows(p.checkLines(size.Width - draw.PointerWidth))
	look := draw.Look{Theme: theme, Width: size.Width, Height: p.checklistHeight(size) - 1, Focused: focused, NoCursor: !p.inChecklist}
	way := p.host.Key(action.Checklist) + " goes here"
	if p.inChecklist {
		way = p.host.Key(action.Checklist) + " goes back"
	}
	return draw.Section{
		Title: theme.Strong.Paint("To check"),
		Aside: theme.Muted.Paint(draw.Dotted(p.tickCount(), way)),
		Lines: p.checklist.View(look, func(line checkLine) string { return line.text }),
	}
}

// checklistHeight includes the rule. The checklist also takes the room that a short diff leaves.
func (p *Pane) checklistHeight(size pane.Size) int {
	const smallest = 5
	spare := size.Height - headingLines - p.diff.Len() - 1
	switch {
	case p.inChecklist:
		return max(spare, size.Height/2)
	case size.Height >= tallEnough:
		return max(spare, size.Height/5)
	case spare >= smallest:
		return spare
	}
	return 0
}

func (p *Pane) diffHeight(size pane.Size) int {
	return size.Height - headingLines - p.checklistHeight(size)
}

// heading sums the diff up. It also names the file at the cursor, whose own heading may be out of view.
func (p *Pane) heading(width int) string {
	theme := p.host.Theme
	added, removed := p.diff.Counts()
	from := "against " + git.Short(p.sheet.From)
	if p.sinceFailed && p.sheet.FailedAt != "" {
		from = "since the failed review, " + git.Short(p.sheet.From)
	}
	files := theme.Strong.Paint(phrase.Count(len(p.sheet.Files), "file"))
	summary := phrase.Join("  ", files, draw.LineCounts(theme, added, removed), theme.Muted.Paint(from))
	state := p.reviewState()
	if file, _ := p.diff.Selected(); file != nil && p.diff.Position() != "" {
		const gaps, shortestPath = 6, 12
		if room := width - draw.Width(summary+state) - gaps; room >= shortestPath {
			summary += "   " + draw.CutLeft(termtext.Line(file.Path), room)
		}
	}
	return draw.Spread(summary, state, width)
}

func (p *Pane) reviewState() string {
	theme := p.host.Theme
	open := len(p.openBlockers())
	switch marks := p.draft(); {
	case len(marks.blockers) > 0:
		return theme.Bad.Paint(phrase.Count(len(marks.blockers), "blocker") + " to record")
	case len(marks.resolved) > 0:
		return theme.Warn.Paint(phrase.Thousands(len(marks.resolved)) + " resolved, to record")
	case len(p.sheet.Uncommitted) > 0:
		return theme.Warn.Paint("• not committed")
	case open > 0:
		return theme.Bad.Paint(phrase.Count(open, "open blocker"))
	case p.sheet.Last != nil:
		return "last verdict " + theme.Judge(p.sheet.Last.Approved).Paint(termtext.Line(string(p.sheet.Last.Verdict)))
	}
	return ""
}
