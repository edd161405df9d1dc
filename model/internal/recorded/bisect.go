package recorded

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/ledger"
)

// pullRequest finds the number that a forge puts in the subject of a squashed or a merged pull request.
var pullRequest = lazyre.New(`\((#\d+)\)$|^Merge pull request (#\d+)`)

// BisectionLine is a bisection's answer, such as "introduced by b46780d (#660), first in v1.16.0". name marks up each
// name that comes from the repository.
func BisectionLine(b *ledger.Bisection, name func(string) string) string {
	commit := shortID(b.Commit)
	if number := pullRequest().FindStringSubmatch(b.Subject); number != nil {
		commit += " (" + number[1] + number[2] + ")"
	}
	if b.FirstTag != "" {
		commit += ", first in " + name(b.FirstTag)
	}
	switch {
	case b.Result == ledger.BisectIntroduced && b.EarlierFailure != "":
		return "introduced by " + commit + "; just before it, the test failed in another way"
	case b.Result == ledger.BisectIntroduced:
		return "introduced by " + commit
	case b.Result == ledger.BisectSinceAdded && b.Lacks != "":
		return fmt.Sprintf("there since %s was added by %s", name(b.Lacks), commit)
	case b.Result == ledger.BisectSinceAdded:
		return "there since " + commit + "; before it the test failed in another way, and it was never seen to pass"
	case b.Result == ledger.BisectRange && b.OpenEnded:
		return fmt.Sprintf("there since %s or earlier; older commits could not be tested", shortID(b.To))
	case b.Result == ledger.BisectRange:
		return fmt.Sprintf("introduced in %s..%s; the commits between could not be tested", shortID(b.From), shortID(b.To))
	}
	return "there since the first commit"
}

// PlainBisectionLine is BisectionLine with no markup.
func PlainBisectionLine(b *ledger.Bisection) string {
	return BisectionLine(b, func(name string) string { return name })
}

// shortID lets only an id through, because anyone can write to a ledger.
func shortID(id string) string {
	if !git.IsObjectID(id) {
		return "an unknown commit"
	}
	return git.Short(id)
}

// BisectionOf returns the latest bisection of one of these tests, or nil. With no tests, it is the latest that names
// none.
func BisectionOf(records []ledger.Record, tests []string) *ledger.Bisection {
	for _, record := range slices.Backward(records) {
		found := record.Bisection()
		if found != nil && (slices.Contains(tests, found.Test) || found.Test == "" && len(tests) == 0) {
			return found
		}
	}
	return nil
}
