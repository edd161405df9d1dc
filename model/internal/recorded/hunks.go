package recorded

import (
	"fmt"

	"github.com/drill-tui/drill-tui/ledger"
)

// HunksWith returns the hunks that had this result. The list is never nil.
func HunksWith(result ledger.HunkResult, hunks []ledger.Hunk) []ledger.Hunk {
	found := []ledger.Hunk{}
	for _, hunk := range hunks {
		if hunk.Result == result {
			found = append(found, hunk)
		}
	}
	return found
}

// UnnoticedHunks are those that the last `prove --hunks` on this tree could undo without a test failing.
func UnnoticedHunks(records []ledger.Record, tree string) []ledger.Hunk {
	note := Latest(records, func(r *ledger.Record) bool { return len(r.Hunks) > 0 && r.Tree == tree })
	if note == nil {
		return []ledger.Hunk{}
	}
	return HunksWith(ledger.HunkUnnoticed, note.Hunks)
}

// HunkPlaces words each hunk as "file:line text".
func HunkPlaces(hunks []ledger.Hunk) []string {
	var places []string
	for _, hunk := range hunks {
		places = append(places, fmt.Sprintf("%s:%d %s", hunk.File, hunk.Line, hunk.Text))
	}
	return places
}
