package frames

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

const buggyPrice = `package shop

func Price(n int) int { return clamp(n) }

func clamp(n int) int {
	if n < 0 {
		return n * 2
	}
	return n
}
`

// withSuspects opens the tab and launches a search, on a project with a passing test and a new one that fails.
func withSuspects(t *testing.T, cmd string) (*uitest.Driver, *testrepo.Repo) {
	t.Helper()
	t.Parallel()
	const start = "package shop\nimport \"testing\"\n"
	repo := testrepo.New(t, testrepo.Files{
		"go.mod": "module shop\n", "price.go": buggyPrice, "price_test.go": start + "func TestPlain(t *testing.T) { Price(1) }\n",
	})
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{"refund_test.go": start + "func TestRefund(t *testing.T) { if Price(-5) != 0 { t.Fail() } }\n"})
	d := uitest.Open(t, repo, action.Frames, New)
	job, err := d.Host.Drill.Detach(t.Context(), model.Work{Suspects: &model.SuspectsRequest{Cmd: cmd}})
	if err != nil {
		t.Fatal(err)
	}
	d.Send(pane.Launched(job))
	return d, repo
}

func TestSuspectsAreListedAndTheirLinesMarked(t *testing.T) {
	d, repo := withSuspects(t, "")
	const marked = "▸ 7" + themes.Running + " return n * 2"
	d.Shows("Suspects for shop.TestRefund", "▸ price.go:7", "clamp: run by the failing test and 0 of 1 passing", marked)
	d.Hides("6" + themes.Running)

	d.Press("j")
	d.Refresh()
	d.Shows("▸ price.go:3", "Price: run by the failing test and 1 of 1 passing")

	d.Press("k")
	repo.Write(testrepo.Files{"price.go": "// Package shop is fixed.\n" + strings.Replace(buggyPrice, "n * 2", "0", 1)})
	d.Refresh()
	d.Shows("as in the failing run", marked)

	d.Press("j", "enter", "enter")
	d.Refresh()
	if place := d.Host.Status.Suspect(); place != "price.go:4" { // the edit has moved line 3
		t.Errorf("localize names %q", place)
	}

	partner := uitest.Open(t, repo, action.Frames, New)
	partner.Shows("Suspects for shop.TestRefund", marked)
	partner.Send(pane.Failure("panic: no\n\ngoroutine 1 [running]:\nshop.Price()\n\t/app/price.go:4 +0x1\n"))
	partner.Shows("panic: no", "Suspects", "▸ price.go:4")
	partner.Hides(themes.Running)
}

func TestASearchWithoutAFailingTestSaysSo(t *testing.T) {
	d, _ := withSuspects(t, "go test -run Plain")
	d.Shows("No test fails in `go test -run Plain`")
}

func TestTheCursorKeepsToTheFirstSuspectUntilItIsMoved(t *testing.T) {
	var p *Pane
	d := uitest.Open(t, uitest.Shop(t), action.Frames, func(host *pane.Host) *Pane {
		p = New(host)
		return p
	})
	average := model.Suspect{File: "cart.go", Line: 4, Symbol: "average", Qualified: "average"}
	checkout := model.Suspect{File: "cart.go", Line: 7, Symbol: "checkout", Qualified: "checkout"}
	rank := func(suspects ...model.Suspect) {
		soFar := &model.SuspectsResult{Tree: d.Host.Status.Tree, Suspects: suspects}
		d.Queue(p.showSearch(model.Job{ID: "a", State: runner.JobRunning, Step: "coverage 3/9", Suspects: soFar}))
		d.Settle()
	}
	rank(average, checkout)
	rank(checkout, average)
	d.Shows("coverage 3/9", "x stops it", "▸ cart.go:7")
	d.Press("j")
	rank(average, checkout)
	d.Shows("▸ cart.go:4")
}
