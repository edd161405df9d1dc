package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/testterm"
)

func updating() bool { return flag.Lookup("update").Value.String() == "true" }

// steady masks what differs from one run to the next, and keeps the width of every line.
func steady(screen string) string {
	for pattern, mask := range map[string]string{
		`\b[0-9a-f]{7}\b`: "0000000", `\b\d\d:\d\d\b`: "00:00", `\d{8}T\d{6}`: "00000000T000000", `\b[0-9a-f]{40}\b`: strings.Repeat("0", 40),
		`\b\d\.\ds\b`: "0.0s",
	} {
		screen = regexp.MustCompile(pattern).ReplaceAllString(screen, mask)
	}
	return screen + "\n"
}

// looksAs compares the screen with its golden file, once it has had the time to become that.
func looksAs(t *testing.T, term *testterm.Terminal, name string) {
	t.Run(name, func(t *testing.T) {
		want, _ := os.ReadFile(filepath.Join("testdata", t.Name()+".golden"))
		limit := 20 * time.Second
		if updating() {
			limit = time.Second
		}
		term.Await(limit, func(screen string) bool { return steady(screen) == string(want) })
		if regexp.MustCompile(`minutes? ago| \dm │`).MatchString(term.Text()) {
			t.Skip("this machine took over a minute to get here, so the ages on the screen have moved on")
		}
		golden.RequireEqual(t, steady(term.Text()))
	})
}

const (
	pythonCart = "def total(prices):\n    return sum(prices)\n\n\ndef average(prices):\n%s    return total(prices) / len(prices)  # 平均\n"
	traceback  = `Traceback (most recent call last):
  File "/usr/lib/python3.11/runpy.py", line 198, in _run_module_as_main
  File "/usr/lib/python3.11/runpy.py", line 88, in _run_code
  File "/srv/shop/checkout.py", line 5, in checkout
  File "/srv/shop/cart.py", line 8, in average
ZeroDivisionError: division by zero
`
	// tapTest stands in for a test runner, so that the screens depend on no toolchain.
	tapTest = `echo 'TAP version 13'; echo 'ok 1 - sums the prices'
if grep -q 'if not prices' cart.py; then echo 'ok 2 - averages an empty cart'; echo 1..2; exit; fi
echo 'not ok 2 - averages an empty cart'; echo '# cart.py:6: division by zero'; echo 1..2; exit 1
`
)

func TestScreens(t *testing.T) {
	testrepo.Long(t)
	t.Parallel()
	for _, size := range [][2]int{{80, 24}, {120, 36}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) {
			t.Parallel()
			o := newOperator(t, testrepo.New(t, testrepo.Files{
				"cart.py": fmt.Sprintf(pythonCart, ""), "checkout.py": "from cart import average\n\n\ndef checkout(prices):\n    return average(prices)\n",
			}))
			o.repo.Git("checkout", "-qb", "fix/empty-cart")
			term := testterm.Start(t, o.command(), size[0], size[1])
			term.Shows("no task yet")
			looksAs(t, term, "empty")

			o.repo.Write(testrepo.Files{"cart.py": fmt.Sprintf(pythonCart, "    if not prices:\n        return 0\n"), "tests/cart.sh": tapTest})
			o.repo.Commit("Average an empty cart to zero\n\nChecking out an empty cart divided by zero.")
			o.exits(0, "start", "empty-cart", "--issue", "296")
			o.exits(0, "locate", "average")
			o.exits(0, "record", "edge", "--text", "a cart of free items", "--", "true")
			o.becomesReady()
			term.Shows("   READY")
			term.Paste(traceback)
			term.Shows("ZeroDivisionError")
			looksAs(t, term, "frames")
			for _, screen := range []struct{ name, keys, shows string }{
				{"blast", "b", "Callers"}, {"source", testterm.Tab, "bug is here"}, {"tests", "3[", "Failed on the base"}, {"run", "v", "not ok 2"},
				{"review", "4", "if not prices"}, {"pr", "5", "What changed"},
				{"ledger", "6", "Brief"}, {"board", "t", "Tasks"},
				{"prove", escape + "p", "Prove the fix"}, {"palette", escape + ":run", "Commands"}, {"help", escape + "?", "Keys"},
			} {
				term.Press(screen.keys)
				term.Shows(screen.shows)
				looksAs(t, term, screen.name)
			}
		})
	}
}

// TestPicture makes the README's picture when PICTURE names its file.
func TestPicture(t *testing.T) {
	file := os.Getenv("PICTURE")
	if file == "" {
		t.Skip("`make picture` runs this")
	}
	cmd := exec.Command("drill-tui", "demo", "--theme", "dark")
	cmd.Env = append(os.Environ(), "COLORTERM=truecolor")
	term := testterm.Start(t, cmd, 120, 28)
	enterUntilTheWrongFixIsCaught(term)
	term.Shows("Failing  1", "Fixed  1", "▸ 12")
	if err := os.WriteFile(file, []byte(term.SVG()), 0o644); err != nil {
		t.Fatal(err)
	}
	term.Press("q")
	term.Exit()
}
