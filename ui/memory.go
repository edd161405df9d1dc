package ui

import (
	"os"
	"runtime/debug"
)

// garbageLimit keeps the garbage beside a long ledger at about 4 MB. Go would let it grow as large as the ledger itself.
type garbageLimit struct {
	// earlierPercent is the process's GOGC from before the limit. It is nil while there is no limit.
	earlierPercent *int
}

// fit sets or lifts the limit for a ledger of that many records. It leaves a GOGC that the user set alone.
func (g *garbageLimit) fit(records int) {
	const (
		longLedger = 10_000
		// These are shares of the memory in use, as GOGC gives them.
		longLedgerPercent, leastPercent = 25, 2
	)
	g.lift()
	if records >= longLedger && os.Getenv("GOGC") == "" {
		percent := max(longLedgerPercent*longLedger/records, leastPercent)
		g.earlierPercent = new(debug.SetGCPercent(percent))
	}
}

func (g *garbageLimit) lift() {
	if g.earlierPercent != nil {
		debug.SetGCPercent(*g.earlierPercent)
		g.earlierPercent = nil
	}
}
