package bisect

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
)

// stretch is a number of commits with one verdict.
type stretch struct {
	commits int
	verdict Verdict
}

// historyOf lists the verdict of each commit, newest first.
func historyOf(stretches ...stretch) []Verdict {
	var history []Verdict
	for _, s := range stretches {
		history = append(history, slices.Repeat([]Verdict{s.verdict}, s.commits)...)
	}
	return history
}

func searchIn(t *testing.T, history []Verdict, hint int) *search {
	t.Helper()
	s := newSearch(len(history), hint)
	for depth, found := s.next(); found; depth, found = s.next() {
		if s.verdicts[depth] != "" {
			t.Fatalf("depth %d is probed twice in %v", depth, history)
		}
		s.verdicts[depth] = history[depth]
	}
	return s
}

func TestWhatAHistoryShows(t *testing.T) {
	for name, tc := range map[string]struct {
		history      []stretch
		want         ledger.BisectResult
		failing, end int
	}{
		"the newest commit broke it":       {[]stretch{{1, SameFailure}, {99, Passes}}, ledger.BisectIntroduced, 0, 1},
		"an old commit broke it":           {[]stretch{{300, SameFailure}, {99, Passes}}, ledger.BisectIntroduced, 299, 300},
		"there is one commit":              {[]stretch{{1, SameFailure}}, ledger.BisectAlways, 0, 1},
		"it always failed":                 {[]stretch{{40, SameFailure}}, ledger.BisectAlways, 39, 40},
		"it was fixed, and came back":      {[]stretch{{2, SameFailure}, {3, Passes}, {2, SameFailure}}, ledger.BisectIntroduced, 1, 2},
		"the feature came with the bug":    {[]stretch{{20, SameFailure}, {20, LacksName}}, ledger.BisectSinceAdded, 19, 20},
		"it failed otherwise before":       {[]stretch{{18, SameFailure}, {17, OtherFailure}, {5, Passes}}, ledger.BisectIntroduced, 17, 35},
		"it never passed":                  {[]stretch{{18, SameFailure}, {22, OtherFailure}}, ledger.BisectSinceAdded, 17, 40},
		"another failure hid it for long":  {[]stretch{{5, SameFailure}, {40, OtherFailure}, {20, SameFailure}, {90, Passes}}, ledger.BisectIntroduced, 64, 65},
		"a stretch does not build":         {[]stretch{{5, SameFailure}, {90, Untestable}, {9, SameFailure}, {90, Passes}}, ledger.BisectIntroduced, 103, 104},
		"it broke where nothing builds":    {[]stretch{{10, SameFailure}, {15, Untestable}, {50, Passes}}, ledger.BisectRange, 9, 25},
		"the test needs a newer interface": {[]stretch{{10, SameFailure}, {50, DoesNotFit}}, ledger.BisectRange, 9, 10},
		"old commits do not build":         {[]stretch{{10, SameFailure}, {50, Untestable}}, ledger.BisectRange, 9, 60},
	} {
		s := searchIn(t, historyOf(tc.history...), 0)
		if failing, end := s.bounds(); s.conclude() != tc.want || failing != tc.failing || end != tc.end {
			t.Errorf("%s: got %s between %d and %d, want %s between %d and %d", name, s.conclude(), failing, end, tc.want, tc.failing, tc.end)
		}
	}
}

func TestACleanHistoryTakesFewProbes(t *testing.T) {
	const commits = 600
	for culprit := range commits - 1 {
		s := searchIn(t, historyOf(stretch{culprit + 1, SameFailure}, stretch{commits - culprit - 1, Passes}), 0)
		failing, _ := s.bounds()
		if most := 2 + 3*bits.Len(uint(max(culprit, firstJump)))/2; failing != culprit || len(s.verdicts) > most {
			t.Fatalf("found %d in %d probes, want %d in at most %d", failing, len(s.verdicts), culprit, most)
		}
	}
}

func TestAWrongHintIsNotBelieved(t *testing.T) {
	s := searchIn(t, historyOf(stretch{30, SameFailure}, stretch{30, Passes}), 3)
	if failing, _ := s.bounds(); failing != 29 {
		t.Errorf("found %d, want 29", failing)
	}
}

func TestNoCommitIsNamedFalsely(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	verdicts := []Verdict{SameFailure, SameFailure, Passes, LacksName, DoesNotFit, OtherFailure, Untestable}
	seen := map[ledger.BisectResult]int{}
	for range 20000 {
		stretches := []stretch{{1, SameFailure}}
		for range random.IntN(9) {
			stretches = append(stretches, stretch{1 + random.IntN(1<<random.IntN(8)), verdicts[random.IntN(len(verdicts))]})
		}
		history := historyOf(stretches...)
		s := searchIn(t, history, random.IntN(2)*random.IntN(len(history)))
		failing, end := s.bounds()
		conclusion := s.conclude()
		seen[conclusion]++
		isTrue := history[failing] == SameFailure && (end == len(history) || history[end].endsSearch())
		switch conclusion {
		case ledger.BisectIntroduced:
			isTrue = isTrue && history[end] == Passes && (end == failing+1 || history[failing+1] == OtherFailure)
		case ledger.BisectSinceAdded:
			isTrue = isTrue && (history[failing+1] == LacksName || history[failing+1] == OtherFailure)
		case ledger.BisectAlways:
			isTrue = isTrue && failing == len(history)-1
		case ledger.BisectRange:
			isTrue = isTrue && (history[failing+1] == Untestable || history[failing+1] == DoesNotFit || len(s.verdicts) == mostProbes)
		}
		if !isTrue {
			t.Fatalf("%s between %d and %d is false for %v", conclusion, failing, end, stretches)
		}
	}
	if len(seen) != 4 {
		t.Errorf("the histories do not reach every conclusion: %v", seen)
	}
}
