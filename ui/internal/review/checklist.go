package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// check is something that can be ticked: a recorded blocker, or an item of the role's checklist. The zero check is neither.
type check struct {
	blocker int
	item    string
}

// checkLine is a painted line of the checklist. Each line of a wrapped check has that check.
type checkLine struct {
	text string
	check
}

// checkLines is what a reviewer should read beside the diff. What is about this change comes before general advice.
func (p *Pane) checkLines(width int) []checkLine {
	theme := p.host.Theme
	sheet := p.sheet
	var edges []string
	for _, edge := range sheet.EdgeCases {
		edges = append(edges, p.host.EdgeLines(edge, width)...)
	}
	warning := theme.Warn.Paint(themes.Doubted)
	var oldTests, unnoticed []string
	for _, mark := range sheet.OldTests {
		oldTests = append(oldTests, phrase.Join("  ", placeOf(mark).String(), mark.Text))
	}
	for _, hunk := range sheet.Unnoticed {
		unnoticed = append(unnoticed, fmt.Sprintf("%s:%d  %s", hunk.File, hunk.Line, hunk.Text))
	}
	return slices.Concat(
		p.headed("Open blockers", p.blockerLines(width)),
		p.headed("Last review", linesOf(check{}, p.lastReview(width))),
		p.headed("Old tests", bullets(warning, oldTests, width)),
		p.headed("No test fails without these", bullets(warning, unnoticed, width)),
		p.headed("Edge cases", linesOf(check{}, edges)),
		p.headed("The diff", linesOf(check{}, p.host.LintLines(sheet.Plan.Gate.Issues, width))),
		p.headed("Checklist of "+termtext.Line(sheet.Role.ID), p.itemLines(width)),
		p.headed("The role's file", bullets(warning, sheet.Role.Warnings, width)),
		p.headed("A way to read it", bullets(theme.Muted.Paint("•"), slices.Concat(sheet.Plan.Passes, sheet.Plan.Notes), width)),
	)
}

// headed puts a title above lines, if there are any.
func (p *Pane) headed(title string, lines []checkLine) []checkLine {
	if len(lines) == 0 {
		return nil
	}
	return append([]checkLine{{text: p.host.Theme.Accent.Paint(title)}}, lines...)
}

func linesOf(c check, texts []string) []checkLine {
	lines := make([]checkLine, len(texts))
	for i, text := range texts {
		lines[i] = checkLine{text, c}
	}
	return lines
}

func bullets(glyph string, items []string, width int) []checkLine {
	var lines []string
	for _, item := range items {
		lines = append(lines, draw.Hang(glyph+" ", themes.Ink{}, item, width)...)
	}
	return linesOf(check{}, lines)
}

// box draws a check with a box that is ticked or empty.
func (p *Pane) box(c check, ticked bool, ink themes.Ink, text string, width int) []checkLine {
	theme := p.host.Theme
	if ticked {
		return linesOf(c, draw.Hang("["+theme.Good.Paint(themes.Held)+"] ", theme.Muted, text, width))
	}
	return linesOf(c, draw.Hang("[ ] ", ink, text, width))
}

func (p *Pane) blockerLines(width int) []checkLine {
	var lines []checkLine
	for _, blocker := range p.openBlockers() {
		says := blocker.Text
		if mark, hasPlace := p.sheet.Places[blocker.Number]; hasPlace {
			says = mark.String()
		}
		resolved := p.draft().resolves(blocker.Number)
		lines = append(lines, p.box(check{blocker: blocker.Number}, resolved, p.host.Theme.Bad, p.blockerText(blocker, says), width)...)
	}
	return lines
}

func (p *Pane) itemLines(width int) []checkLine {
	var lines []checkLine
	for _, item := range p.sheet.Role.Checklist {
		lines = append(lines, p.box(check{item: item}, p.isTicked(item), themes.Ink{}, item, width)...)
	}
	return lines
}

func (p *Pane) isTicked(item string) bool { return slices.Contains(p.sheet.Ticked, item) }

// tickCount is such as "2 of 7 ticked", and "" for a role without a checklist.
func (p *Pane) tickCount() string {
	items := p.sheet.Role.Checklist
	if len(items) == 0 {
		return ""
	}
	unticked := slices.DeleteFunc(slices.Clone(items), p.isTicked)
	return fmt.Sprintf("%d of %d ticked", len(items)-len(unticked), len(items))
}

func (p *Pane) lastReview(width int) []string {
	last := p.sheet.Last
	if last == nil {
		return nil
	}
	verdict := phrase.Join(" by ", string(last.Verdict), cmp.Or(last.By, last.Role))
	if last.SelfReviewed {
		verdict += ", self-reviewed"
	}
	lines := draw.Prose(phrase.Join(". ", verdict, last.Summary), width)
	for _, claim := range last.Unverified {
		lines = append(lines, draw.Hang(p.host.Theme.Warn.Paint("unverified: "), themes.Ink{}, claim, width)...)
	}
	return lines
}

// switchPart moves the keys from the diff to the checklist, or back. In the checklist they start on something to tick.
func (p *Pane) switchPart() {
	p.inChecklist = !p.inChecklist
	if !p.inChecklist {
		return
	}
	p.checklist.SetRows(p.checkLines(p.size.Width - draw.PointerWidth))
	if p.selectedCheck() == (check{}) {
		p.selectNextCheck()
	}
	p.showSelectedBlocker()
}

// selectNextCheck goes down to the next thing that can be ticked, if there is one.
func (p *Pane) selectNextCheck() {
	current := p.selectedCheck()
	for i, line := range p.checklist.Rows() {
		if i > p.checklist.Cursor() && line.check != current && line.check != (check{}) {
			p.checklist.Select(i)
			return
		}
	}
}

// showSelectedBlocker brings the line of the checklist's blocker into view in the diff.
func (p *Pane) showSelectedBlocker() {
	if mark, hasPlace := p.sheet.Places[p.selectedCheck().blocker]; hasPlace {
		p.diff.GoTo(placeOf(mark))
	}
}

func (p *Pane) selectedCheck() check {
	if !p.inChecklist {
		return check{blocker: p.blockerInDiff()}
	}
	line, _ := p.checklist.Selected()
	return line.check
}

// tick marks the selected blocker as resolved, or ticks the selected item. A second time takes that back.
func (p *Pane) tick() tea.Cmd {
	selected := p.selectedCheck()
	if selected.blocker != 0 {
		p.draft().switchResolved(selected.blocker)
		p.annotate()
		return nil
	}
	request := model.TickRequest{Tree: p.sheet.Tree, Item: selected.item, Ticked: !p.isTicked(selected.item)}
	if request.Ticked {
		p.selectNextCheck()
	}
	keep := func(ctx context.Context, d *model.Drill) ([]string, error) { return d.Tick(ctx, request) }
	return pane.Work(p.host, "Ticking", keep, func(ticked []string) tea.Cmd {
		p.sheet.Ticked = ticked
		return nil
	})
}
