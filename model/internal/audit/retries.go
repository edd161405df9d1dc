package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// passedOnlyOnRetry doubts a green in which one of red's failing tests failed again before it passed. An earlier round
// of the same command on the same code counts too.
func (a *Auditor) passedOnlyOnRetry(green *ledger.Record) []gate.Doubt {
	for i := range slices.Backward(a.records) {
		run := &a.records[i]
		if !isRoundOf(green, run) {
			continue
		}
		ofRed, _ := a.retriedTests(run)
		if len(ofRed) == 0 {
			continue
		}
		message := fmt.Sprintf("%s failed with the fix too, and passed only on a retry (ledger line %d).", phrase.List(ofRed, namedFiles), run.Line())
		step := again(gate.Green, "make it pass at the first try and run green again")
		return against(run, waivable(gate.Green, gate.Contradicted, gate.Waive, message, step))
	}
	return nil
}

// isRoundOf reports whether a run is green itself, or ran green's command on green's code.
func isRoundOf(green, run *ledger.Record) bool {
	if run.Kind != ledger.KindTest || run.Arm != ledger.ArmFix {
		return false
	}
	return run.Log == green.Log || green.Tree != "" && run.Tree == green.Tree && run.Cmd == green.Cmd
}

// retryWarnings names the tests, other than red's, that needed a retry in green.
func (a *Auditor) retryWarnings(green *ledger.Record) []string {
	_, others := a.retriedTests(green)
	if len(others) == 0 {
		return nil
	}
	return []string{termtext.Line(phrase.List(others, namedFiles)) + " passed only on a retry in green, and may be flaky."}
}

// retriedTests divides the tests that passed only on a retry into those that failed in red, and the others.
func (a *Auditor) retriedTests(run *ledger.Record) (ofRed, others []string) {
	tests := a.read(run, nil).Tests
	if tests == nil || len(tests.Retried) == 0 {
		return nil, nil
	}
	var failedInRed []string
	if red := gate.Deciding(gate.Red, a.records); gate.Closes(gate.Red, red) {
		failedInRed = failingNames(a.read(red, nil))
	}
	others = absent(tests.Retried, failedInRed)
	return absent(tests.Retried, others), others
}
