package frames

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

const shopPanic = `panic: integer divide by zero

goroutine 1 [running]:
main.average()
	/app/cart.go:4 +0x1
net/http.first()
	/usr/local/go/src/net/http/first.go:1 +0x1
net/http.second()
	/usr/local/go/src/net/http/second.go:2 +0x1
main.checkout()
	/app/cart.go:7 +0x1
`

func withPanic(t *testing.T, repo *testrepo.Repo) *uitest.Driver {
	d := uitest.Open(t, repo, action.Frames, New)
	d.Send(pane.Failure(shopPanic))
	return d
}

func TestTheEmptyTabSaysWhatFillsIt(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Frames, New)
	d.Press("enter")
	d.Shows("Paste a panic", "paste a failure first")
}

func TestTheSourceFollowsTheCursor(t *testing.T) {
	d := withPanic(t, uitest.Shop(t))
	d.Shows("integer divide by zero", "▸ cart.go:4", "▸ 4 return total / max(count, 1)")
	d.Press("/")
	d.Answer("checkout")
	d.Resize(40, 9)
	d.Shows("▸ cart.go:7", "▸ 7 func checkout()")
	d.Press("b")
	if symbol := uitest.LastSent[pane.Symbol](d); symbol.Target != "cart.go:7" {
		t.Errorf("asked Blast for %+v", symbol)
	}
	d.Resize(90, 30)
	d.Click("cart.go:4")
	d.Shows("▸ 4 return")
}

func TestExternalFramesFold(t *testing.T) {
	d := withPanic(t, uitest.Shop(t))
	d.Press("space")
	d.Shows("nothing is folded here", "⋯ 2 frames in")
	d.Press("j", "space", "j")
	d.Shows("first.go:1", "second.go:2")
	d.Hides("2 frames in")
	d.Press("h")
	d.Shows("▸ ⋯ 2 frames in")
}

func TestTextWithoutFramesKeepsTheOldOnes(t *testing.T) {
	d := withPanic(t, uitest.Shop(t))
	d.Send(pane.Failure("only words"))
	d.Shows("That text has no frames", "▸ cart.go:4")
}

func TestAFrameThatFitsTwoFilesAsksWhich(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"a/util.py": "first = 1\n", "b/util.py": "second = 2\n"})
	d := uitest.Open(t, repo, action.Frames, New)
	d.Send(pane.Failure("util.py:1: wrong"))
	d.Shows("2 files fit")
	d.Press("space")
	d.Answer("b/")
	d.Shows("▸ 1 second = 2")
}

func TestAFailureIsOpenedFromAFile(t *testing.T) {
	repo := uitest.Shop(t)
	repo.Write(testrepo.Files{"crash.txt": shopPanic})
	d := uitest.Open(t, repo, action.Frames, New)
	d.Press("o")
	d.Answer("a file")
	d.Answer("crash.txt")
	d.Shows("▸ cart.go:4")
}

func TestTheSelectedFrameIsRecorded(t *testing.T) {
	d := withPanic(t, uitest.StartedShop(t))
	d.Press("G", "enter")
	d.Shows("Record as localize?", "at cart.go:7")
	d.Press("enter")
	if gate := d.Host.Status.Gate(model.GateLocalize); !gate.OK {
		t.Errorf("localize is %+v", gate)
	}
}

func TestTheSourceTakesTheFocusAndGivesItBack(t *testing.T) {
	d := withPanic(t, uitest.Shop(t))
	d.Press("tab", "j", "j", "j", "b")
	if symbol := uitest.LastSent[pane.Symbol](d); symbol.Target != "cart.go:7" {
		t.Errorf("asked Blast for %+v", symbol)
	}
	d.Shows("▸ cart.go:4 average", "─ cart.go:7")
	d.Press("esc", "j")
	d.Shows("▸ ⋯ 2 frames in")
}

func TestAWideScreenHasTheSourceBesideTheFrames(t *testing.T) {
	d := withPanic(t, uitest.Shop(t))
	d.Resize(150, 30)
	d.Shows("─┬─ cart.go:4", "│ 1 package main", "─┴─")
	d.Click("cart.go:7")
	d.Shows("▸ 7 func checkout()")
}

