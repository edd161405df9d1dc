package ladder

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func prove(t *testing.T, d *uitest.Driver) {
	if _, err := d.Host.Drill.Prove(t.Context(), model.ProveRequest{Cmd: uitest.ShopTest}); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
}

func TestEnterStartsATaskAndSkipsOptionalGates(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Ladder, New)
	d.Shows("There is no task here yet.", "enter start a task")
	d.Press("enter", "enter")
	d.Shows("▸ ○ localize", "enter name the faulty code")
	d.Press("enter", "enter")
	d.Shows("▸ ○ blast")
	for range 5 {
		d.Send(pane.SkipGate{})
	}
	d.Shows("▸ ○ red*")
}

func TestTheCursorFollowsTheWork(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ladder, New)
	prove(t, d)
	d.Shows("✓ red* fails on base", "✓ green* passes with fix", "▸ ○ hygiene*", "enter run the linter")
}

func TestTheCursorStaysWhereTheUserPutIt(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ladder, New)
	d.Click("red*")
	prove(t, d)
	d.Shows("▸ ✓ red*", "enter show its log")
	d.Press("w")
	d.Shows("the selected gate has no doubt")
}

func TestRedSaysWhetherItIsTheReportedFailure(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ladder, New)
	trace, err := d.Host.Drill.Trace(t.Context(), []byte("panic: out of stock\n\ngoroutine 1 [running]:\nmain.reserve()\n\t/app/cart.go:1\n"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := d.Host.Drill.Localize(t.Context(), trace); err != nil {
		t.Fatal(err)
	}
	prove(t, d)
	d.Click("red*")
	d.Shows("▸ ✓ red*", "The test fails in another way")
}

func TestAnEditMakesGreenStale(t *testing.T) {
	repo := uitest.ProvenShop(t)
	d := uitest.Open(t, repo, action.Ladder, New)
	repo.Write(testrepo.Files{"tax.go": "package main\n"})
	d.Refresh()
	d.Shows("▸ ! green* stale", "enter run it again", "fix tax.go• +1")
}

func TestTheStripNamesEveryGateAndKnowsWhereEachIs(t *testing.T) {
	var ladder *Pane
	d := uitest.Open(t, uitest.StartedShop(t), action.Ladder, func(host *pane.Host) *Pane {
		ladder = New(host)
		return ladder
	})
	for _, width := range []int{40, oneLineWidth - 1, oneLineWidth, 96} {
		lines := ladder.Strip(width, true)
		if len(lines) != StripHeight(width) {
			t.Fatalf("%d lines at width %d", len(lines), width)
		}
		for index, gate := range d.Host.Status.Rungs() {
			row := index * gateLines(width) / len(d.Host.Status.Rungs())
			before, _, found := strings.Cut(termtext.Plain(lines[row]), " "+name(gate))
			if got := ladder.GateInStrip(draw.Width(before), row, width); !found || got != index {
				t.Errorf("width %d: %s is taken for gate %d in %q", width, gate.ID, got, lines[row])
			}
		}
	}
}

func TestTheSuiteIsARungUnderGreen(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Ladder, New)
	d.Click("suite")
	d.Shows("▸ ○ └ suite not run", "have not run on this code")
	if _, err := d.Host.Drill.RunSuite(t.Context(), model.SuiteRequest{Cmd: uitest.ShopTest}); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
	d.Shows("▸ ✓ └ suite 2 passed", "none newly failing")
}

func TestAFailingGreenSaysWhatStillFails(t *testing.T) {
	repo := uitest.StartedShop(t)
	repo.Write(testrepo.Files{"cart.go": "package main\n"})
	d := uitest.Open(t, repo, action.Ladder, New)
	prove(t, d)
	d.Shows("▸ ✗ green* 1 still fails", "With the fix: averages an empty cart fails.")
}

func TestASwitchedSideIsTheNextProofs(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Ladder, New)
	d.Shows("fix cart.go +1 −1", "test tests/cart.sh +3")
	d.Press("G", "j", "j", "enter")
	if file := uitest.LastSent[pane.FileDiff](d); file != "tests/cart.sh" {
		t.Errorf("opened %s", file)
	}
	if _, err := d.Host.Drill.Start(t.Context(), model.StartRequest{}); err != nil {
		t.Fatal(err)
	}
	d.Refresh()
	d.Click("test tests/cart.sh")
	for _, want := range []model.Side{model.SideFix, model.SideTest} {
		d.Press("space")
		d.Shows("▸ " + string(want) + " tests/cart.sh")
		plan, err := d.Host.Drill.PlanProof(t.Context(), model.ProveRequest{})
		if err != nil || plan.Files[1].Side != want {
			t.Fatalf("the plan has %+v, %v", plan.Files, err)
		}
	}
	d.Press("k", "k")
	d.Shows("▸ ○ pr")
}

func TestTheColumnFillsItsHeightAndNoMore(t *testing.T) {
	repo := uitest.ProvenShop(t)
	for range 20 {
		repo.Git("commit", "-q", "--allow-empty", "-m", "Change nothing")
	}
	var ladder *Pane
	uitest.Open(t, repo, action.Ladder, func(host *pane.Host) *Pane {
		ladder = New(host)
		return ladder
	})
	for height := 14; height <= 46; height++ {
		box := draw.Box{Sections: ladder.View(pane.Size{Width: 34, Height: height}, true)}
		// One row cannot hold a section, which needs a rule and a line.
		if spare := height + 2 - box.Height(); spare < 0 || spare > 1 {
			t.Errorf("%d rows are spare of %d", spare, height)
		}
	}
}
