package audit

import (
	"fmt"
	"strconv"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// isConclusive reports whether a run says something about one known tree.
func isConclusive(run *ledger.Record) bool {
	undisturbed := run.Tree != "" && (run.TreeAfter == "" || run.TreeAfter == run.Tree)
	return undisturbed && !recorded.AsRun(run).ByPlugin() && recorded.AsRun(run).IsConclusive()
}

func (a *Auditor) contradictedRun(id gate.ID, run *ledger.Record) []gate.Doubt {
	if !isConclusive(run) || id == gate.Red && recorded.IsProvenByRate(run.Rate()) {
		return nil
	}
	other := recorded.Latest(a.records, func(other *ledger.Record) bool {
		same := other.Tree == run.Tree && other.Kind == run.Kind && other.Cmd == run.Cmd && (other.Proof == "") == (run.Proof == "")
		return same && other.Scratch == run.Scratch && isConclusive(other) && other.Passed() != run.Passed()
	})
	if other == nil {
		return nil
	}
	result := "failed"
	if other.Passed() {
		result = "passed"
	}
	message := fmt.Sprintf("The same command %s on the same code (ledger line %d), so it may be flaky.", result, other.Line())
	steps := []advice.Next{again(id, "make it reliable and run it again")}
	if id == gate.Red {
		steps = append(steps, advice.Do(advice.ProveByRate, "if the bug itself shows only sometimes, prove it by its rate", strconv.Itoa(recorded.RoundsFor(run.Rate()))))
	}
	return against(other, waivable(id, gate.Contradicted, gate.Waive, message, steps...))
}

func (a *Auditor) contradictedReview(review *ledger.Record) []gate.Doubt {
	seen := a.treeOf(review)
	other := recorded.Latest(a.records, func(other *ledger.Record) bool {
		return other.Kind == ledger.KindReview && objects(other) && seen != "" && a.treeOf(other) == seen
	})
	if other == nil {
		return nil
	}
	message := fmt.Sprintf("A review of the same code did not pass it (ledger line %d).", other.Line())
	fix := again(gate.Review, "answer that review with a commit and review again")
	return against(other, waivable(gate.Review, gate.Contradicted, gate.Waive, message, fix))
}

// objects reports whether a reviewer decided against the code, as opposed to giving no verdict.
// The plugin records the latter as a FAIL with no blockers and no summary.
func objects(review *ledger.Record) bool {
	silentInPlugin := review.Tree == "" && review.Text == "" && (review.Blockers == nil || *review.Blockers == 0)
	return !gate.Approves(review) && review.Verdict != "" && !review.NoVerdict && !silentInPlugin
}