func TestThreadsOutsideTheRepositoryStartFolded(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Frames, New)
	d.Send(pane.Failure(shopPanic + "\ngoroutine 2 [sleep]:\ntime.Sleep()\n\t/usr/local/go/src/runtime/time.go:9 +0x1\n"))
	d.Shows("▾ goroutine 1", "▸ cart.go:4", "+ goroutine 2")
	d.Press("h", "h", "j", "space")
	d.Shows("+ goroutine 1", "▸ ▾ goroutine 2", "time.go:9")
}

func TestAMessageWithoutFramesIsFoundAmongTheStrings(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{
		"coupon.py":      "def redeem(code):\n    raise KeyError(f'coupon {code} has expired')\n",
		"test_coupon.py": "want = 'coupon A1 has expired'\n",
	})
	d := uitest.Open(t, repo, action.Frames, New)
	d.Send(pane.Failure("ERROR: coupon A1 has expired"))
	d.Shows("▸ coupon.py:2 redeem", "strings in the source")
	d.Hides("test_coupon.py")
}

func TestTheTasksFailureIsThereForAPartnerAndAfterARestart(t *testing.T) {
	repo := uitest.StartedShop(t)
	partner := uitest.Open(t, repo, action.Frames, New)
	busyPartner := uitest.Open(t, repo, action.Frames, New)
	busyPartner.Send(pane.Failure("cart.go:9: something else"))
	withPanic(t, repo).Press("G", "enter", "enter")

	partner.Host.FocusLadder()
	partner.Refresh()
	partner.Shows("integer divide by zero", "▸ cart.go:7")
	if partner.Host.TabFocused {
		t.Error("the partner's focus moved")
	}
	busyPartner.Refresh()
	busyPartner.Shows("▸ cart.go:9")

	restarted := uitest.Open(t, repo, action.Frames, New)
	restarted.Shows("integer divide by zero", "▸ 7 func checkout()")
	if _, err := restarted.Host.Drill.Start(t.Context(), model.StartRequest{Task: "other"}); err != nil {
		t.Fatal(err)
	}
	restarted.Send(pane.UseTask{ID: "other"})
	restarted.Shows("Paste a panic")
}

func TestAFrameOfAReleaseSaysWhatBecameOfItsLine(t *testing.T) {
	const released = "package shop\n\nfunc Half(n, by int) int {\n\treturn n / by\n}\n\nfunc Split(n int) int {\n\treturn Half(n, 0)\n}\n"
	repo := testrepo.New(t, testrepo.Files{"go.mod": "module example.com/shop\n", "half.go": released})
	repo.Git("tag", "v1.0.0")
	repo.Write(testrepo.Files{"half.go": "// Package shop sells.\n" + strings.Replace(released, "n / by", "n / (by + 1)", 1)})
	repo.Commit("Divide by one more")
	d := uitest.Open(t, repo, action.Frames, New)
	d.Send(pane.Failure("panic: no\n\ngoroutine 1 [running]:\nexample.com/shop.Half()\n\t/go/pkg/mod/example.com/shop@v1.0.0/half.go:4\n" +
		"example.com/shop.Split()\n\t/go/pkg/mod/example.com/shop@v1.0.0/half.go:8\n"))
	d.Shows("half.go:5 Half edited since; was line 4 of v1.0.0", "half.go:4 · as in v1.0.0", "▸ 4 return n / by")
	d.Shows(repo.Git("rev-parse", "--short=7", "v1.0.0")) // who last changed the line
	d.Press("j")
	d.Shows("half.go:9 Split moved from line 8 of v1.0.0", "▸ 9 return Half(n, 0)")
	d.Resize(40, 20)
	d.Shows("From v1.0.0", "half.go:5 Half edited │")
}

func TestARunsFrameIsShownInTheCodeThatRan(t *testing.T) {
	repo := uitest.StartedShop(t)
	d := uitest.Open(t, repo, action.Frames, New)
	trace, err := d.Host.Drill.TraceOn(t.Context(), []byte(shopPanic), repo.Git("rev-parse", "main^{tree}"))
	if err != nil {
		t.Fatal(err)
	}
	d.Send(trace)
	d.Shows("cart.go:4 · as in the run", "▸ 4 return total / count")
	d.Hides("not committed")
}
