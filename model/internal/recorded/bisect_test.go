package recorded

import (
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

func TestABisectionCountsOnlyForItsOwnTest(t *testing.T) {
	first, second, other := &ledger.Bisection{Test: "empty"}, &ledger.Bisection{Test: "empty"}, &ledger.Bisection{Test: "offline"}
	records := []ledger.Record{{Rare: &ledger.Rare{Bisection: first}}, {Rare: &ledger.Rare{Bisection: second}}, {Rare: &ledger.Rare{Bisection: other}}, {}}
	if got := BisectionOf(records, []string{"empty"}); got != second {
		t.Errorf("got %+v, want the latest for the test", got)
	}
	if got := BisectionOf(records, nil); got != nil {
		t.Errorf("a red that names no tests got %+v", got)
	}
}

func TestOnlyAnIDIsShownAsACommit(t *testing.T) {
	forged := &ledger.Bisection{Result: ledger.BisectIntroduced, Commit: "@all"}
	if got := BisectionLine(forged, nil); got != "introduced by an unknown commit" {
		t.Errorf("got %q", got)
	}
}
