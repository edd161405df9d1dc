package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
)

// Field is one question of a form: a line of text, or a choice.
type Field struct {
	label       string
	placeholder string
	input       input
	choices     []string
	chosen      int
	offers      []Offer
	offered     int
}

// Offer is a ready answer for a text field, and why it is offered.
type Offer struct{ Text, Reason string }

// Text returns a text field. The placeholder shows while it is empty.
func Text(label, text, placeholder string) *Field {
	return &Field{label: label, placeholder: placeholder, input: newInput(text), offered: -1}
}

// Choice returns a field that holds one of the choices, at first the chosen one.
func Choice(label, chosen string, choices ...string) *Field {
	return &Field{label: termtext.Line(label), choices: choices, chosen: max(slices.Index(choices, chosen), 0)}
}

const yes, no = "yes", "no"

// Switch returns a choice between no and yes.
func Switch(label string, on bool) *Field {
	if on {
		return Choice(label, yes, no, yes)
	}
	return Choice(label, no, no, yes)
}

// On reports whether a Switch says yes.
func (f *Field) On() bool { return f.Value() == yes }

// Offer sets answers that ctrl+n and ctrl+p step through.
func (f *Field) Offer(offers ...Offer) *Field {
	f.offers = offers
	return f
}

// Value is the field's answer, without spaces around it.
func (f *Field) Value() string {
	if f.choices != nil {
		return f.choices[f.chosen]
	}
	return strings.TrimSpace(f.input.text())
}

func (f *Field) update(msg tea.Msg) {
	key := keyOf(msg)
	if f.choices != nil {
		step := map[string]int{"right": 1, "l": 1, "space": 1, "left": -1, "h": -1}[key]
		f.chosen = (f.chosen + step + len(f.choices)) % len(f.choices)
		return
	}
	if step := map[string]int{"ctrl+n": 1, "ctrl+p": -1}[key]; step != 0 && len(f.offers) > 0 {
		f.offered = (max(f.offered+step, -1) + len(f.offers)) % len(f.offers)
		f.input.set(f.offers[f.offered].Text)
		return
	}
	f.input.update(msg)
}

const shownOffers = 3

func (f *Field) lines(theme *themes.Theme, width int, focused bool) (lines []string, cursorLine int) {
	if f.choices != nil {
		var words []string
		for i, choice := range f.choices {
			if i == f.chosen {
				words = append(words, theme.Strong.Paint(themes.Running+" "+choice))
			} else {
				words = append(words, theme.Muted.Paint(themes.Open+" "+choice))
			}
		}
		return []string{strings.Join(words, "  ")}, 0
	}
	lines, cursorLine = f.input.lines(theme, width, focused, f.placeholder)
	for i := range min(len(f.offers), shownOffers) {
		offer := f.offers[(f.offered+1+i)%len(f.offers)]
		lines = append(lines, theme.Muted.Paint(termtext.Line("→ "+draw.Dotted(offer.Text, offer.Reason))))
	}
	return lines, cursorLine
}

// Form asks its fields' questions; with none it asks for confirmation. Enter submits the whole form.
type Form struct {
	Title string
	// Text explains what submitting will do.
	Text   string
	Fields []*Field
	// Verb names what Enter does.
	Verb   string
	Submit func() tea.Cmd
	// Advice, if set, comments on the answers as they are typed.
	Advice func() string
	// Problem is why the last submission failed.
	Problem string

	focus   int
	touched bool
	scroll  draw.List
}

// Touched reports whether the user has answered anything.
func (f *Form) Touched() bool { return f.touched }

// Update implements Dialog.
func (f *Form) Update(msg tea.Msg) func() tea.Cmd {
	key := keyOf(msg)
	step := map[string]int{"tab": 1, "down": 1, "shift+tab": -1, "up": -1}[key]
	switch {
	case isEscape(key), len(f.Fields) == 0 && (key == "n" || key == "q"):
		return dismissed
	case key == "enter", len(f.Fields) == 0 && key == "y":
		f.Problem = ""
		return f.Submit
	case len(f.Fields) == 0:
		f.scroll.Cursor += step * 3
	case step != 0:
		f.focus = (f.focus + step + len(f.Fields)) % len(f.Fields)
	default:
		f.touched = true
		f.Fields[f.focus].update(msg)
	}
	return nil
}

// View implements Dialog.
func (f *Form) View(theme *themes.Theme, width, height int) draw.Box {
	lines := draw.Prose(f.Text, width)
	if len(lines) > 0 && len(f.Fields) > 0 {
		lines = append(lines, "")
	}
	labelWidth := 0
	for _, field := range f.Fields {
		labelWidth = min(max(labelWidth, draw.Width(field.label)), width/2)
	}
	for i, field := range f.Fields {
		label := "  " + theme.Muted.Paint(draw.Fit(draw.CutLeft(field.label, labelWidth), labelWidth))
		body, cursorLine := field.lines(theme, width-labelWidth-4, i == f.focus)
		if i == f.focus {
			label = theme.Accent.Paint(themes.Pointer + " " + draw.Fit(draw.CutLeft(field.label, labelWidth), labelWidth))
			f.scroll.Cursor = len(lines) + cursorLine
		}
		for _, line := range body {
			lines = append(lines, label+"  "+line)
			label = strings.Repeat(" ", labelWidth+2)
		}
	}
	remarks := draw.Wrap(theme.Bad, f.Problem, width)
	if f.Advice != nil {
		remarks = append(remarks, draw.Wrap(theme.Warn, f.Advice(), width)...)
	}
	if remarks = draw.Clip(remarks, width, height/3); len(remarks) > 0 {
		remarks = append([]string{""}, remarks...)
	}
	from, to := f.scroll.Window(len(lines), height-2-len(remarks))
	section := draw.Section{Title: theme.Strong.Paint(termtext.Line(f.Title)), Lines: append(lines[from:to:to], remarks...)}
	if to < len(lines) {
		section.Aside = "↓ more"
	}
	return draw.Box{Ink: theme.Accent, Sections: []draw.Section{section}, Caption: caption(theme, f.hints()...)}
}

func (f *Form) hints() []string {
	hints := []string{"enter", f.Verb}
	if len(f.Fields) > 1 {
		hints = append(hints, "tab", "next")
	}
	if len(f.Fields) > 0 {
		if field := f.Fields[f.focus]; field.choices != nil {
			hints = append(hints, "space", "change")
		} else if len(field.offers) > 0 {
			hints = append(hints, "ctrl+n", "suggestion")
		}
	}
	return append(hints, "esc", "cancel")
}
