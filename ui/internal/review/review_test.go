package review

import (
	"testing"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func markTheFix(d *uitest.Driver) {
	d.Press("/")
	d.Answer("max(")
	d.Press("m")
	d.Shows("Blocker at cart.go:4")
	d.Answer("This hides the empty cart")
}

func TestTheDiffIsWalkedByFile(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Review, New)
	d.Shows("2 files +4 -1", "▸ cart.go", "- return total / count", "4 + return total / max(count, 1)")
	d.Press("]", "]")
	d.Shows("▸ tests/cart.sh", "There are no more files that way.")
}

func TestABlockerMakesTheVerdictFail(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Review, New)
	markTheFix(d)
	d.Shows("1 blocker to record", "✗ This hides the empty cart")
	d.Press("enter")
	d.Shows("● FAIL", "cart.go:4")
	d.Press("enter")
	d.Shows("last verdict FAIL")
	d.Hides("to record")
}

func TestAnEmptyBlockerRemovesTheMark(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Review, New)
	markTheFix(d)
	d.Press("m")
	d.Answer("")
	d.Hides("to record")
}

func TestBlockersWaitWithTheirTask(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Review, New)
	markTheFix(d)
	if _, err := d.Host.Drill.Start(t.Context(), model.StartRequest{Task: "other"}); err != nil {
		t.Fatal(err)
	}
	d.Send(pane.UseTask{ID: "other"})
	d.Hides("to record")
	d.Send(pane.UseTask{ID: "fix"})
	d.Shows("1 blocker to record")
}

func TestTheCursorSurvivesADiffThatShrinks(t *testing.T) {
	repo := uitest.StartedShop(t)
	d := uitest.Open(t, repo, action.Review, New)
	d.Press("G")
	repo.Git("rm", "-q", "tests/cart.sh")
	d.Refresh()
	d.Press("y")
	d.Shows("Copied cart.go:7")
	d.Press("enter")
	d.Shows("a review is of a commit")
	repo.Git("reset", "-q", "--hard", "main")
	d.Refresh()
	d.Press("m")
	d.Shows("there is no change to look at")
}

func TestTheNotesAreShownWhereThereIsRoom(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Review, New)
	d.Shows("To check")
	d.Resize(90, 20)
	d.Hides("To check")
	d.Press("i")
	d.Shows("To check")
}
