package ladder

import (
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	nameWidth     = 9
	latestRecords = 4
	// stripWidth is what the eight gates need on one line.
	stripWidth = 74
	// stripDetail is how many lines the strip gives to the selected gate.
	stripDetail = 2
)

func (p *Pane) mark(gate model.Gate) (glyph string, ink themes.Ink) {
	theme := p.host.Theme
	switch {
	case slices.ContainsFunc(p.host.Status.Running, func(job model.Job) bool { return strings.HasPrefix(job.Step, string(gate.ID)) }):
		return themes.Running, theme.Accent
	case gate.State == model.StateHeld:
		return themes.Held, theme.Good
	case gate.State == model.StateWaived:
		return themes.Waived, theme.Warn
	case gate.State == model.StateDoubted:
		return themes.Doubted, theme.Warn.With(theme.Strong)
	case gate.Record != nil:
		return themes.Failed, theme.Bad
	}
	return themes.Open, theme.Muted
}

func name(gate model.Gate) string {
	if gate.Required {
		return string(gate.ID) + "*"
	}
	return string(gate.ID)
}

// View implements pane.Pane.
func (p *Pane) View(size pane.Size, focused bool) []draw.Section {
	theme, gates := p.host.Theme, p.gates()
	look := draw.Look{Theme: theme, Width: size.Width, Focused: focused}
	rows := p.list.Render(look, len(gates), len(gates), func(i int) string { return p.row(gates[i], size.Width-2) })
	sections := []draw.Section{{Title: theme.Strong.Paint("Gates"), Aside: theme.Muted.Paint("* required"), Lines: rows}}

	room := size.Height - len(gates) - 1
	key, ink := p.stepKey()
	step := draw.Hang(key+"  ", ink, p.Step().Label, size.Width)
	why := draw.Clip(p.why(size.Width), size.Width, room-len(step)-1)
	detail := draw.Section{Title: theme.Strong.Paint(string(p.selected().ID)), Aside: p.state(), Lines: slices.Concat(why, []string{""}, step)}
	sections, room = append(sections, detail), room-len(detail.Lines)

	// What follows keeps to the bottom, so that it does not jump about as the cursor moves.
	for _, extra := range []draw.Section{{Title: "Task", Lines: p.notes(size.Width)}, {Title: "Latest", Lines: p.latest()}} {
		if extra.Lines = draw.Clip(extra.Lines, size.Width, room-2); len(extra.Lines) > 0 {
			extra.Title = theme.Strong.Paint(extra.Title)
			sections, room = slices.Insert(sections, 2, extra), room-len(extra.Lines)-1
		}
	}
	sections[1].Lines = draw.Fill(detail.Lines, len(detail.Lines)+room)
	return sections
}

// stepKey is what to press for the step. While a tab has the focus, Enter is the tab's.
func (p *Pane) stepKey() (key string, ink themes.Ink) {
	theme := p.host.Theme
	if p.host.TabFocused {
		return theme.Muted.Paint(p.host.Key(action.Focus) + ", " + p.host.Key(action.Advance)), theme.Muted
	}
	return theme.Accent.With(theme.Strong).Paint(p.host.Key(action.Advance)), theme.Strong
}

func (p *Pane) row(gate model.Gate, width int) string {
	theme := p.host.Theme
	glyph, ink := p.mark(gate)
	summary, summaryInk, age := termtext.Line(gate.Summary), theme.Muted, ""
	if !gate.OK {
		summaryInk = ink
	}
	if glyph == themes.Running {
		summary, summaryInk = "running", ink
	} else if gate.Record != nil && gate.Required && !gate.Record.Time().IsZero() {
		age = phrase.Age(time.Since(gate.Record.Time()))
	}
	room := width - nameWidth - 2
	if gate.ID == model.GateLocalize && !strings.Contains(summary, " ") {
		summary = draw.CutLeft(summary, room)
	}
	if draw.Width(summary)+len(age) >= room {
		age = ""
	}
	return draw.Spread(ink.Paint(glyph)+" "+draw.Fit(name(gate), nameWidth)+summaryInk.Paint(summary), theme.Muted.Paint(age), width)
}

func (p *Pane) state() string {
	_, ink := p.mark(p.selected())
	return ink.Paint(string(p.selected().State))
}

