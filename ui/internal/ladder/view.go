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
)

func (p *Pane) glyph(gate model.Gate) (glyph string, ink themes.Ink) {
	theme := p.host.Theme
	switch {
	case p.host.Status.IsRunning(gate.ID):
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
	theme := p.host.Theme
	look := draw.Look{Theme: theme, Width: size.Width, Height: p.gates.Len(), Focused: focused}
	rows := p.gates.View(look, func(gate model.Gate) string { return p.row(gate, size.Width-draw.PointerWidth) })
	gates := draw.Section{Title: theme.Strong.Paint("Gates"), Aside: theme.Muted.Paint("* required"), Lines: rows}

	room := size.Height - len(rows) - 1
	detail := p.detail(size.Width, room)
	room -= len(detail.Lines)

	// The task's notes get room first, and are drawn last.
	var extras []draw.Section
	for _, extra := range []draw.Section{{Title: "Task", Lines: p.notes(size.Width)}, {Title: "Latest", Lines: p.latest()}} {
		extra.Title = theme.Strong.Paint(extra.Title)
		extra.Lines = draw.Clip(extra.Lines, size.Width, room-2)
		if len(extra.Lines) > 0 {
			extras = slices.Insert(extras, 0, extra)
			room -= len(extra.Lines) + 1
		}
	}
	// The detail takes the room that is left, so that the sections below it stay in place as the cursor moves.
	detail.Lines = draw.Fill(detail.Lines, len(detail.Lines)+room)
	return append([]draw.Section{gates, detail}, extras...)
}

// detail explains the selected gate, and says what Enter will do.
func (p *Pane) detail(width, height int) draw.Section {
	gate := p.selected()
	key, stepInk := p.stepKey()
	step := draw.Hang(key+"  ", stepInk, p.Step().Label, width)
	why := draw.Clip(p.why(width), width, height-len(step)-1)
	_, stateInk := p.glyph(gate)
	return draw.Section{
		Title: p.host.Theme.Strong.Paint(string(gate.ID)),
		Aside: stateInk.Paint(string(gate.State)),
		Lines: slices.Concat(why, []string{""}, step),
	}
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
	glyph, ink := p.glyph(gate)
	summary := termtext.Line(gate.Summary)
	summaryInk := theme.Muted
	if !gate.OK {
		summaryInk = ink
	}
	age := ""
	if glyph == themes.Running {
		summary = "running"
		summaryInk = ink
	} else if gate.Record != nil && gate.Required && !gate.Record.Time().IsZero() {
		age = phrase.Age(time.Since(gate.Record.Time()))
	}
	room := width - nameWidth - 2
	// Of a path, the end says the most.
	if gate.ID == model.GateLocalize && !strings.Contains(summary, " ") {
		summary = draw.CutLeft(summary, room)
	}
	if draw.Width(summary)+len(age) >= room {
		age = ""
	}
	label := name(gate)
	if gate.ID == model.SuiteRung {
		label = theme.Muted.Paint(themes.Branch) + " " + label
	}
	return draw.Spread(ink.Paint(glyph)+" "+draw.Fit(label, nameWidth)+summaryInk.Paint(summary), theme.Muted.Paint(age), width)
}

// reason is the one thing to know about the selected gate.
func (p *Pane) reason() string {
	status := p.host.Status
	switch {
	case len(status.Restorable) > 0:
		return "A removed task has a copy: " + phrase.List(status.Restorable, 3) + "."
	case !status.Started:
		return "There is no task here yet. A task keeps the proof of one fix."
	case status.LeftBehind:
		return "This task belongs to branch " + status.Info.Branch + "."
	}
	return p.selected().Detail
}

func (p *Pane) why(width int) []string {
	theme := p.host.Theme
	gate := p.selected()
	lines := draw.Prose(p.reason(), width)
	for _, doubt := range gate.Doubts {
		if doubt.Message != gate.Detail {
			lines = slices.Concat(lines, []string{""}, draw.Wrap(theme.Warn, doubt.Message, width))
		}
		if doubt.Waiver != "" {
			lines = append(lines, draw.Wrap(theme.Muted, "Waived: "+doubt.Waiver, width)...)
		}
	}
	if doubt := gate.OpenDoubt(); doubt != nil && doubt.Advice != "" {
		lines = append(lines, draw.Wrap(theme.Muted, doubt.Advice, width)...)
	}
	if match := p.host.Status.FailureMatch; gate.ID == model.GateRed && match != nil {
		ink := theme.Muted
		if match.Likeness == model.DifferentFailure {
			ink = theme.Warn
		}
		lines = append(lines, draw.Wrap(ink, match.Sentence, width)...)
	}
	if gate.ID == model.GateEdge {
		for _, edge := range p.host.Status.EdgeCases {
			lines = append(lines, p.host.EdgeLines(edge, width)...)
		}
	}
	return lines
}

func (p *Pane) notes(width int) []string {
	theme := p.host.Theme
	status := p.host.Status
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
	theme := p.host.Theme
	records := p.host.Status.Records
	var lines []string
	for i := len(records) - 1; i > 0 && len(lines) < latestRecords; i-- {
		if records[i].CarriedFrom == "" {
			gist := model.GistOf(&records[i])
			lines = append(lines, theme.Muted.Paint(draw.Fit(gist.Title, nameWidth)+draw.Dotted(gist.Result, gist.Text)))
		}
	}
	return lines
}
