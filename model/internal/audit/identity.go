package audit

import (
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// passedOnlyAsNamesakes lists red's failing tests whose names green shows passing, but only for other tests: those of
// another project, or of another Go package.
func (a *Auditor) passedOnlyAsNamesakes(red, green *ledger.Record) []string {
	if red.Cmd == green.Cmd && len(red.Invocations) <= 1 {
		return nil // one command in one project, where a name is enough; this spares most audits the reading
	}
	var unseen []string
	inGreen := a.sightingOf(green)
	for _, test := range a.sightingOf(red).failed {
		if len(inGreen.passed[test.Name]) > 0 && !inGreen.shows(test, "") {
			unseen = append(unseen, test.Name+" of "+recorded.HomeOf(test))
		}
	}
	return unseen
}
