package review

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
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
	d.Shows("2 files +4 −1", "▸ cart.go", "- return total / count", "4 + return total / max(count, 1)")
	d.Press("]", "]")
	d.Shows("▸ tests/cart.sh", "There are no more files that way.")
}

func TestAVerdictHasNoDefaultAndABlockerNeedsAFail(t *testing.T) {
	d := uitest.Open(t, uitest.StartedShop(t), action.Review, New)
	markTheFix(d)
	d.Shows("1 blocker to record", "✗ This hides the empty cart")
	d.Press("enter")
	d.Shows("● undecided", "You raise:", "cart.go:4")
	d.Press("enter")
	d.Shows("Choose PASS or FAIL")
	d.Press("space", "enter")
	d.Shows("A review with a blocker does not pass")
	d.Press("space", "enter")
	d.Shows("1 open blocker", "✗ This hides the empty cart (blocker 1 from")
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

// failedShop has a recorded blocker on the fix's line.
func failedShop(t *testing.T) *testrepo.Repo {
	repo := uitest.StartedShop(t)
	request := model.VerdictRequest{Verdict: ledger.Fail, Blockers: []string{"cart.go:4: This hides the empty cart"}, By: "Ada"}
	if _, err := uitest.OpenDrill(t, repo).RecordVerdict(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestABlockerStaysUntilItIsTicked(t *testing.T) {
	d := uitest.Open(t, failedShop(t), action.Review, New)
	d.Press("enter")
	d.Shows("These stay open until you tick them")
	d.Press("esc", "i", "space")
	d.Shows("[✓] cart.go:4: This hides", "✓ This hides the empty cart (blocker 1 from Ada, resolved with your next verdict)")
	d.Press("enter")
	d.Shows("You resolve:")
	d.Press("space", "enter")
	d.Shows("last verdict PASS")
	d.Hides("This hides")
}

func TestABlockerFollowsItsLineAndAPassOnChangedCodeResolvesIt(t *testing.T) {
	repo := failedShop(t)
	repo.Write(testrepo.Files{"cart.go": "// Package main is a shop.\n" + repo.Git("show", "HEAD:cart.go") + "\n"})
	d := uitest.Open(t, repo, action.Review, New)
	d.Shows("cart.go +2 −1 • not committed", "1•+ // Package main", "5 + return", "[ ] cart.go:5: This hides")
	repo.Commit("Say what the package is")
	d.Refresh()
	d.Hides("not committed", "•+")
	d.Press("enter")
	d.Shows("a PASS resolves these in your name")
	d.Press("space", "enter")
	d.Hides("This hides")
}

func TestTicksAreKeptUntilTheCodeChanges(t *testing.T) {
	repo := uitest.StartedShop(t)
	d := uitest.Open(t, repo, action.Review, New)
	d.Resize(90, 14)
	d.Hides("To check")
	d.Press("space")
	d.Shows("there is nothing to tick here")
	d.Press("i", "space", "space")
	d.Shows("2 of")

	partner := uitest.Open(t, repo, action.Review, New)
	partner.Shows("2 of")
	repo.Write(testrepo.Files{"tax.go": "package main\n"})
	partner.Refresh()
	partner.Shows("0 of")
}

func TestChangedOldTestsAreFlagged(t *testing.T) {
	const tests = "package main\n\nimport \"testing\"\n\nvar rows = []int{\n\t1,\n}\n\nfunc TestSum(t *testing.T) {\n\tcheck(t, 3)\n}\n"
	for name, tc := range map[string]struct{ from, to, want string }{
		"an edit":     {"check(t, 3)", "check(t, 4)", "! This changes an old test: TestSum."},
		"a skip":      {"\tcheck", "\tt.Skip()\n\tcheck", "! This adds to an old test: TestSum."},
		"an old row":  {"1,", "2,", "! This changes what the old tests use."},
		"a new row":   {"1,", "1,\n\t2,", ""},
		"a new test":  {"3)\n}\n", "3)\n}\n\nfunc TestNew(t *testing.T) {\n}\n", ""},
		"the imports": {`"testing"`, `t "testing"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.New(t, testrepo.Files{"go.mod": "module shop\n", "cart_test.go": tests})
			repo.Write(testrepo.Files{"cart_test.go": strings.Replace(tests, tc.from, tc.to, 1)})
			d := uitest.Open(t, repo, action.Review, New)
			d.Shows("cart_test.go", tc.want)
			if tc.want == "" {
				d.Hides("! This")
			}
		})
	}
}

func TestAFileIsOpenedFromElsewhere(t *testing.T) {
	d := uitest.Open(t, uitest.Shop(t), action.Review, New)
	d.Send(pane.FileDiff("tests/cart.sh"))
	d.Shows("▸ tests/cart.sh")
}
