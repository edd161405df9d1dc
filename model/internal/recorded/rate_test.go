package recorded

import (
	"math"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

// Each chance is the number of ways to pick the failures among the base's rounds, over that among all rounds.
func TestFishersTest(t *testing.T) {
	for _, tc := range []struct {
		failures, rounds int
		want             float64
	}{{0, 30, 1}, {1, 30, 0.5}, {4, 4, 1.0 / 70}, {5, 5, 1.0 / 252}, {10, 20, 184756.0 / 847660528}} {
		if got := chanceOfAllOnBase(tc.failures, tc.rounds); math.Abs(got-tc.want) > 1e-12 {
			t.Errorf("%d of %d: got %g, want %g", tc.failures, tc.rounds, got, tc.want)
		}
	}
}

func TestARateProvesAFixOnlyBeyondChanceAndWithNoFailureLeft(t *testing.T) {
	for rate, want := range map[ledger.Rate]bool{
		{Rounds: 30, RedFailed: 7}:                  true,
		{Rounds: 30, RedFailed: 6}:                  false,
		{Rounds: 5, RedFailed: 5}:                   true,
		{Rounds: 4, RedFailed: 4}:                   false,
		{Rounds: 30}:                                false,
		{Rounds: 30, RedFailed: 30, GreenFailed: 1}: false,
	} {
		if got := IsProvenByRate(&rate); got != want {
			t.Errorf("%+v: got %v", rate, got)
		}
	}
	if IsProvenByRate(nil) {
		t.Error("a run without a rate was proven by it")
	}
}

func TestTheRoundsThatWouldDecide(t *testing.T) {
	for rate, want := range map[*ledger.Rate]int{
		nil:                        UsualRounds,
		{Rounds: 10}:               UsualRounds,
		{Rounds: 4, RedFailed: 2}:  UsualRounds,
		{Rounds: 20, RedFailed: 1}: 140,
		{Rounds: 30, RedFailed: 6}: 35,
	} {
		if got := RoundsFor(rate); got != want {
			t.Errorf("%+v: got %d, want %d", rate, got, want)
		}
	}
}
