package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// listingFormatter matches a formatter that exits with 0 whatever it lists.
var listingFormatter = lazyre.New(`\bgo(?:fmt|fumpt|imports) (?:-\w+ )*-l\b`)

// warnings say what an honest drill may well show, but whoever relies on its gates should know.
func (a *Auditor) warnings(verdict *gate.Verdict) []gate.Warning {
	var warnings []gate.Warning
	if red := verdict.Gate(gate.Red); red.State == gate.Held {
		warnings = append(warnings, a.redWarnings(red.Record)...)
	}
	if green := verdict.Gate(gate.Green); green.State == gate.Held {
		warnings = append(warnings, a.greenWarnings(green.Record)...)
		warnings = append(warnings, forEveryone(a.retryWarnings(green.Record))...)
	}
	if verdict.Gate(gate.Green).OK && a.world.Snapshot() != nil {
		warnings = append(warnings, suiteWarnings(verdict.Suite)...)
	}
	if hygiene := verdict.Gate(gate.Hygiene); hygiene.OK && !recorded.AsRun(hygiene.Record).IsNewOnly() && hygiene.Record.SHA256 != ledger.DigestOf(nil) &&
		listingFormatter().MatchString(hygiene.Record.Cmd) && !strings.Contains(hygiene.Record.Cmd, "$(") {
		warnings = append(warnings, gate.Warning{
			Text:          "Hygiene printed something, and a Go formatter exits with 0 even when it lists files; read its log.",
			ForMaintainer: "Some files may not be formatted: the lint command printed something, and a Go formatter exits with 0 even when it lists files.",
		})
	}
	return warnings
}

// forEveryone is for warnings that need no knowledge of drill-tui.
func forEveryone(texts []string) (warnings []gate.Warning) {
	for _, text := range texts {
		warnings = append(warnings, gate.Warning{Text: text, ForMaintainer: text})
	}
	return warnings
}

func (a *Auditor) redWarnings(red *ledger.Record) []gate.Warning {
	base, commit := a.world.BaseCommit(), recorded.MadeOn(red)
	if commit == base {
		return nil
	}
	if !a.differInCode(red, base, a.treeOf(red)) {
		return nil
	}
	where := fmt.Sprintf("on %s, so it does not show that the base, %s, has the bug.", git.Short(commit), git.Short(base))
	return []gate.Warning{{Text: "Red ran " + where, ForMaintainer: "The test failed " + where}}
}

func (a *Auditor) greenWarnings(green *ledger.Record) []gate.Warning {
	var warnings []gate.Warning
	if a.namesNoTest(green) {
		warnings = append(warnings, gate.Warning{
			Text:          "Green's log names no test, so a skipped one would not show; run green in place to name them.",
			ForMaintainer: "The run with the fix named no test in its output, so a skipped one would not show.",
		})
	}
	if len(green.Ignored) > 0 {
		files := termtext.Line(phrase.List(green.Ignored, namedFiles))
		risk := fmt.Sprintf("The change seems to use %s, which git ignores, so a clone may fail", files)
		warnings = append(warnings, gate.Warning{Text: risk + "; a proof runs without ignored files.", ForMaintainer: risk + "."})
	}
	if left := a.leftOut(green); len(left) > 0 {
		var names []string
		for _, failed := range left {
			names = append(names, failed.test.Name)
		}
		tests := termtext.Line(phrase.List(names, namedFiles))
		forMaintainer := tests + " failed with the fix too, and was left out of the run that passed."
		if a.failOnBaseToo(left, green) {
			forMaintainer = tests + " fails with and without the fix, and was left out of the run that passed."
		}
		warnings = append(warnings, gate.Warning{
			Text:          fmt.Sprintf("%s failed on this code (ledger line %d), and green leaves it out.", tests, left[0].seen.Line()),
			ForMaintainer: forMaintainer,
		})
	}
	return warnings
}

// failOnBaseToo reports whether the suite on green's code found all of these tests to be old failures.
func (a *Auditor) failOnBaseToo(tests []breakage, green *ledger.Record) bool {
	note := recorded.SuiteOn(a.records, green.Tree)
	if note == nil {
		return false
	}
	isNew := func(failed breakage) bool { return !slices.Contains(note.Suite.FailingOnBase, failed.test) }
	return !slices.ContainsFunc(tests, isNew)
}
