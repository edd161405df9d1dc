package audit

import (
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// noFix doubts a green whose code is red's, apart from tests, comments and documents.
func (a *Auditor) noFix(red, green *ledger.Record) []gate.Doubt {
	before, after := a.treeOf(red), a.treeOf(green)
	if _, known := a.world.Changes(before, after); !known {
		return nil
	}
	var reworded []string
	for file, effect := range a.effects(red, before, after) {
		isWrittenByRed := a.statusOf(file, before, red.TreeAfter) == git.Added
		switch {
		case isWrittenByRed:
		case effect == changesCode:
			return nil
		case effect == changesWords:
			reworded = append(reworded, file)
		}
	}
	var message string
	switch {
	case before == after:
		message = "It ran on the same code as red, so something other than a fix made it pass."
	case len(reworded) > 0:
		message = fmt.Sprintf("Apart from tests, only comments, layout or documents differ from red (%s), so there is no fix.", phrase.List(reworded, namedFiles))
	default:
		message = "Only tests, or files that red wrote, differ between red and this run, so there is no fix."
	}
	return waivable(gate.Green, gate.NoFix, gate.Prove, message, advice.Do(advice.Prove, "make the fix and run both arms"))
}
