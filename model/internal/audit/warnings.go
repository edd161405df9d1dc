package audit

import (
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// warnings say what an honest drill may well show, but whoever relies on its gates should know.
func (a *Auditor) warnings(verdict *gate.Verdict) []string {
	warnings := []string{}
	if red := verdict.Gate(gate.Red); red.State == gate.Held && a.world.Snapshot() != nil {
		if base, commit := a.world.BaseCommit(), ranOn(red.Record); commit != base {
			if files, _ := a.codeChanges(red.Record, base, a.treeOf(red.Record)); len(files) > 0 {
				warnings = append(warnings, fmt.Sprintf("Red ran on %s, so it does not show that the base, %s, has the bug.", git.Short(commit), git.Short(base)))
			}
		}
	}
	if green := verdict.Gate(gate.Green); green.State == gate.Held {
		for _, left := range a.leftOut(green.Record) {
			names := termtext.Line(phrase.List(left.names, namedFiles))
			warnings = append(warnings, fmt.Sprintf("%s failed on this code (ledger line %d), and green leaves it out.", names, left.run.Line()))
		}
	}
	return warnings
}
