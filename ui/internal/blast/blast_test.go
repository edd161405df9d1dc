package blast

import (
	"os"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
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
	d.Shows("▾ Callers 1", "+ checkout cart.go:7")
	d.Click("checkout")
	d.Press("l")
	d.Shows("▾ checkout", "+ serve cart.go:9")
	d.Press("h")
	d.Shows("▸ + checkout", "▸ 7 func checkout()")
	d.Hides("serve cart.go:9")
	d.Press("b")
	d.Shows("+ serve cart.go:9", "Callees 1")
}

func TestCallersThatArriveLateLeaveTheCursorWhereItIs(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "main"})
	d.Press("G")
	d.Shows("▸ + start")
	d.Deliver(uitest.Key("enter"))
	d.Press("g")
	d.Shows("▸ main cart.go:15", "▾ start cart.go:13 │ │ + listen")
}

func TestCallersThatArriveLateDoNotEnterAnotherAnswer(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Send(pane.Symbol{Target: "main"})
	d.Press("G")
	d.Deliver(pane.Symbol{Target: "average"})
	d.Press("enter") // on the old answer, and it ends after the new one is shown
	d.Shows("+ checkout cart.go:7")
	d.Hides("listen cart.go")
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
	d := onAverage(t, testrepo.New(t, testrepo.Files{"cart.py": "def average():\n    pass\n"}))
	d.Press("G")
	d.Send(pane.Refreshed{OtherTask: true})
	d.Press("enter")
	d.Shows("See what else a fix could break.", "look up a symbol")
}

func TestThePickerNarrowsWithEachLetter(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	d.Press("s")
	d.Shows("serve function · cart.go:9")
	d.Press("c", "k", "t")
	d.Shows("▸ checkout function", "Look up “ckt”")
	d.Press("enter")
	d.Shows("checkout 1 caller · 1 callee")
	d.Hides("builtin")
}

func TestFileAndLineKeepsItsLine(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Blast, New)
	for query, want := range map[string]string{"cart.go:4": "▸ 4 return total", "cart.go:2": "no definition is around", "tsh:2": "▸ 2 if grep"} {
		d.Press("s")
		d.Answer(query)
		d.Shows(want)
	}
}

func TestCallersAreGroupedAndFarTestsAreFound(t *testing.T) {
	repo := uitest.Shop(t)
	repo.Write(testrepo.Files{
		"twice.go":     "package main\n\nfunc twice() {\n\taverage(1, 1)\n\taverage(2, 2)\n}\n",
		"near_test.go": "package main\n\nimport \"testing\"\n\nfunc TestNear(t *testing.T) { average(1, 1) }\n",
		"far_test.go":  "package main\n\nimport \"testing\"\n\nfunc TestFar(t *testing.T) { start() }\n",
	})
	d := onAverage(t, repo)
	d.Shows("4 callers (2 in tests) · 0 callees · 2 tests", "+ twice 2 calls twice.go:4", "TestFar through start")
	d.Click("twice")
	d.Shows("▸ 4● average(1, 1)", "5● average(2, 2)")
}

func TestOnlyTheTestsThatReachItAreRunAndNothingIsRecorded(t *testing.T) {
	const header = "package bell\n\nimport \"testing\"\n\n"
	repo := testrepo.New(t, testrepo.Files{
		"go.mod":       "module example.com/bell\n",
		"bell.go":      "package bell\n\nfunc ring() {}\n\nfunc visit() { ring() }\n",
		"near_test.go": header + "func TestNear(t *testing.T) { ring() }\n\nfunc TestOther(t *testing.T) { t.Fail() }\n",
		"far_test.go":  header + "func TestFar(t *testing.T) { visit() }\n",
	})
	d := uitest.Open(t, repo, action.Blast, New)
	d.Send(pane.Symbol{Target: "ring"})
	d.Press("R")
	d.Shows("Run this command?")
	d.Press("enter")
	d.Refresh()
	runs := d.Host.Tryouts.Runs
	if len(runs) != 1 || runs[0].Tests == nil || runs[0].Tests.Passed != 2 || runs[0].Exit != 0 {
		t.Fatalf("the runs are %+v", runs)
	}
	if _, err := os.Stat(repo.Path(".drill")); err == nil || d.Host.Tab != action.Run {
		t.Errorf("the tab is %v, and looking for a ledger gave %v", d.Host.Tab, err)
	}
}

func TestItOpensOnTheChangeAndThenOnTheLocalizedLine(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Blast, New)
	d.Shows("The change", "▾ cart.go", "▸ + average cart.go:3")
	d.Press("tab", "j", "m", "enter")
	d.Shows("average 1 caller", "▸ 4 return total")
}

func TestAFailureInOnePackageDoesNotStopTheTestsOfTheNext(t *testing.T) {
	const imports = "\n\nimport (\n\t\"testing\"\n\n\t\"example.com/bell\"\n)\n\n"
	d := uitest.Open(t, testrepo.New(t, testrepo.Files{
		"go.mod":            "module example.com/bell\n",
		"bell.go":           "package bell\n\nfunc Ring() {}\n",
		"door/door_test.go": "package door" + imports + "func TestDoor(t *testing.T) { bell.Ring(); t.Fail() }\n",
		"gate/gate_test.go": "package gate" + imports + "func TestGate(t *testing.T) { bell.Ring(); t.Fail() }\n",
	}), action.Blast, New)
	d.Send(pane.Symbol{Target: "Ring"})
	d.Press("R", "enter")
	d.Queue(flow.Try(d.Host, d.Host.Tryouts.Runs[0].Again()))
	d.Settle()
	runs := d.Host.Tryouts.Runs
	if len(runs) != 2 || runs[0].Tests.Failed != 2 || runs[1].Tests.Failed != 2 {
		t.Fatalf("the runs are %+v", runs)
	}
}
