package document

import (
	"cmp"
	"slices"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// verification says what was run, and what that showed.
func (d *Drill) verification() string {
	runs := d.runs()
	if runs == "" && d.Suite == nil && len(d.Edges) == 0 {
		return "Nothing was run."
	}
	return blocks(d.fixedTests(), runs, d.redOrigin(), d.otherTests(), d.edgeCases(), d.unnoticed(d.Unnoticed))
}

// findings is verification without the table of runs, for the report, which lists every run.
func (d *Drill) findings() string {
	return blocks(d.fixedTests(), d.otherTests(), d.edgeCases(), d.unnoticed(d.Unnoticed))
}

// IsProven reports whether red and green both count.
func (d *Drill) IsProven() bool { return d.Gate(gate.Red).OK && d.Gate(gate.Green).OK }

func (d *Drill) fixedTests() string {
	red := d.Gate(gate.Red).Record
	if red == nil {
		return ""
	}
	rate := d.rate(recorded.RateText(red.Rate()))
	if !d.IsProven() {
		return rate
	}
	lead := "These tests fail without the fix, and pass with it:"
	if len(d.Fixed) == 1 {
		lead = "This test fails without the fix, and passes with it:"
	}
	item := func(test Test) string { return phrase.Join(" at ", d.code(test.Name), d.code(test.Place)) }
	return blocks(introduced(lead, folded(each(d.Fixed, item), 4, "test")), rate, d.passingOnBase(red.AlsoPassOnBase()))
}

func (s Scrubber) rate(text string) string {
	if text == "" {
		return ""
	}
	return "The bug shows only sometimes: the test " + s.text(text, longestSentence) + "."
}

func (s Scrubber) passingOnBase(tests []string) string {
	lead := "These new tests pass without the fix too, so they do not show the bug:"
	if len(tests) == 1 {
		lead = "This new test passes without the fix too, so it does not show the bug:"
	}
	return introduced(lead, folded(each(tests, s.code), 3, "test"))
}

func (s Scrubber) unnoticed(places []string) string {
	return introduced("No test fails when these parts of the fix are undone:", folded(each(places, s.code), 3, "hunk"))
}

var steps = []struct {
	gate  gate.ID
	label string
}{{gate.Red, "without the fix (red)"}, {gate.Green, "with the fix (green)"}, {gate.Hygiene, "lint"}}

func (d *Drill) runs() string {
	var rows [][]string
	for _, step := range steps {
		g := d.Gate(step.gate)
		if g.Record == nil {
			continue
		}
		result := d.result(g.Record)
		switch g.State {
		case gate.Open:
			result += ", **does not count**"
		case gate.Doubted, gate.Waived:
			result += ", **in doubt**"
		case gate.Held:
		}
		run := recorded.AsRun(g.Record)
		if run.IsNewOnly() {
			result += ", counting only findings that the base lacks"
		}
		command := d.code(run.Command())
		if red := d.Gate(gate.Red).Record; g.ID == gate.Green && red != nil && red.Cmd == g.Record.Cmd {
			command = "the same"
		}
		rows = append(rows, []string{step.label, command, result, d.codeOf(g.Record)})
	}
	return table([]string{"step", "command", "result", "commit"}, rows)
}

func (d *Drill) redOrigin() string {
	switch red := d.Gate(gate.Red).Record; {
	case red == nil:
		return ""
	case red.Proof != "":
		return "The run without the fix was in a clean checkout of the base, with only the changes to tests applied."
	case red.Tree != "":
		return "The run without the fix was in the author's working tree."
	}
	return "The run without the fix was recorded with no copy of the code that it ran on."
}

func (d *Drill) otherTests() string {
	return blocks(d.suiteLine(d.Suite), d.changedTests(d.Suite, d.weakening(), d.EditedTests))
}

// suiteLine is a quote unless the suite ran in full and found nothing, so that the author cannot drop it.
func (s Scrubber) suiteLine(suite *gate.Suite) string {
	if suite == nil {
		return quoted("**The test suite was not run** on this code, so nothing shows that the other tests still pass.")
	}
	line := "**Test suite:** " + s.text(suite.Line, longestSentence) + " (" + cmp.Or(s.code(suite.Record.Cmd), "no command") + ")"
	if !suite.OK || !suite.Complete {
		return quoted(line)
	}
	return line
}

// weakening returns green's doubt about weakened tests, or nil.
func (d *Drill) weakening() *gate.Doubt {
	doubts := d.Gate(gate.Green).Doubts
	if i := slices.IndexFunc(doubts, func(doubt gate.Doubt) bool { return doubt.Code == gate.TestWeakened }); i >= 0 {
		return &doubts[i]
	}
	return nil
}

var identifier = lazyre.New(`[\pL\pN_]+`)

// changedTests lists the tests of the base that the change touches. The suite knows what their old versions do with
// the fix. For the rest, only the source shows that they were edited.
func (s Scrubber) changedTests(suite *gate.Suite, weakening *gate.Doubt, edited []EditedTest) string {
	found := &ledger.Suite{}
	if suite != nil {
		found = suite.Record.Suite
	}
	var items []string
	for _, test := range found.Rewritten {
		items = append(items, s.code(test.Name)+" expected the old behaviour. Its old version fails with the fix, and its new version fails without it.")
	}
	for _, file := range found.NotCompiling {
		items = append(items, "The old version of "+s.code(file)+" does not compile with the fix, so its tests could not be compared.")
	}
	isNamed := map[string]bool{}
	for _, test := range slices.Concat(found.Rewritten, found.Weakened) {
		for _, word := range identifier().FindAllString(test.Name, -1) {
			isNamed[word] = true
		}
	}
	for _, test := range edited {
		switch {
		case isNamed[test.Function]:
		case test.IsRemoved:
			items = append(items, s.code(test.Function)+" was removed from "+s.code(test.File)+".")
		default:
			items = append(items, s.code(test.Function)+" in "+s.code(test.File)+" was edited.")
		}
	}
	return blocks(s.weakenedTests(found.Weakened, weakening), introduced("Existing tests that this changes:", folded(items, 5, "test")))
}

func (s Scrubber) weakenedTests(tests []ledger.TestName, weakening *gate.Doubt) string {
	if len(tests) == 0 {
		return ""
	}
	names := phrase.Join(", ", capped(each(recorded.Names(tests), s.code))...)
	line := "**This change loosens, skips or removes " + phrase.Count(len(tests), "existing test") + " that would fail with the fix:** " + names + "."
	if weakening != nil && weakening.Waiver != "" {
		line += " " + s.reasonFor(*weakening)
	}
	return quoted(line)
}

func (d *Drill) edgeCases() string {
	return introduced("Edge cases:", folded(each(d.Edges, d.edge), 5, "edge case"))
}

func (d *Drill) edge(edge Edge) string {
	text := d.text(edge.Text, 300)
	switch {
	case edge.Checked:
		return text + " (checked by " + d.code(edge.Command) + ")"
	case edge.Command != "":
		return text + " (**unchecked**: " + d.code(edge.Command) + " has not passed on this code)"
	}
	return text + " (not run)"
}
