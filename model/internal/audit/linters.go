package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// linterNotRun doubts a linter that never started, although its command exited with 0.
func (a *Auditor) linterNotRun(hygiene *ledger.Record) []gate.Doubt {
	if !a.neverStarted(hygiene) {
		return nil
	}
	message := "The command exited with 0, but its log shows that it never started."
	return waivable(gate.Hygiene, gate.NotRun, gate.Redo, message, again(gate.Hygiene, "fix the command and run it again"))
}

func (a *Auditor) neverStarted(run *ledger.Record) bool {
	return recorded.AsRun(a.read(run, nil)).Result() == runner.NotRun
}

// otherCheckFailed doubts a passing linter while another one's latest run on the change failed. An edit since then
// does not clear the doubt; only a run that passes does.
func (a *Auditor) otherCheckFailed(hygiene *ledger.Record) []gate.Doubt {
	var doubts []gate.Doubt
	decided := map[string]bool{checkOf(hygiene): true}
	for i := range slices.Backward(a.records) {
		run := &a.records[i]
		check := checkOf(run)
		if run.Kind != ledger.KindHygiene || decided[check] || !a.lintedTheChange(run) {
			continue
		}
		decided[check] = true
		if run.Passed() || a.failedAlikeOnBase(run) {
			continue
		}
		code := "this code"
		if a.treeOf(run) != a.treeOf(hygiene) {
			code = "earlier code, and has not passed since"
		}
		message := fmt.Sprintf("`%s` failed on %s.", phrase.Cut(run.Cmd, 80), code)
		fix := advice.ByHand("fix its findings and run it again")
		newOnly := advice.Do(advice.LintNewOnly, "if base has them too, run it")
		doubts = append(doubts, against(run, waivable(gate.Hygiene, gate.OtherCheckFailed, gate.Waive, message, fix, newOnly))...)
	}
	return doubts
}

// checkOf is the same for two runs if the later one replaces the earlier. All guesses are one check, since each covers
// the whole change of its time.
func checkOf(run *ledger.Record) string {
	if run.Guessed {
		return ""
	}
	return recorded.AsRun(run).Command()
}

// lintedTheChange reports whether a linter really ran, and on other code than the base's.
func (a *Auditor) lintedTheChange(run *ledger.Record) bool {
	return run.Exit != nil && !a.ranOnBase(run) && !a.neverStarted(run)
}

// ranOnBase is false for a run of the plugin's, which may have seen uncommitted edits.
func (a *Auditor) ranOnBase(run *ledger.Record) bool {
	return run.Tree != "" && run.Tree == a.world.TreeOf(a.world.BaseCommit())
}

// failedAlikeOnBase reports whether the same linter printed exactly the same findings for the base.
func (a *Auditor) failedAlikeOnBase(run *ledger.Record) bool {
	if run.SHA256 == ledger.DigestOf(nil) {
		return false // without output, old and new findings cannot be told apart
	}
	return recorded.Latest(a.records, func(other *ledger.Record) bool {
		isAlike := other.Kind == ledger.KindHygiene && other.Cmd == run.Cmd && other.SHA256 == run.SHA256
		return isAlike && !other.Passed() && a.ranOnBase(other)
	}) != nil
}
