package blast

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func onAverage(t *testing.T, repo *testrepo.Repo) *uitest.Driver {
	d := uitest.Open(t, repo, action.Blast, New)
	d.Press("s")
	d.Answer("average")
	return d
}

func TestCallersFoldAndReroot(t *testing.T) {
	d := onAverage(t, uitest.Shop(t))
	d.Shows("▾ Callers 1", "▾ checkout cart.go:7", "serve cart.go:9")
	d.Click("checkout")
	d.Press("h")
	d.Shows("▸ + checkout", "▸ 7 func checkout()")
	d.Hides("serve cart.go:9")
	d.Press("b")
	d.Shows("▾ serve cart.go:9", "Callees 1")
}

func TestCallersThatArriveLateLeaveTheCursorWhereItIs(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "main"})
	d.Press("G")
	d.Shows("▸ + start")
	d.Deliver(uitest.Key("enter"))
	d.Press("g")
	d.Shows("▸ main cart.go:15", "▾ start cart.go:13 │ │ + main")
}

func TestCallersThatArriveLateDoNotEnterAnotherAnswer(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "main"})
	d.Press("G")
	d.Deliver(pane.Symbol{Target: "average"})
	d.Press("enter") // on the old answer, and it ends after the new one is shown
	d.Shows("▾ checkout cart.go:7 │ │ ▾ serve")
}

func TestAnUnknownNameCannotBeRecorded(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "nowhere"})
	d.Press("j", "l", "n")
	d.Answer("x")
	d.Press("r")
	d.Shows("nothing here has that name", "look up a symbol or the change first")
}

func TestTheLaddersStepFallsBackToTheChange(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "nowhere", Record: true})
	d.Shows("Changed 2", "Record as blast?")
	d.Press("enter")
	if gate := d.Host.Status.Gate(model.GateBlast); !gate.OK {
		t.Errorf("blast is %+v", gate)
	}
}

func TestTextIsSearched(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Press("S")
	d.Answer("serve()")
	d.Shows("2 hits in 1 file", "▸ 9 func serve()")
}

func TestAnotherTaskEmptiesTheTab(t *testing.T) {
	d := onAverage(t, uitest.Shop(t))
	d.Press("G")
	d.Send(pane.Refreshed{OtherTask: true})
	d.Press("enter")
	d.Shows("See what else a fix could break.", "look up a symbol")
}
