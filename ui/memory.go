package ui

import "runtime/debug"

// limitGarbage keeps the garbage beside a long ledger at about 6 MB. Go would let it grow as large as the ledger itself.
func limitGarbage(recordsBefore, records int) {
	const (
		longLedger = 10_000
		// These are shares of the memory in use, as GOGC gives them.
		usualPercent, longLedgerPercent, leastPercent = 100, 40, 4
	)
	switch {
	case records >= longLedger:
		debug.SetGCPercent(max(longLedgerPercent*longLedger/records, leastPercent))
	case recordsBefore >= longLedger:
		debug.SetGCPercent(usualPercent)
	}
}
