package audit

import (
	"fmt"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

const namedFiles = 3

// LogProblem compares a record with the digest that its log has now, which is "" for a log that is gone.
func LogProblem(record *ledger.Record, digest string) (code gate.Code, message string) {
	switch {
	case record.SHA256 == "", record.SHA256 == digest:
		return "", ""
	case digest == "":
		return gate.LogMissing, fmt.Sprintf("Its log %s is gone.", record.LogName())
	}
	return gate.LogAltered, fmt.Sprintf("Its log %s changed after it was recorded.", record.LogName())
}

func (a *Auditor) integrity(id gate.ID, record *ledger.Record) []gate.Doubt {
	var doubts []gate.Doubt
	if code, message := LogProblem(record, a.world.LogDigest(record)); code != "" {
		doubts = redo(id, code, message)
	}
	if other := a.otherUseOfLog(record); other != nil {
		message := fmt.Sprintf("Line %d of the ledger cites the same log for another result.", other.Line())
		doubts = append(doubts, redo(id, gate.LogReused, message)...)
	}
	if record.Line() < a.lastBreak {
		message := fmt.Sprintf("The ledger was edited after this was recorded: line %d does not follow from the line before.", a.lastBreak)
		doubts = append(doubts, redo(id, gate.LedgerAltered, message)...)
	}
	return doubts
}

func (a *Auditor) otherUseOfLog(record *ledger.Record) *ledger.Record {
	name := record.LogName()
	if name == "" || !recorded.IsRun(record) {
		return nil
	}
	return recorded.Latest(a.records, func(other *ledger.Record) bool {
		sameExit := other.Exit != nil && *other.Exit == *record.Exit
		return other.LogName() == name && (other.Kind != record.Kind || other.Arm != record.Arm || !sameExit || a.restated(other, record))
	})
}

// restated reports whether a record cites an earlier run's log for code that the run is known not to have seen.
func (a *Auditor) restated(first, again *ledger.Record) bool {
	return first.Line() < again.Line() && first.Tree != "" && first.Tree != a.treeOf(again)
}

const (
	unboundMessage = "It names no commit that this repository has, so the code it saw is unknown."
	clutterHint    = "If a file is only clutter, list it in .git/info/exclude."
	outputHint     = "If the command writes a file every time, first list that in .git/info/exclude and keep it out of git."
)

func (a *Auditor) stale(id gate.ID, record *ledger.Record) []gate.Doubt {
	var compare func(id gate.ID, record *ledger.Record, seen string, now *git.Snapshot) []gate.Doubt
	switch id {
	case gate.Green, gate.Hygiene:
		compare = a.staleRun
	case gate.Review, gate.PR:
		compare = a.staleCommit
	}
	now := a.world.Snapshot()
	if compare == nil || now == nil {
		return nil
	}
	seen := a.treeOf(record)
	if seen == "" {
		return redo(id, gate.Stale, unboundMessage)
	}
	return compare(id, record, seen, now)
}

func (a *Auditor) staleRun(id gate.ID, record *ledger.Record, seen string, now *git.Snapshot) []gate.Doubt {
	switch {
	case len(now.DirtySubmodules) > 0:
		message := fmt.Sprintf("The submodule %s has uncommitted edits.", phrase.List(now.DirtySubmodules, namedFiles))
		return raise(gate.Stale, gate.Redo, message, again(id, "commit or undo them there, then run it again"))
	case record.TreeAfter != "" && record.TreeAfter != seen:
		files, _ := a.nameChanges(seen, record.TreeAfter)
		return withRemark(redo(id, gate.Stale, files+" changed while it ran."), outputHint)
	case !a.Saw(record, now.Tree):
		unseen, _ := a.unseenChanges(record, now.Tree)
		files, added := nameFiles(unseen)
		return withClutterHint(redo(id, gate.Stale, files+" changed after this run."), added)
	}
	return nil
}

// staleCommit is for the gates that are about what will be pushed.
func (a *Auditor) staleCommit(id gate.ID, _ *ledger.Record, seen string, now *git.Snapshot) []gate.Doubt {
	switch {
	case now.Dirty():
		files, added := a.nameChanges(now.Head.Tree, now.Tree)
		doubts := raise(gate.Stale, gate.Commit, "Not committed: "+files+".",
			advice.Do(advice.Commit, "commit that"), advice.ByHand("undo it; then record this again"))
		return withClutterHint(doubts, added)
	case seen != now.Head.Tree:
		files, _ := a.nameChanges(seen, now.Head.Tree)
		return redo(id, gate.Stale, files+" changed after it was recorded.")
	}
	return nil
}

func withClutterHint(doubts []gate.Doubt, added bool) []gate.Doubt {
	if added {
		return withRemark(doubts, clutterHint)
	}
	return doubts
}

// nameChanges words the difference between two trees, and says whether it adds a file.
func (a *Auditor) nameChanges(from, to string) (files string, added bool) {
	changes, _ := a.world.Changes(from, to)
	return nameFiles(changes)
}

func nameFiles(changes []git.Change) (files string, added bool) {
	if len(changes) == 0 {
		return "The code", false
	}
	for _, change := range changes {
		added = added || change.Status == git.Added
	}
	return phrase.List(git.Paths(changes), namedFiles), added
}
