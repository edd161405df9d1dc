package document

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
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
		Failure: Failure{Text: goPanic}, FailureMatch: "The test fails with the same message as the reported failure.",
		Fixed:      []Test{{Name: "TestAverageOfEmptyCart", Place: "cart/total_test.go:1"}},
		Undo:       &Undo{Base: base, Fix: []string{"cart/total.go"}, Kept: []string{"cart/total_test.go"}},
		Unnoticed:  []string{"cart/total.go:50"},
		Edges:      []Edge{{Text: "one item", Command: "go test -run One ./cart", Checked: true}, {Text: "a nil cart"}},
		Unverified: []string{"the mobile client"},
	}
}

const why = "An empty cart has no average, and checkout\ncrashed on it (see #290).\n\n- zero is what the API\n  already documents"

func TestBody(t *testing.T)   { golden.RequireEqual(t, readyDrill().Body(why, "")) }
func TestReport(t *testing.T) { golden.RequireEqual(t, readyDrill().Report()) }

func TestBodyNamesTheBreakingCommit(t *testing.T) {
	d := readyDrill()
	d.Bisection = &ledger.Bisection{
		Result: ledger.BisectIntroduced, Commit: strings.Repeat("b4", 20), Subject: "Thank @everyone (#660)", FirstTag: "v1.16.0<img>",
	}
	if body, want := d.Body(why, ""), "introduced by b4b4b4b (#660), first in `v1.16.0<img>`."; !strings.Contains(body, want) {
		t.Errorf("the body lacks %q:\n%s", want, body)
	}
}

func TestBodyInATemplate(t *testing.T) {
	const template = "<!--\n## Thanks!\n-->\n## Type of change\n\n- [ ] Bug fix\n\n## Description\n\nFixes # (issue)\n\n**How has this been tested?**\n\n```\n# Why not paste a log\n```\n\n## Checklist for tests\n\n- [ ] Docs\n<!-- never closed"
	golden.RequireEqual(t, readyDrill().Body(why, template))
}

