package ui

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

// enterAt presses Enter at each prompt in turn.
func (c *cockpit) enterAt(prompts ...string) {
	c.t.Helper()
	for _, prompt := range prompts {
		c.shows(prompt)
		c.Press("enter")
		c.catchUp()
	}
}

func (c *cockpit) seeChanges() {
	c.catchUp()
	c.noticeChanges()
	c.catchUp()
}

func TestEnterAndAnswersLeadFromAPanicToAPRAndOnToTheNextBug(t *testing.T) {
	t.Setenv("DRILL_TEST_COMMAND", uitest.ShopTest)
	t.Setenv("DRILL_HYGIENE_COMMAND", "true")
	repo := uitest.BuggyShop(t)
	main := repo.Git("rev-parse", "main")
	c := openCockpit(t, model.Options{Dir: repo.Dir})
	c.Paste(uitest.ShopPanic)
	c.enterAt("cart.go:4", "fix/integer-divide-by-zero", "Record as localize?", "enter find what depends on it", "Record as blast?",
		"enter add an edge case", "Add an edge case")

	// The first attempt has the test and a wrong fix.
	repo.Write(testrepo.Files{"tests/cart.sh": uitest.ShopFix()["tests/cart.sh"], "cart.go": repo.Read("cart.go") + "// not the fix\n"})
	c.seeChanges()
	c.enterAt("enter run the test on base", "Prove the fix", "Not proven")
	records := c.host.Status.RecordCount
	c.Press("esc")
	c.enterAt("enter see why", "Nothing has changed since green ran")
	if c.host.Asking() || c.host.Status.RecordCount != records {
		t.Fatalf("Enter led back to the run that failed:\n%s", c.text())
	}

	repo.Write(uitest.ShopFix())
	c.seeChanges()
	c.Press("esc")
	c.enterAt("enter run the test on the fix", "Run green", "enter run the linter", "Run hygiene", "enter commit the change")
	c.Press("ctrl+u")
	c.Paste("Average an empty cart to zero")
	c.enterAt("Commit 2 files", "enter review the change", "enter verdict", "Record your review")
	c.Press("space")
	c.enterAt("● PASS", "enter preview the PR", "preview, not recorded", "Record the PR body?")
	c.shows("✓ recorded", " READY")
	if !c.host.Status.Finished || repo.Git("rev-parse", "main") != main {
		t.Fatalf("the task is not finished, or main has moved:\n%s", c.text())
	}

	first := c.host.Status
	c.Paste(strings.Replace(uitest.ShopPanic, "integer divide by zero", "index out of range", 1))
	c.enterAt("Is this a new bug?", "Is this a new bug?") // there is no default
	c.Press("down")
	c.enterAt("A new bug", "fix/index-out-of-range")
	if c.host.Status.Task == first.Task || c.host.Status.Title() == first.Title() {
		t.Fatalf("the second bug went into the first task:\n%s", c.text())
	}

	repo.Write(testrepo.Files{"tax.go": "package main\n"})
	c.seeChanges()
	c.Press("t")
	c.Paste("empty cart")
	c.enterAt("READY at " + first.Head[:7])
	c.shows("as it stood at " + first.Head[:7])
	if now := c.host.Status; now.Task != first.Task || !now.Ready || now.RecordCount != first.RecordCount {
		t.Errorf("the first task does not stand as it did:\n%s", c.text())
	}
}

func TestAnotherPersonsTaskDoesNotMoveTheScreen(t *testing.T) {
	repo := uitest.StartedShop(t)
	mine := openCockpit(t, model.Options{Dir: repo.Dir})
	if _, err := uitest.OpenDrill(t, repo).Start(t.Context(), model.StartRequest{Task: "other"}); err != nil {
		t.Fatal(err)
	}
	mine.seeChanges()
	mine.shows("Task other was started elsewhere")
	if mine.host.Status.Task != "fix" {
		t.Errorf("the screen moved to %s", mine.host.Status.Task)
	}

	partner := openCockpit(t, model.Options{Dir: repo.Dir})
	mine.Press("t")
	mine.Paste("other")
	mine.enterAt("task other")
	mine.Press("t", "down")
	mine.enterAt("task fix")
	partner.seeChanges()
	if mine.host.Status.Task != "fix" || partner.host.Status.Task != "other" {
		t.Errorf("I am on %s, and my partner on %s", mine.host.Status.Task, partner.host.Status.Task)
	}
}
