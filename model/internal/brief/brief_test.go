package brief

import (
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

func TestChangedOldTestsAreNamed(t *testing.T) {
	sectionOf := func(found ledger.Suite) Section { return changedOldTests(gate.SuiteOf(&ledger.Record{Suite: &found})) }
	got := sectionOf(ledger.Suite{
		Weakened: []ledger.TestName{{Name: "TestRefund"}}, Rewritten: []ledger.TestName{{Name: "TestEmpty"}}, NotCompiling: []string{"tax_test.go"},
	})
	want := []string{"weakened: TestRefund", "rewritten, and now fails on the base: TestEmpty", "no longer builds: tax_test.go"}
	if !slices.Equal(got.Lines, want) {
		t.Errorf("got %q", got.Lines)
	}
	if got := sectionOf(ledger.Suite{Passed: 3}); got.Heading != "" {
		t.Errorf("a suite that found nothing gives %+v", got)
	}
}
