package audit

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// otherBase doubts a red that belongs to an earlier change: the base has moved since, and the fix that made its test
// pass is now in the base, or no part of the present change.
func (a *Auditor) otherBase(red *ledger.Record) []gate.Doubt {
	base := a.world.BaseCommit()
	baseOfRed := cmp.Or(red.BaseCommit, recorded.MadeOn(red))
	// A red from before the first commit had no base that could move. It has the doubt not-base.
	if a.world.Snapshot() == nil || base == "" || baseOfRed == "" || base == baseOfRed {
		return nil
	}
	if !a.differInCode(red, base, a.treeOf(red)) {
		return nil // the base has the very code that red ran on
	}
	green, files := a.firstFixAfter(red)
	if green == nil {
		return nil
	}
	present, _ := a.world.Changes(base, a.world.Snapshot().Tree)
	var message string
	switch {
	case !slices.ContainsFunc(files, func(file string) bool { return !a.hasEdit(base, file, a.treeOf(red), a.treeOf(green)) }):
		message = "The base has moved to %s since, and already has the fix to %s."
	case !slices.ContainsFunc(git.Paths(present), func(file string) bool { return slices.Contains(files, file) }):
		message = "The base has moved to %s since, and the change no longer touches %s, where the fix was."
	default:
		return nil
	}
	message = fmt.Sprintf(message, git.Short(base), phrase.List(files, namedFiles))
	return waivable(gate.Red, gate.OtherBase, gate.Prove, message, advice.Do(advice.Prove, "write a test for this change, and run both arms"))
}

// firstFixAfter finds the green that answered a red, and the files of its fix.
func (a *Auditor) firstFixAfter(red *ledger.Record) (green *ledger.Record, files []string) {
	first := recorded.First(a.records, func(r *ledger.Record) bool { return r.LogName() == red.LogName() }) // red may be carried
	for i := range a.records {
		green = &a.records[i]
		if green.Line() < first.Line() || !gate.Closes(gate.Green, green) {
			continue
		}
		if files, _ = a.codeChanges(red, a.treeOf(red), a.treeOf(green)); len(files) > 0 {
			return green, files
		}
	}
	return nil, nil
}

// hasEdit reports whether a tree has what one edit did to a file: each line occurs at least as often as the edit left
// it if the edit added it, and at most as often if the edit removed it. The tree may have later edits too.
func (a *Auditor) hasEdit(tree, file, before, after string) bool {
	old, edited, now := a.lineCounts(before, file), a.lineCounts(after, file), a.lineCounts(tree, file)
	for line, count := range edited {
		if count > old[line] && now[line] < count {
			return false
		}
	}
	for line, count := range old {
		if count > edited[line] && now[line] > edited[line] {
			return false
		}
	}
	isOnlyAMove := maps.Equal(old, edited) // counts cannot show that, so the whole file must
	return !isOnlyAMove || bytes.Equal(a.world.ReadFile(tree, file), a.world.ReadFile(after, file))
}

func (a *Auditor) lineCounts(tree, file string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(string(a.world.ReadFile(tree, file))) {
		counts[line]++
	}
	return counts
}
