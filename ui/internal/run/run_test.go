package run

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func runLinter(t *testing.T, d *uitest.Driver, command string) {
	if _, err := d.Host.Drill.Run(t.Context(), model.RunRequest{Gate: model.GateHygiene, Cmd: command}); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
}

func TestWithNoRunEveryKeySaysSo(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Run, New)
	for _, key := range []string{"enter", "r", "v", "[", "n", "y"} {
		d.Press(key)
		d.Shows("Nothing has run yet.", "nothing has run yet")
	}
}

func TestASearchGoesOnInRedBesideGreen(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Run, New)
	d.Press("L", "/")
	d.Answer("sums")
	d.Press("v", "n")
	d.Shows("▸ ok 1 - sums the prices │ ▸ ok 1 - sums the prices", "✗ not ok 2")
	d.Press("v")
	d.Hides("not ok 2")
}

func TestANewRunIsShownUnlessTheUserChoseAnEarlierOne(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Run, New)
	d.Shows("run 2 of 2", "1 fixed · 1 passed")
	runLinter(t, d, "echo first-lint")
	d.Shows("run 3 of 3", "first-lint")
	d.Press("[", "[", "[")
	d.Shows("run 1 of 3", "There are no more runs that way.")
	runLinter(t, d, "echo second-lint")
	d.Shows("run 1 of 4", "1 fixed")
	d.Press("o")
	d.Answer("second")
	d.Shows("run 4 of 4")
}

func TestTheFailureGoesToFrames(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Run, New)
	d.Shows("▸ averages an empty cart")
	d.Press("enter")
	if top := uitest.LastSent[graph.Trace](d).Top; top == nil || top.File != "cart.go" || top.Line != 4 {
		t.Errorf("the top frame is %+v", top)
	}
}

func TestARecordedCommandRunsAgainOnceItIsTrusted(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Run, New)
	runLinter(t, d, "echo lint")
	d.Press("r")
	d.Shows("Run this command?")
	d.Press("enter")
	d.Shows("run 2 of 2")
}

func TestALogThatIsCutShortIsCountedAgain(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Run, New)
	runLinter(t, d, "seq 500")
	d.Press("/")
	d.Answer("400")
	d.Shows("▸ 400", "of 500")
	if err := os.WriteFile(d.Host.Status.Runs[0].Path, []byte("one\n400\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	d.Send(pane.LogsGrew{})
	d.Press("n")
	d.Shows("▸ 400", "line 1 of 2")
}

func TestLongLinesScrollOrWrap(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Run, New)
	runLinter(t, d, `printf '%0100d%s\n' 0 far-$((1+1))`)
	d.Hides("far-2")
	d.Press("l")
	d.Shows("far-2", "column 21")
	d.Press("w")
	d.Shows("far-2")
	d.Hides("column 21")
}

func TestAKeyThatComesBeforeTheTestsAreReadIsNotLost(t *testing.T) {
	d := uitest.Open(t, uitest.ProvenShop(t), action.Run, New)
	d.Deliver(pane.Refreshed{OtherTask: true})
	d.Press("L")
	d.Shows("ok 1 - sums the prices")
}