// reason is the one thing to know about the selected gate.
func (p *Pane) reason() string {
	switch status := p.host.Status; {
	case !status.Started:
		return "There is no task here yet. A task keeps the proof of one fix."
	case status.LeftBehind:
		return "This task belongs to branch " + status.Info.Branch + "."
	}
	return p.selected().Detail
}

func (p *Pane) why(width int) []string {
	theme, gate := p.host.Theme, p.selected()
	lines := draw.Prose(p.reason(), width)
	for _, doubt := range gate.Doubts {
		if doubt.Message != gate.Detail {
			lines = slices.Concat(lines, []string{""}, draw.Wrap(theme.Warn, doubt.Message, width))
		}
		if doubt.Waiver != "" {
			lines = append(lines, draw.Wrap(theme.Muted, "Waived: "+doubt.Waiver, width)...)
		}
	}
	if doubt := gate.Standing(); doubt != nil && doubt.Advice != "" {
		lines = append(lines, draw.Wrap(theme.Muted, doubt.Advice, width)...)
	}
	if gate.ID == model.GateEdge {
		for _, edge := range p.host.Status.EdgeCases {
			lines = append(lines, p.host.EdgeLines(edge, width)...)
		}
	}
	return lines
}

func (p *Pane) notes(width int) []string {
	theme, status := p.host.Theme, p.host.Status
	lines := draw.Prose(status.Info.Goal, width)
	if len(status.Uncommitted) > 0 {
		lines = append(lines, draw.Wrap(theme.Muted, "Uncommitted: "+phrase.List(status.Uncommitted, 3)+".", width)...)
	}
	for _, warning := range status.Warnings {
		lines = append(lines, draw.Wrap(theme.Muted, warning, width)...)
	}
	return lines
}

// latest shows what was recorded last, the newest first, so that a partner's or an agent's work is seen from any tab.
func (p *Pane) latest() []string {
	theme, records := p.host.Theme, p.host.Status.Records
	var lines []string
	for i := len(records) - 1; i > 0 && len(lines) < latestRecords; i-- {
		if gist := model.GistOf(&records[i]); records[i].CarriedFrom == "" {
			lines = append(lines, theme.Muted.Paint(draw.Fit(gist.Title, nameWidth)+draw.Dotted(gist.Result, gist.Text)))
		}
	}
	return lines
}

// StripHeight is how many lines Strip returns at that width.
func StripHeight(width int) int {
	if width < stripWidth {
		return 2 + stripDetail
	}
	return 1 + stripDetail
}

// stripCells returns the strip's lines of gates, each gate with the gap before it.
func (p *Pane) stripCells(width int, focused bool) [][]string {
	theme := p.host.Theme
	var cells []string
	for i, gate := range p.gates() {
		glyph, ink := p.mark(gate)
		cell := " " + ink.Paint(glyph) + " " + name(gate)
		if i == p.list.Cursor {
			if cell = theme.Accent.Paint(themes.Pointer) + theme.Strong.Paint(cell[1:]); focused {
				cell = theme.Selected(cell)
			}
		}
		cells = append(cells, cell)
	}
	lines := slices.Collect(slices.Chunk(cells, len(cells)/(StripHeight(width)-stripDetail)))
	for _, line := range lines {
		spare := width - draw.Width(strings.Join(line, ""))
		for i := 1; i < len(line); i++ {
			line[i] = strings.Repeat(" ", min(max(spare/(len(line)-1), 0), 3)) + line[i]
		}
	}
	return lines
}

// GateInStrip is the index of the gate at a place in the strip, or -1.
func (p *Pane) GateInStrip(column, row, width int) int {
	lines := p.stripCells(width, false)
	if row < 0 || row >= len(lines) {
		return -1
	}
	for i, cell := range lines[row] {
		if column -= draw.Width(cell); column < 0 {
			return row*len(lines[0]) + i
		}
	}
	return -1
}

// Strip is the ladder for a narrow window: every gate by name, and two lines on the selected one.
func (p *Pane) Strip(width int, focused bool) []string {
	var lines []string
	for _, cells := range p.stripCells(width, focused) {
		lines = append(lines, strings.Join(cells, ""))
	}
	key, ink := p.stepKey()
	step := key + " " + ink.Paint(p.Step().Label)
	reason := p.reason()
	if gate := p.selected(); gate.Standing() != nil {
		reason += " " + gate.Standing().Advice
	}
	why := draw.Fill(draw.Prose(termtext.Line(reason), width), stripDetail)
	return append(lines, why[0], draw.Spread(why[1], step, width))
}
