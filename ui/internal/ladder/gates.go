package ladder

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// labelWidth is the room for a gate's glyph and name.
const labelWidth = 12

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

func (p *Pane) gateRow(gate model.Gate, width int) string {
	theme := p.host.Theme
	glyph, ink := p.glyph(gate)
	label := name(gate)
	if gate.ID == model.SuiteRung {
		label = theme.Muted.Paint(themes.Branch) + " " + label
	}
	summary := termtext.Line(gate.Summary)
	summaryInk := ink
	age := ""
	switch {
	case glyph == themes.Running:
		summary = "running"
	case gate.OK:
		summaryInk = theme.Muted
		age = ageOf(gate.Record)
	}
	room := width - labelWidth
	// Of a path, the end says the most.
	if gate.ID == model.GateLocalize && !strings.Contains(summary, " ") && draw.Width(summary) > room {
		summary = draw.CutLeft(path.Base(summary), room)
	}
	if !gate.Required || draw.Width(summary+age) >= room {
		age = ""
	}
	return draw.Spread(draw.Fit(ink.Paint(glyph)+" "+label, labelWidth)+summaryInk.Paint(summary), theme.Muted.Paint(age), width)
}

// ageOf is such as "5m", and "" where there is no record or no time.
func ageOf(record *ledger.Record) string {
	if record == nil || record.Time().IsZero() {
		return ""
	}
	return phrase.Age(time.Since(record.Time()))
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

// why explains the selected gate or file.
func (p *Pane) why(width int) []string {
	theme := p.host.Theme
	if p.host.OnFiles {
		file, _ := p.files.Selected()
		keys := draw.Dotted(p.host.Key(action.SwitchSide)+" switches", p.host.Key(action.Edit)+" edits")
		return append(draw.Prose(sideMeanings[file.Side], width), theme.Muted.Paint(keys))
	}
	gate := p.selected()
	lines := draw.Prose(p.reason(), width)
	for _, doubt := range gate.Doubts {
		if doubt.Message != gate.Detail {
			lines = slices.Concat(lines, draw.Wrap(theme.Warn, doubt.Message, width))
		}
		if doubt.Waiver != "" {
			lines = append(lines, draw.Wrap(theme.Muted, "Waived: "+doubt.Waiver, width)...)
		}
	}
	lines = append(lines, draw.Wrap(theme.Muted, p.remedy(), width)...)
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

// remedy is what only the user can do about the selected gate's doubt. Enter offers the rest.
func (p *Pane) remedy() string {
	gate := p.selected()
	doubt := gate.OpenDoubt()
	if doubt == nil || doubt.Next == nil {
		return ""
	}
	byHand := slices.DeleteFunc(slices.Clone(doubt.Next.Steps), func(step model.Next) bool { return step.Action != "" })
	return p.host.Advise(model.Advice{Steps: byHand, Remark: doubt.Next.Remark})
}

// stepLines say what Enter will do.
func (p *Pane) stepLines(width int) []string {
	key, ink := p.stepKey()
	return draw.Hang(key+"  ", ink, p.stepLabel(), width)
}

func (p *Pane) stepLabel() string {
	if p.host.OnFiles {
		return "show its diff"
	}
	return p.Step().Label
}

// stepKey is what to press for the step. While a tab has the focus, Enter is the tab's.
func (p *Pane) stepKey() (key string, ink themes.Ink) {
	theme := p.host.Theme
	key = p.host.Key(action.Advance)
	if p.host.OnFiles {
		key = p.host.Key(action.OpenDiff)
	}
	if p.host.TabFocused {
		return theme.Muted.Paint(p.host.Key(action.Back) + ", " + key), theme.Muted
	}
	return theme.Accent.With(theme.Strong).Paint(key), theme.Strong
}
