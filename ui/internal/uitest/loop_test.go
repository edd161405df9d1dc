package uitest

import (
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func TestTheTestDecidesWhatArrivesLate(t *testing.T) {
	var got []tea.Msg
	loop := Loop{Update: func(msg tea.Msg) tea.Cmd {
		got = append(got, msg)
		if msg == "start" {
			return tea.Batch(pane.Send("slow"), pane.Send("quick"))
		}
		return nil
	}}
	loop.Deliver("start")
	for _, index := range []int{0, 0, 1, 1} { // the batch, and then its second command
		loop.Step(index)
	}
	loop.Settle()
	if want := []tea.Msg{"start", "quick", "slow"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryKeyOfTheTableCanBePressed(t *testing.T) {
	for _, a := range action.Defaults() {
		for _, name := range a.Keys {
			if got := Key(name).String(); got != name {
				t.Errorf("%q arrives as %q", name, got)
			}
		}
	}
}
