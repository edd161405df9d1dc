package audit

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// This file is about the files that lay beside a run's code and were no part of it: strays and ignored files.

// Saw reports whether a tree is the code that a record is about. It may also have the strays that were there when the
// record was made, if they are unchanged.
func (a *Auditor) Saw(record *ledger.Record, tree string) bool {
	if a.treeOf(record) == tree {
		return true
	}
	if len(record.Strays()) == 0 {
		return false
	}
	unseen, known := a.unseenChanges(record, tree)
	return known && len(unseen) == 0
}

func (a *Auditor) unseenChanges(record *ledger.Record, tree string) (unseen []git.Change, known bool) {
	changes, known := a.world.Changes(a.treeOf(record), tree)
	return slices.DeleteFunc(slices.Clone(changes), func(change git.Change) bool {
		return change.Status == git.Added && record.Strays()[change.Path] == change.ID
	}), known
}

// failsInCleanCheckout doubts a pass in place if `prove` failed on the same code, and a file that is not committed
// explains the difference.
func (a *Auditor) failsInCleanCheckout(green *ledger.Record) []gate.Doubt {
	now := a.world.Snapshot()
	if green.Proof != "" || green.Tree == "" || now == nil {
		return nil
	}
	clean := recorded.Latest(a.records, func(r *ledger.Record) bool {
		return r.Proof != "" && gate.Of(r) == gate.Green && r.Tree == green.Tree && a.speaksOfSameTests(r, green)
	})
	if clean == nil || clean.Passed() {
		return nil
	}
	strays := slices.Concat(slices.Collect(maps.Keys(green.Strays())), now.Strays)
	needed := slices.Concat(a.world.Missed(clean, strays), a.newlyNamed(green, strays), green.Ignored)
	needed = slices.DeleteFunc(needed, func(file string) bool { return a.statusOf(file, green.Tree, now.Tree) == git.Added })
	if len(needed) == 0 {
		return nil
	}
	files := phrase.List(distinct.Sorted(needed), namedFiles)
	message := fmt.Sprintf("The same code failed in a clean checkout (ledger line %d), which lacks the uncommitted %s.", clean.Line(), files)
	step := advice.Do(advice.Prove, "add that to git, or to scratch.files if each clone has its own; then run both arms")
	return against(clean, waivable(gate.Green, gate.Contradicted, gate.Prove, message, step))
}

// speaksOfSameTests is false for a run of another command in which only other tests than red's failed.
func (a *Auditor) speaksOfSameTests(run, green *ledger.Record) bool {
	failing := failingNames(run)
	red := gate.Deciding(gate.Red, a.records)
	if run.Cmd == green.Cmd || len(failing) == 0 || red == nil {
		return true
	}
	return len(absent(failing, failingNames(red))) < len(failing)
}

// newlyNamed picks the files whose names the change brought into the code. A test may miss a file without saying so.
func (a *Auditor) newlyNamed(green *ledger.Record, files []string) []string {
	base := a.world.BaseCommit()
	changes, _ := a.world.Changes(base, green.Tree)
	sources := slices.DeleteFunc(git.Paths(changes), func(file string) bool { return !project.IsCode(file) })
	a.world.Preload(sources, base, green.Tree)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		name := []byte(path.Base(file))
		isFolder := strings.HasSuffix(file, "/")
		return isFolder || !slices.ContainsFunc(sources, func(source string) bool {
			return bytes.Contains(a.world.ReadFile(green.Tree, source), name) && !bytes.Contains(a.world.ReadFile(base, source), name)
		})
	})
}
