package ui

import (
	"runtime/debug"
	"testing"
)

func TestGarbageIsLimitedOnlyWhileALongLedgerIsShown(t *testing.T) {
	const usersOwn = 200
	defer debug.SetGCPercent(debug.SetGCPercent(usersOwn))
	for _, c := range []struct{ before, now, want int }{
		{0, 200, usersOwn},
		{200, 20_000, 20},
		{0, 1_000_000, 4},
		{20_000, 200, 100},
	} {
		limitGarbage(c.before, c.now)
		if got := debug.SetGCPercent(usersOwn); got != c.want {
			t.Errorf("from %d records to %d: GOGC is %d, want %d", c.before, c.now, got, c.want)
		}
	}
}
