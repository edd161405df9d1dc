package audit

import (
	"fmt"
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
func (a *Auditor) warnings(verdict *gate.Verdict) []string {
	warnings := []string{}
	if red := verdict.Gate(gate.Red); red.State == gate.Held {
		warnings = append(warnings, a.redWarnings(red.Record)...)
	}
	if green := verdict.Gate(gate.Green); green.State == gate.Held {
		warnings = append(warnings, a.greenWarnings(green.Record)...)
		warnings = append(warnings, a.retryWarnings(green.Record)...)
	}
	if verdict.Gate(gate.Green).OK && a.world.Snapshot() != nil {
		warnings = append(warnings, suiteWarnings(verdict.Suite)...)
	}
	if hygiene := verdict.Gate(gate.Hygiene); hygiene.OK && !recorded.AsRun(hygiene.Record).IsNewOnly() && hygiene.Record.SHA256 != ledger.DigestOf(nil) &&
		listingFormatter().MatchString(hygiene.Record.Cmd) && !strings.Contains(hygiene.Record.Cmd, "$(") {
		warnings = append(warnings, "Hygiene printed something, and a Go formatter exits with 0 even when it lists files; read its log.")
	}
	return warnings
}

func (a *Auditor) redWarnings(red *ledger.Record) []string {
	base, commit := a.world.BaseCommit(), recorded.MadeOn(red)
	if commit == base {
		return nil
	}
	if files, _ := a.codeChanges(red, base, a.treeOf(red)); len(files) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Red ran on %s, so it does not show that the base, %s, has the bug.", git.Short(commit), git.Short(base))}
}

func (a *Auditor) greenWarnings(green *ledger.Record) []string {
	var warnings []string
	if a.namesNoTest(green) {
		warnings = append(warnings, "Green's log names no test, so a skipped one would not show; `drill-tui run --arm fix` names them.")
	}
	if len(green.Ignored) > 0 {
		files := termtext.Line(phrase.List(green.Ignored, namedFiles))
		warnings = append(warnings, fmt.Sprintf("The change seems to use %s, which git ignores, so a clone may fail; `drill-tui prove` runs without ignored files.", files))
	}
	if left := a.leftOut(green); len(left) > 0 {
		var names []string
		for _, failed := range left {
			names = append(names, failed.test.Name)
		}
		warnings = append(warnings, fmt.Sprintf("%s failed on this code (ledger line %d), and green leaves it out.", termtext.Line(phrase.List(names, namedFiles)), left[0].seen.Line()))
	}
	return warnings
}
