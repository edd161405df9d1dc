package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// isOnCodeOf reports whether a record is about the code that green saw.
func (a *Auditor) isOnCodeOf(green, record *ledger.Record) bool {
	tree := a.treeOf(record)
	if tree == "" || tree == a.treeOf(green) {
		return tree != ""
	}
	// Green may hold on another tree than its own, after a commit of a stray that it ran with.
	now := a.world.Snapshot()
	return now != nil && tree == now.Tree && len(a.stale(gate.Green, green)) == 0
}

// suiteOf is the note of the latest suite on green's code, or nil.
func (a *Auditor) suiteOf(green *ledger.Record) *ledger.Record {
	return recorded.Latest(a.records, func(r *ledger.Record) bool { return r.Suite != nil && a.isOnCodeOf(green, r) })
}

// presentSuite is the note of the latest suite on the code that is here now, or nil.
func (a *Auditor) presentSuite(green *gate.Gate) *ledger.Record {
	now := a.world.Snapshot()
	if now == nil {
		return nil
	}
	if gate.Closes(gate.Green, green.Record) && len(a.stale(gate.Green, green.Record)) == 0 {
		return a.suiteOf(green.Record)
	}
	return recorded.SuiteOn(a.records, now.Tree)
}

// suitesThatStand lists the suites whose findings no later one has answered, the latest first. A suite answers the
// earlier ones if it came to its end on green's code, and ran the same command or all that the change affects.
func (a *Auditor) suitesThatStand(green *ledger.Record) (notes []*ledger.Record) {
	answered := map[string]bool{}
	for i := range slices.Backward(a.records) {
		note := &a.records[i]
		if note.Suite == nil || answered[note.Cmd] {
			continue
		}
		notes = append(notes, note)
		if len(note.Suite.Unfinished) > 0 || !a.isOnCodeOf(green, note) {
			continue
		}
		if !note.Suite.Given {
			break
		}
		answered[note.Cmd] = true
	}
	return notes
}

func (a *Auditor) testWeakened(green *ledger.Record) []gate.Doubt {
	var names []string
	isPresent := false
	for _, note := range a.suitesThatStand(green) {
		names = append(names, recorded.Names(note.Suite.Weakened)...)
		isPresent = isPresent || len(note.Suite.Weakened) > 0 && a.isOnCodeOf(green, note)
	}
	if len(names) == 0 {
		return nil
	}
	names = distinct.Sorted(names)
	list := termtext.Line(phrase.List(names, namedFiles))
	if !isPresent {
		message := fmt.Sprintf("The old version of %s failed with an earlier fix, and the suite has not run it on this code.", list)
		return about(names, waivable(gate.Green, gate.TestWeakened, gate.RunSuite, message, advice.Do(advice.RunSuite, "run the other tests")))
	}
	message := fmt.Sprintf("The old version of %s fails with the fix. It was edited, skipped or removed, and no new version of it fails on the base.", list)
	return about(names, waivable(gate.Green, gate.TestWeakened, gate.Waive, message, advice.Do(advice.Prove, "put the test back, repair the fix and run both arms")))
}

func (a *Auditor) suiteNotRun(green *ledger.Record) []gate.Doubt {
	if !a.world.RequiresSuite() {
		return nil
	}
	isWhole := func(r *ledger.Record) bool {
		return r.Suite != nil && len(r.Suite.Unfinished) == 0 && !r.Suite.Given && a.isOnCodeOf(green, r)
	}
	if recorded.Latest(a.records, isWhole) != nil {
		return nil
	}
	return waivable(gate.Green, gate.SuiteNotRun, gate.RunSuite,
		"This repository requires the suite, and it has not run in full on this code.", advice.Do(advice.RunSuite, "run the other tests"))
}

// suiteWarnings go beside a green that counts.
func suiteWarnings(suite *gate.Suite) []gate.Warning {
	var text string
	switch {
	case suite == nil:
		text = "The suite has not run on this code, so nothing shows that the other tests still pass."
	case !suite.Complete:
		text = "The suite did not run in full: " + termtext.Line(phrase.List(suite.Record.Suite.Unfinished, namedFiles)) + "."
	default:
		return nil
	}
	return []gate.Warning{{Text: text, ForMaintainer: text, IsAboutSuite: true}}
}
