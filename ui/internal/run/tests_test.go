package run

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

const (
	buggyTotal = `package cart

func Total(prices ...int) (total int) {
	for _, price := range prices[1:] {
		total += price
	}
	return total
}
`
	oldTests = `package cart

import "testing"

func TestFree(t *testing.T) {
	if Total(0) != 0 {
		t.Error("a free item costs something")
	}
}
`
	newTests = `
func TestTotal(t *testing.T) {
	for _, price := range []int{0, 3, 4} {
		t.Run("", func(t *testing.T) {
			t.Log("checking", price)
			if got := Total(price); got != price {
				t.Errorf("got %d, want %d", got, price)
			}
		})
	}
}
`
)

var fixedTotal = testrepo.Files{"cart.go": strings.Replace(buggyTotal, "[1:]", "", 1)}

// openCart opens the tab on a Go project whose new test fails in two of its three rows.
func openCart(t *testing.T) (*uitest.Driver, *testrepo.Repo) {
	t.Helper()
	t.Parallel()
	repo := testrepo.New(t, testrepo.Files{"go.mod": "module cart\n", "cart.go": buggyTotal, "cart_test.go": oldTests})
	repo.Git("checkout", "-qb", "fix")
	repo.Write(testrepo.Files{"cart_test.go": oldTests + newTests})
	if _, err := uitest.OpenDrill(t, repo).Start(t.Context(), model.StartRequest{}); err != nil {
		t.Fatal(err)
	}
	return uitest.Open(t, repo, action.Run, New), repo
}

func try(d *uitest.Driver, line string) {
	d.Queue(flow.Try(d.Host, model.TryRequest{Cmd: line}))
	d.Settle()
}

func TestTheFirstFailureAndItsSourceAreInViewAtOnce(t *testing.T) {
	d, _ := openCart(t)
	try(d, "go test .")
	d.Shows("2 failed", "not recorded", "▸ TestTotal/#01 new", "got 0, want 3", "cart_test.go:16", `t.Errorf("got %d, want %d"`)
	d.Hides("want 4", "TestFree ")
	d.Press("j")
	d.Shows("got 0, want 4")
	d.Press("L")
	d.Shows("=== RUN TestTotal/#02")
	d.Press("L")
	d.Shows("▸ TestTotal/#02")
}

func TestARerunUpdatesItsRowAndRecordsNothing(t *testing.T) {
	d, repo := openCart(t)
	try(d, "go test .")
	repo.Write(fixedTotal)
	d.Press("r")
	d.Shows("1 failed", "1 fixed", "Ran again, without recording")
	d.Press("R")
	d.Shows("2 fixed")
	d.Press("R")
	d.Shows("no test is failing")
	d.Refresh()
	if runs := d.Host.Status.Runs; len(runs) > 0 {
		t.Errorf("recorded %v", runs)
	}
}

func TestPinnedTestsBecomeTheProof(t *testing.T) {
	d, repo := openCart(t)
	try(d, "go test .")
	d.Press("space")
	d.Shows("TestTotal/#01 new, pinned", "The proof now runs: go test")
	repo.Write(fixedTotal)
	proof, err := d.Host.Drill.Prove(t.Context(), model.ProveRequest{})
	if err != nil || !slices.Equal(proof.FailToPass, []string{"cart.TestTotal/#01"}) {
		t.Fatalf("proved %q: %v", proof.FailToPass, err)
	}
	d.Refresh()
	d.Shows("base fix", "Fixed", "pinned checking 3 ✗ ✓", "Failed on the base")
}

func TestABuildErrorComesFirstWithItsLine(t *testing.T) {
	d, repo := openCart(t)
	repo.Write(testrepo.Files{"cart.go": strings.Replace(buggyTotal, "+= price", "+= cost", 1)})
	try(d, "go test .")
	d.Shows("▸ ✗ It does not build", "undefined: cost", "for _, price := range")
	d.Press("space")
	d.Shows("select a test first")
}

func TestAFilterListsOnlyItsTests(t *testing.T) {
	d, _ := openCart(t)
	try(d, "go test .")
	d.Press("/")
	d.Answer("free")
	d.Shows("only tests with “free”", "▸ TestFree", "func TestFree")
	d.Hides("#01")
}

func TestACommandThatNamesNoTestsShowsItsLogAndSendsItsFrames(t *testing.T) {
	d, _ := openCart(t)
	try(d, "echo cart.go:4: out of range; exit 3")
	d.Shows("cart.go:4: out of range")
	if top := uitest.LastSent[graph.Trace](d).Top; top == nil || top.File != "cart.go" || top.Line != 4 {
		t.Errorf("the top frame is %+v", top)
	}
	d.Press("L")
	d.Shows("this run lists no tests")
}

func TestWatchingRunsTheTestsOfTheChange(t *testing.T) {
	d, _ := openCart(t)
	d.Queue(flow.RestartWatch(d.Host))
	d.Settle()
	d.Shows("2 failed", "TestTotal/#01 new checking 3")
	d.Press("r")
	d.Shows("Ran again")
}

func TestARunWithTooManyTestsShowsItsLogAndSaysWhy(t *testing.T) {
	d, _ := openCart(t)
	try(d, "seq -f 'ok %.0f - case' 500001 | sed '1s/^/TAP version 13\\n1..500001\\n/'")
	d.Shows("ok 500001 - case", "the run has 500,001, and the limit is 500,000")
}
