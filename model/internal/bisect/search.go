package bisect

import (
	"maps"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
)

// Verdict is what the test did on one commit.
type Verdict string

// The verdicts.
const (
	SameFailure Verdict = "same-failure"
	Passes      Verdict = "passes"
	// LacksName means that the commit does not yet have something that the test uses.
	LacksName Verdict = "lacks-name"
	// DoesNotFit means that the code builds, but that the test does not compile against it. Older code will not fit either.
	DoesNotFit Verdict = "does-not-fit"
	// OtherFailure may hide the failure that is looked for.
	OtherFailure Verdict = "other-failure"
	// Untestable says nothing: the code did not build, or the test did not reach a clear end.
	Untestable Verdict = "untestable"
)

// clears reports whether the failure must have come after a commit with this verdict.
func (v Verdict) clears() bool { return v == Passes || v == LacksName }

// endsSearch reports whether older commits need no probe.
func (v Verdict) endsSearch() bool { return v.clears() || v == DoesNotFit }

const (
	// Most bugs are recent, so the first jump is short. Each further one is jumpGrowth times as far.
	firstJump  = 8
	jumpGrowth = 4
	// fewObstacles is how many probes without an answer may still be single commits. More are taken for one stretch.
	fewObstacles = 3
	// probesForAlways is how many commits must have been tried before the answer is that the test always failed.
	probesForAlways = 8
	mostProbes      = 32
)

// search chooses the commits to probe, and does no I/O. It knows a commit by its depth: 0 is the newest, which has the
// failure, and depth+1 is its parent.
type search struct {
	commits int
	// hint is the depth to try first, if it is not 0.
	hint     int
	verdicts map[int]Verdict
}

func newSearch(commits, hint int) *search {
	return &search{commits: commits, hint: hint, verdicts: map[int]Verdict{0: SameFailure}}
}

// open lists the probed depths that still matter, in order. The first is the oldest commit with the failure. The last
// may end the search, and all others are obstacles: they gave no answer.
func (s *search) open() []int {
	var depths []int
	for _, depth := range slices.Sorted(maps.Keys(s.verdicts)) {
		if s.verdicts[depth] == SameFailure {
			depths = nil
		}
		depths = append(depths, depth)
		if s.verdicts[depth].endsSearch() {
			break
		}
	}
	return depths
}

// bounds returns the oldest commit with the failure, and the newest behind it that ends the search. If there is none,
// that is s.commits.
func (s *search) bounds() (failing, end int) {
	open := s.open()
	last := open[len(open)-1]
	if !s.verdicts[last].endsSearch() {
		return open[0], s.commits
	}
	return open[0], last
}

// next returns the depth to probe, or false when no further probe would help.
func (s *search) next() (depth int, found bool) {
	if len(s.verdicts) >= mostProbes {
		return 0, false
	}
	if s.verdicts[s.hint] == "" {
		return s.hint, true
	}
	open := s.open()
	deepest, root := open[len(open)-1], s.commits-1
	hasEnd := s.verdicts[deepest].endsSearch()
	if !hasEnd && deepest < root {
		return min(max(deepest*jumpGrowth, firstJump), root), true
	}
	if open[0] == root {
		return s.spotCheck()
	}
	gaps := gapsBetween(open)
	// The answer is usually before or behind the obstacles, so the gaps at the edges come first.
	edges := []gap{gaps[0]}
	if hasEnd {
		edges = append(edges, gaps[len(gaps)-1])
	}
	if depth, found := middleOfWidest(edges); found {
		return depth, true
	}
	if obstacles := len(open) - 2; obstacles > fewObstacles {
		return 0, false
	}
	return middleOfWidest(gaps)
}

// spotCheck looks between the jumps once the first commit has failed too. The bug may have been fixed, and come back.
func (s *search) spotCheck() (depth int, found bool) {
	if s.commits == 1 || len(s.verdicts) >= probesForAlways {
		return 0, false
	}
	return middleOfWidest(gapsBetween(slices.Sorted(maps.Keys(s.verdicts))))
}

// gap is the commits between two probed depths.
type gap struct{ newer, older int }

func gapsBetween(depths []int) []gap {
	var gaps []gap
	for i := 1; i < len(depths); i++ {
		gaps = append(gaps, gap{depths[i-1], depths[i]})
	}
	return gaps
}

func middleOfWidest(gaps []gap) (depth int, found bool) {
	widest := slices.MaxFunc(gaps, func(a, b gap) int { return (a.older - a.newer) - (b.older - b.newer) })
	return (widest.newer + widest.older) / 2, widest.older-widest.newer > 1
}

// conclude says what the probes show about the oldest commit with the failure.
func (s *search) conclude() ledger.BisectResult {
	failing, end := s.bounds()
	parent := s.verdicts[failing+1]
	switch {
	case failing == s.commits-1:
		return ledger.BisectAlways
	case parent == Passes, parent == OtherFailure && s.verdicts[end] == Passes:
		return ledger.BisectIntroduced
	case parent == LacksName, parent == OtherFailure: // the test was never seen to pass, so nothing broke it
		return ledger.BisectSinceAdded
	}
	return ledger.BisectRange
}
