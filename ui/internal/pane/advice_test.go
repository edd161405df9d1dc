package pane

import (
	"testing"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
)

func TestAdviceNamesKeys(t *testing.T) {
	h := &Host{Keys: action.Defaults()}
	got := h.Advise(model.Advice{Steps: []model.Next{{Action: model.ActionProve, Why: "prove it"}, {Action: model.ActionRunRed, Why: "run red"}}})
	if want := "Prove it with p, or run red with “" + h.Keys.Get(action.RunRed).Title + "” under :."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
