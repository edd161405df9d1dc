package recorded

import (
	"fmt"

	"github.com/drill-tui/drill-tui/ledger"
)

// RateText words how often an intermittent bug showed.
func RateText(rate *ledger.Rate) string {
	if rate == nil {
		return ""
	}
	return fmt.Sprintf("failed %d of %d times on the base, and %d of %[2]d with the fix", rate.RedFailed, rate.Rounds, rate.GreenFailed)
}

// IsProvenByRate reports whether a bug that shows only sometimes is gone: it never showed with the fix, and chance
// alone would give that less than once in a hundred times.
func IsProvenByRate(rate *ledger.Rate) bool {
	const significant = 0.01
	return rate != nil && rate.GreenFailed == 0 && chanceOfAllOnBase(rate.RedFailed, rate.Rounds) < significant
}

// chanceOfAllOnBase is Fisher's one-sided test: if the fix changed nothing, how likely is it that all the failures
// fall among the rounds on the base?
func chanceOfAllOnBase(failures, rounds int) float64 {
	chance := 1.0
	for i := range failures {
		chance *= float64(rounds-i) / float64(2*rounds-i)
	}
	return chance
}

// UsualRounds is how often each arm runs for an intermittent bug, unless the user says otherwise.
const UsualRounds = 30

// RoundsFor is how many rounds to try after these: the usual number, or as many as would prove a fix if the bug went
// on showing at this rate. The rate may be nil.
func RoundsFor(rate *ledger.Rate) int {
	if rate == nil || rate.RedFailed == 0 {
		return UsualRounds
	}
	rounds := max(rate.Rounds+1, UsualRounds)
	for !IsProvenByRate(&ledger.Rate{Rounds: rounds, RedFailed: rate.RedFailed * rounds / rate.Rounds}) {
		rounds++
	}
	return rounds
}
