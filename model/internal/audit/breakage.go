package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// leftFailing are tests that failed with the fix under another command than green's, and never passed with it.
type leftFailing struct {
	run   *ledger.Record
	names []string
}

// leftOut finds what a narrower green leaves out, the latest run of each command first.
func (a *Auditor) leftOut(green *ledger.Record) []leftFailing {
	runs := a.conclusiveRuns(ledger.ArmFix)
	runs = slices.DeleteFunc(runs, func(run *ledger.Record) bool { return run.Tree != green.Tree })
	var found []leftFailing
	seen := map[string]bool{green.Cmd: true}
	for _, run := range runs {
		if seen[run.Cmd] {
			continue
		}
		seen[run.Cmd] = true
		names := failingNames(run)
		for _, other := range runs {
			if len(names) > 0 && other.Tests != nil && other != run {
				names = absent(names, a.passing(other, names))
			}
		}
		if len(names) > 0 {
			found = append(found, leftFailing{run, names})
		}
	}
	return found
}

// conclusiveRuns lists an arm's runs, the latest first.
func (a *Auditor) conclusiveRuns(arm ledger.Arm) []*ledger.Record {
	var runs []*ledger.Record
	for i := range slices.Backward(a.records) {
		if run := &a.records[i]; run.Kind == ledger.KindTest && run.Arm == arm && isConclusive(run) {
			runs = append(runs, run)
		}
	}
	return runs
}

func (a *Auditor) passing(run *ledger.Record, watch []string) []string {
	if tests := a.read(run, watch).Tests; tests != nil {
		return tests.Passing
	}
	return nil
}

// brokenByFix doubts a green that only passes because its command leaves out a test that the fix is known to break.
func (a *Auditor) brokenByFix(green *ledger.Record) []gate.Doubt {
	for _, left := range a.leftOut(green) {
		if broken := a.passedOnBase(left); len(broken) > 0 {
			message := fmt.Sprintf("%s passed on base and failed on this code (ledger line %d), and this run leaves it out.", phrase.List(broken, namedFiles), left.run.Line())
			return against(left.run, waivable(gate.Green, gate.Contradicted, gate.Waive, message, again(gate.Green, "repair what the fix breaks and run green again")))
		}
	}
	return nil
}

func (a *Auditor) passedOnBase(left leftFailing) []string {
	var passed, failed []string
	for _, base := range a.conclusiveRuns(ledger.ArmBase) {
		if base.Tests == nil {
			continue
		}
		failed = append(failed, failingNames(base)...)
		ranAll := base.Cmd == left.run.Cmd && recorded.AsRun(base).Result() != runner.Crashed && base.Tests.Failed <= len(base.Tests.Failures)
		if !base.Tests.NamesPasses && ranAll && base.Tests.Passed > 0 {
			passed = append(passed, left.names...)
		} else {
			passed = append(passed, a.passing(base, left.names)...)
		}
	}
	return absent(left.names, append(failed, absent(left.names, passed)...))
}
