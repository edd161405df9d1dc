package document

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

const goPanic = `=== RUN   TestAverageOfEmptyCart
--- FAIL: TestAverageOfEmptyCart (0.00s)
panic: runtime error: integer divide by zero

goroutine 7 [running]:
shop/cart.Average(...)
	/home/dev/shop/cart/total.go:42
FAIL	shop/cart	0.004s
`

func readyDrill() *Drill {
	const base, head, hash = "1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "sha256:0123456789abcdef"
	records := []ledger.Record{
		{Kind: ledger.KindLocate, Files: []string{"cart/total.go:42"}},
		{Kind: ledger.KindBlast, Files: []string{"cart/total.go", "api/checkout.go:88", "/home/dev/shop/api/checkout.go"}},
		{Kind: ledger.KindTest, Arm: ledger.ArmBase, Cmd: "go test ./cart", Exit: new(1), Head: base, Proof: "p", Tree: "base and tests", Tests: &ledger.Tests{Failed: 1, Passed: 3}, Log: "/home/dev/shop/.drill/t/logs/red.log", SHA256: hash},
		{Kind: ledger.KindTest, Arm: ledger.ArmFix, Cmd: "go test ./cart", Exit: new(0), Head: head, Tests: &ledger.Tests{Passed: 4}, Log: "green.log", SHA256: hash},
		{Kind: ledger.KindHygiene, Cmd: "go vet ./...", Exit: new(0), Head: head, Log: "vet.log", SHA256: hash},
		{Kind: ledger.KindReview, Verdict: ledger.Pass, Text: "Both callers take `0` well.", Head: head, By: "Dev", SelfReviewed: true, Log: "review.md", SHA256: hash},
	}
	return &Drill{
		Scrubber: Scrubber{Checkouts: []string{"/home/dev/shop"}, Home: "/home/dev"},
		Verdict:  gate.Evaluate("empty-cart", records), Issue: "296", Base: "main", Records: records,
		TreeOf:  func(string) string { return "committed" },
		Changed: diff.Parse("--- a/cart/total.go\n+++ b/cart/total.go\n@@ -1 +1,2 @@\n-a\n+b\n+c\n--- /dev/null\n+++ b/cart/total_test.go\n@@ -0,0 +1 @@\n+t\n"),
		Failure: goPanic, Fixed: []string{"TestAverageOfEmptyCart"}, Unnoticed: []string{"cart/total.go:50"},
		Edges:      []Edge{{Text: "one item", Command: "go test -run One ./cart", Checked: true}, {Text: "a nil cart"}},
		Unverified: []string{"the mobile client"},
	}
}

const why = "An empty cart has no average, and checkout\ncrashed on it (see #290).\n\n- zero is what the API\n  already documents"

func TestBody(t *testing.T)   { golden.RequireEqual(t, readyDrill().Body(why, "")) }
func TestReport(t *testing.T) { golden.RequireEqual(t, readyDrill().Report()) }

func TestBodyInATemplate(t *testing.T) {
	const template = "<!--\n## Thanks!\n-->\n## Type of change\n\n- [ ] Bug fix\n\n## Description\n\nFixes # (issue)\n\n**How has this been tested?**\n\n```\n# Why not paste a log\n```\n\n## Checklist for tests\n\n- [ ] Docs\n<!-- never closed"
	golden.RequireEqual(t, readyDrill().Body(why, template))
}

func TestAnAnsweredPromptIsDropped(t *testing.T) {
	for paragraph, kept := range map[string]bool{
		"Please include a summary of the change.\nList its dependencies.": false,
		"_Briefly describe the bug_":                                      false,
		"[Your text goes here]":                                           false,
		"By opening this, I agree to the licence.":                        true,
		"Please describe it, and tick one:\n- [ ] Minor":                  true,
	} {
		body := readyDrill().Body(why, "## Description\n\n"+paragraph+"\n\n## Screenshots\n\nProvide one.\n")
		if strings.Contains(body, paragraph) != kept || !strings.Contains(body, "Provide one.") {
			t.Errorf("%q should be kept: %v, in\n%s", paragraph, kept, body)
		}
	}
}

func TestTheBodyAdmitsWhatTheLedgerLacks(t *testing.T) {
	d := readyDrill()
	d.Verdict = gate.Evaluate(d.Task, d.Records[3:])
	gate.Raise(d.Gate(gate.Green), []gate.Doubt{{Code: gate.Stale, Message: "total.go changed."}})
	gate.Raise(d.Gate(gate.Review), []gate.Doubt{{Code: gate.Stale}})
	gate.Conclude(&d.Verdict)
	d.Records = append(d.Records, ledger.Record{Kind: ledger.KindNote, Text: "The linter is flaky.", By: "Dev", Waiver: &ledger.Waiver{Gate: "hygiene", Code: "contradicted"}})
	body := d.Body("", "")
	for _, said := range []string{
		"> **The red gate is open.** No test has failed on base yet.", "> **The green gate is doubted.** total.go changed.", "4 passed, **doubted**",
		"> **Waived:** `contradicted` on hygiene by Dev. The linter is flaky.", "**PASS**, which does not count", "1 of 4 required",
	} {
		if !strings.Contains(body, said) {
			t.Errorf("%q is missing from\n%s", said, body)
		}
	}
	for _, implied := range []string{"Without the fix", "Failed before", "Red ran"} {
		if strings.Contains(body, implied) {
			t.Errorf("%q is claimed in\n%s", implied, body)
		}
	}
}

func TestAHugeDrillStaysShort(t *testing.T) {
	d := readyDrill()
	for i := range 5000 {
		name := fmt.Sprint("some/long/path/to/file", i)
		d.Changed, d.Fixed = append(d.Changed, diff.File{Path: name}), append(d.Fixed, name)
		d.Records[1].Files = append(d.Records[1].Files, name+".go")
	}
	d.Failure = strings.Repeat(strings.Repeat("error ", 100)+"\n", 1000)
	visible, hidden := 0, false
	body := d.Body(why, "")
	for line := range strings.Lines(body) {
		if !hidden && line != "\n" {
			visible++
		}
		hidden = strings.HasPrefix(line, "<details>") || hidden && line != "</details>\n"
	}
	if visible > 55 || len(body) > 20_000 {
		t.Errorf("%d visible lines, %d bytes", visible, len(body))
	}
}

func TestExcerptFindsTheMessage(t *testing.T) {
	filler := strings.Repeat("compiling something\n", 50)
	for want, log := range map[string]string{
		"ZeroDivisionError: division by zero": filler + "Traceback (most recent call last):\n" + strings.Repeat("  File \"a.py\", line 1\n    f()\n", 20) + "ZeroDivisionError: division by zero\n" + filler,
		"  left: 1":                           filler + "thread 't' panicked at src/lib.rs:3:5:\nassertion `left == right` failed\n  left: 1\n" + filler,
		"the last word":                       filler + "the last word\n",
	} {
		if got := excerpt(log); !strings.Contains(got, want) || strings.Count(got, "\n") >= excerptLines {
			t.Errorf("want %q, got\n%s", want, got)
		}
	}
}
