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
	// offered is the offer that was taken last, or -1.
	offered int
	// history has the text that the field began with, and then earlier answers. recalled is the index of the one in use.
	history  []string
	recalled int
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

// Set replaces the answer of a text field.
func (f *Field) Set(text string) { f.input.set(text) }

// Recall sets earlier answers, the latest first. The arrow keys step through them, as in a shell.
func (f *Field) Recall(earlier []string) *Field {
	first := f.Value()
	f.history = append([]string{first}, slices.DeleteFunc(earlier, func(text string) bool { return text == first })...)
	return f
}

// recall steps through the history, and reports whether there was an answer that way.
func (f *Field) recall(by int) bool {
	next := f.recalled + by
	if next < 0 || next >= len(f.history) {
		return false
	}
	f.history[f.recalled] = f.Value() // an edit is not lost
	f.recalled = next
	f.input.set(f.history[next])
	return true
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
	switch {
	case f.choices != nil:
		f.choose(key)
	case key == "ctrl+n" && len(f.offers) > 0:
		f.takeOffer(f.offered + 1)
	case key == "ctrl+p" && len(f.offers) > 0:
		f.takeOffer(max(f.offered, 0) - 1)
	default:
		f.input.update(msg)
	}
}

func (f *Field) choose(key string) {
	switch key {
	case "right", "l", "space":
		f.chosen = wrapAround(f.chosen+1, len(f.choices))
	case "left", "h":
		f.chosen = wrapAround(f.chosen-1, len(f.choices))
	}
}

func (f *Field) takeOffer(index int) {
	f.offered = wrapAround(index, len(f.offers))
	f.input.set(f.offers[f.offered].Text)
}

// wrapAround turns the index after the last into the first, and -1 into the last.
func wrapAround(index, count int) int { return (index + count) % count }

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
		offer := f.offers[wrapAround(f.offered+1+i, len(f.offers))]
		lines = append(lines, theme.Muted.Paint(termtext.Line("→ "+draw.Dotted(offer.Text, offer.Reason))))
	}
	return lines, cursorLine
}
