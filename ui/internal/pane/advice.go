package pane

import (
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
)

// Advise words the model's advice with the user's keys in the place of commands.
func (h *Host) Advise(advice model.Advice) string { return advice.WithKeys(h.keyNamed) }

// Explain words an error as a sentence, whose next step names a key.
func (h *Host) Explain(err error) string { return Sentence(model.ErrorWithKeys(err, h.keyNamed)) }

// keyNamed says how to reach an action. One without a key is named as the palette lists it.
func (h *Host) keyNamed(name string) string {
	a := h.Keys.Get(action.ID(name))
	if a.Key() == "" {
		return "“" + a.Title + "” under " + h.Key(action.Palette)
	}
	return a.Key()
}