func TestAnAnsweredPromptIsDropped(t *testing.T) {
	for paragraph, kept := range map[string]bool{
		"Please include a summary of the change.\nList its dependencies.": false,
		"_Briefly describe the bug_":                                      false,
		"[Your text goes here]":                                           false,
		"Paste benchstat results here":                                    false,
		"Benchmarks, if any.":                                             false,
		"Release notes:\n\n- N/A":                                         true,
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
	gate.Raise(d.Gate(gate.Green), []gate.Doubt{{Code: gate.Stale, Message: "total.go changed (ledger line 3)."}})
	gate.Raise(d.Gate(gate.Review), []gate.Doubt{{Code: gate.Stale}})
	gate.Conclude(&d.Verdict)
	d.Records = append(d.Records, ledger.Record{Kind: ledger.KindNote, Text: "The linter is flaky.", By: "Dev", Waiver: &ledger.Waiver{Gate: "hygiene", Code: "contradicted"}})
	body := d.Body("", "")
	for _, said := range []string{
		"> **There is no red run: no test was seen failing without the fix.**",
		"> **There is a doubt about the run with the fix (green).** total.go changed.\n", "4 passed, **in doubt**",
		"**Waived:** `contradicted` on hygiene by Dev. The linter is flaky.", "**PASS**, which does not count", "1 of 4 required",
	} {
		if !strings.Contains(body, said) {
			t.Errorf("%q is missing from\n%s", said, body)
		}
	}
	for _, implied := range []string{"Without the fix", "passes with it", "clean checkout"} {
		if strings.Contains(body, implied) {
			t.Errorf("%q is claimed in\n%s", implied, body)
		}
	}
}

// aboveTheFold is the body without what is folded away.
func aboveTheFold(body string) string {
	return regexp.MustCompile(`(?s)<details>.*?</details>`).ReplaceAllString(body, "")
}

// eventfulDrill is ready, and has something to say in every place.
func eventfulDrill() *Drill {
	d := readyDrill()
	red := d.Gate(gate.Red).Record
	red.EditRare().Rate = &ledger.Rate{Rounds: 20, RedFailed: 10}
	red.EditRare().AlsoPassOnBase = []string{"TestOneItem"}
	d.Failure = Failure{Test: "TestAverageOfEmptyCart", Text: "total_test.go:9: differs:\n    -1\n    +0"}
	gate.SetSuite(&d.Verdict, &ledger.Record{Cmd: "go test ./...", Suite: &ledger.Suite{
		Passed: 1347, Weakened: []ledger.TestName{{Name: "cart.TestSum"}}, Rewritten: []ledger.TestName{{Name: "cart.TestRound"}}, NotCompiling: []string{"api/old_test.go"},
	}})
	gate.Raise(d.Gate(gate.Green), []gate.Doubt{{Code: gate.TestWeakened, Waiver: "The exact sum was never promised.", WaivedBy: "Dev"}})
	gate.Raise(d.Gate(gate.Hygiene), []gate.Doubt{{Code: gate.Contradicted, Message: "It failed once (ledger line 4).", Waiver: "The disk was full.", WaivedBy: "Dev"}})
	gate.Warn(&d.Verdict,
		gate.Warning{Text: "The suite is slow.", ForMaintainer: "The suite is slow.", IsAboutSuite: true},
		gate.Warning{Text: "Green leaves TestNil out.", ForMaintainer: "TestNil was left out."},
		gate.Warning{Text: "A setting is unknown."})
	d.EditedTests = []EditedTest{{Function: "TestRound", File: "cart/total_test.go"}, {Function: "TestOld", File: "cart/total_test.go", IsRemoved: true}}
	author := blocker.Act{By: "Dev", ByAuthor: true, Commit: "2222222b"}
	d.Blockers = []blocker.Blocker{
		{Text: "a nil cart panics", Raised: blocker.Act{By: "Ann", Commit: "3333333c"}, Resolved: &author},
		{Text: "a typo", Raised: author, Resolved: &author},
	}
	return d
}

func TestAnEventfulBody(t *testing.T) { golden.RequireEqual(t, eventfulDrill().Body(why, "")) }

func TestOurOwnWordsAreFoldedAway(t *testing.T) {
	ours := regexp.MustCompile(`(?i)\b(gates?|held|hygiene|blast|ledger|drill\S*|waive\w*|self-review\w*|a typo|a setting)\b`)
	lacking := eventfulDrill()
	lacking.Verdict = gate.Evaluate("t", nil)
	for _, d := range []*Drill{readyDrill(), eventfulDrill(), lacking} {
		if shown := aboveTheFold(d.Body(why, "")); ours.MatchString(shown) {
			t.Errorf("%q is in\n%s", ours.FindString(shown), shown)
		}
	}
}

func TestTheReportAndTheSummarySayWhatTheSuiteFound(t *testing.T) {
	d := eventfulDrill()
	red := d.Gate(gate.Red).Record
	summary := Proof{Red: "1 failed", Suite: d.Suite, Rate: recorded.RateText(red.Rate()), AlsoPassOnBase: red.AlsoPassOnBase()}
	for _, text := range []string{d.Report(), summary.Markdown()} {
		for _, said := range []string{"1,347 passed", "fix:** `cart.TestSum`", "`cart.TestRound` expected", "`api/old_test.go` does not compile", "10 of 20", "`TestOneItem`"} {
			if !strings.Contains(text, said) {
				t.Errorf("%q is missing from\n%s", said, text)
			}
		}
	}
}

func TestOnlyEdgeCasesThatRanGetATick(t *testing.T) {
	d := readyDrill()
	d.Verdict = gate.Evaluate(d.Task, append(d.Records, ledger.Record{Kind: ledger.KindEdge, Text: "a nil cart"}))
	if strings.Contains(d.Body(why, "")+d.Report(), "✅ edge") {
		t.Error("a case that was only listed has a tick")
	}
	d.Edges = d.Edges[:1]
	if !strings.Contains(d.Body(why, ""), "✅ edge") {
		t.Error("a checked case has no tick")
	}
}

func TestNoPromptLandsUnderWhy(t *testing.T) {
	const prompt = "Paste benchstat results here"
	for template, starts := range map[string]string{
		prompt + "\n\n- [ ] Docs":                       "- [ ] Docs\n\n## Why\n\nAn empty",
		"### Benchmarks\n\n" + prompt:                   "### Why\n\nAn empty",
		"**Benchmarks**\n\n" + prompt:                   "**Why**\n\nAn empty",
		"## Why\n\n" + prompt + "\n\n```\nold new\n```": "## Why\n\nAn empty",
		"## Motivation\n\n### Benchmarks\n\n" + prompt:  "## Motivation\n\nAn empty",
	} {
		body := readyDrill().Body(why, template)
		hasOwnHeading := strings.HasPrefix(template, "### Bench") || strings.HasPrefix(template, "**Bench")
		if !strings.HasPrefix(body, starts) || strings.Contains(body, prompt) != hasOwnHeading || len(LeftoverPrompts(template, body)) > 0 != hasOwnHeading {
			t.Errorf("%q gave\n%s", template, body)
		}
	}
}

func TestATestsOwnMessageKeepsItsShape(t *testing.T) {
	const race = "==================\nWARNING: DATA RACE\nWrite at 0x01 by goroutine 9:\n  hits.Add()\n      /home/dev/shop/hits.go:6 +0x7e\n\n" +
		"Previous read at 0x01 by goroutine 8:\n  hits.Get()\n      /home/dev/shop/hits.go:9 +0x90\n\nGoroutine 9 (running) created at:\n  hits.Test()\n      a.go:1\n"
	for text, want := range map[string]string{
		race:                           "WARNING: DATA RACE\nWrite at 0x01 by goroutine 9:\n  hits.Add()\n      hits.go:6\n\nPrevious read at 0x01 by goroutine 8:\n  hits.Get()\n      hits.go:9",
		"differs:\n\n  [\n+   -1\n  ]": "differs:\n\n  [\n+   -1\n  ]",
		"failed\n  left: 1\nstack backtrace:\n   0: begin":                  "failed\n  left: 1",
		"Error: no" + strings.Repeat("\n\tat a.B", 40) + "\nCaused by: x":   "Error: no\n\tat a.B\n\tat a.B\n\tat a.B\nCaused by: x",
		strings.Repeat("    set_up()\n", 30) + ">   assert a\nE   assert 0": ">   assert a\nE   assert 0",
		strings.Repeat("log\n", 30) + "got 1":                               strings.Repeat("log\n", 9) + "…\nlog\nlog\nlog\ngot 1",
	} {
		if got := readyDrill().quoteFailure(Failure{Test: "T", Text: text}); got != Fence("text", want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAPatchThatWouldNotApplyIsNotOffered(t *testing.T) {
	d := readyDrill()
	d.Undo = &Undo{Base: "1111111", Kept: []string{"lib.rs"}, Mixed: []string{"lib.rs"}, Patch: "-a\r\n+b\r\n"}
	if steps := d.recheck(); strings.Contains(steps, "git apply") || !strings.Contains(steps, "--patch -- lib.rs") {
		t.Error(steps)
	}
}

func TestANameThatCannotBeShownGivesNoCommands(t *testing.T) {
	d := readyDrill()
	d.Undo.Fix = []string{"a\r$(touch x)"}
	if steps := d.recheck(); strings.Contains(steps, "touch") || !strings.Contains(steps, "To check this yourself") {
		t.Error(steps)
	}
}

func TestAHugeDrillStaysShort(t *testing.T) {
	d := readyDrill()
	for i := range 5000 {
		name := fmt.Sprint("some/long/path/to/file", i)
		d.Changed = append(d.Changed, diff.File{Path: name})
		d.Fixed = append(d.Fixed, Test{Name: name})
		d.Undo.Fix = append(d.Undo.Fix, name)
		d.Records[1].Files = append(d.Records[1].Files, name+".go")
	}
	d.Failure.Text = strings.Repeat(strings.Repeat("error ", 100)+"\n", 1000)
	visible, hidden := 0, false
	body := d.Body(why, "")
	for line := range strings.Lines(body) {
		if !hidden && line != "\n" {
			visible++
		}
		hidden = strings.HasPrefix(line, "<details>") || hidden && line != "</details>\n"
	}
	if visible > 65 || len(body) > 20_000 {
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
