package audit

import (
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// Carried returns the deciding records to append again for HEAD, ahead of the new ones: those that saw HEAD's tree
// under another commit. The plugin compares commits, so without them it would call reworded or newly committed work unproven.
func (a *Auditor) Carried(added []ledger.Record) []ledger.Record {
	now := a.world.Snapshot()
	if now == nil || now.Head.Commit == "" {
		return nil
	}
	var carried []ledger.Record
	for _, id := range MayCarry(a.records, added, now.Head.Commit) {
		record := gate.Deciding(id, a.records)
		if !a.Saw(record, now.Head.Tree) {
			continue
		}
		if slices.ContainsFunc(a.Doubts(id, record), func(doubt gate.Doubt) bool { return !doubt.Code.Waivable() }) {
			continue
		}
		again := *record
		again.Head, again.CarriedFrom = now.Head.Commit, recorded.MadeOn(record)
		again.Stage = "" // whatever another writer left there must not stop the append
		carried = append(carried, again)
	}
	return carried
}

// MayCarry lists the gates that were closed under another commit than head, and that the added records leave as they
// are. It needs no snapshot.
func MayCarry(records, added []ledger.Record, head string) []gate.ID {
	return slices.DeleteFunc([]gate.ID{gate.Red, gate.Green, gate.Hygiene, gate.Review, gate.PR}, func(id gate.ID) bool {
		record := gate.Deciding(id, records)
		return !gate.Closes(id, record) || gate.Deciding(id, added) != nil || record.Head == "" || record.Head == head
	})
}
