package ui

import (
	"runtime/debug"
	"testing"
)

func TestGarbageIsLimitedOnlyWhileALongLedgerIsShown(t *testing.T) {
	const programsOwn = 200
	defer debug.SetGCPercent(debug.SetGCPercent(programsOwn))
	var limit garbageLimit
	for _, c := range []struct {
		gogc          string
		records, want int
	}{
		{"", 200, programsOwn},
		{"", 25_000, 10},
		{"", 1_000_000, 2},
		{"", 200, programsOwn},
		{"200", 25_000, programsOwn},
	} {
		t.Setenv("GOGC", c.gogc)
		limit.fit(c.records)
		if got := debug.SetGCPercent(c.want); got != c.want {
			t.Errorf("with %d records and GOGC=%s: the share is %d, want %d", c.records, c.gogc, got, c.want)
		}
	}
}
