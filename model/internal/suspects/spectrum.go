package suspects

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/drill-tui/drill-tui/internal/coverage"
)

type blockSet map[coverage.Block]bool

// spectrum is which tests ran which blocks.
type spectrum struct {
	// failed and passed have the blocks of each test that was measured by itself.
	failed, passed map[string]blockSet
	// together has the blocks of that many passing tests, which were measured in one run.
	together      blockSet
	togetherCount int
}

// add takes a profile in. Of a test that is measured twice only what ran both times counts, since the first test of a
// process also runs what is set up once for all.
func (s *spectrum) add(profile coverage.Profile) {
	if len(profile.Blocks) == 0 {
		return
	}
	if s.failed == nil {
		s.failed = map[string]blockSet{}
		s.passed = map[string]blockSet{}
	}
	tests := s.passed
	if profile.Failed {
		tests = s.failed
	}
	earlier := tests[profile.Test]
	blocks := blockSet{}
	for _, block := range profile.Blocks {
		if earlier == nil || earlier[block] {
			blocks[block] = true
		}
	}
	switch {
	case profile.Together > 0:
		s.together = blocks
		s.togetherCount = profile.Together
	case len(blocks) > 0:
		tests[profile.Test] = blocks
	}
}

func (s *spectrum) hasFailure() bool { return len(s.failed) > 0 }

// counts are the numbers of tests that were measured.
func (s *spectrum) counts() (failed, passed int) {
	return len(s.failed), max(len(s.passed), s.togetherCount)
}

// A tally is how many tests ran a block.
type tally struct {
	failed, passed int
	// byOthers means that it ran among the passing tests that were measured together.
	byOthers bool
}

// passes counts those others as one more test.
func (t tally) passes() int {
	if t.byOthers {
		return t.passed + 1
	}
	return t.passed
}

// tallies has each block that a failing test ran.
func (s *spectrum) tallies() map[coverage.Block]tally {
	tallies := map[coverage.Block]tally{}
	for _, blocks := range s.failed {
		for block := range blocks {
			tallies[block] = tally{failed: tallies[block].failed + 1, byOthers: s.together[block]}
		}
	}
	for block, t := range tallies {
		for _, blocks := range s.passed {
			if blocks[block] {
				t.passed++
			}
		}
		tallies[block] = t
	}
	return tallies
}

// ochiai is 1 for a block that every failing test ran and no other, and falls towards 0.
func (s *spectrum) ochiai(t tally) float64 {
	return float64(t.failed) / math.Sqrt(float64(len(s.failed)*(t.failed+t.passes())))
}

type place struct {
	file string
	line int
}

// passesByLine has, for each line of those blocks, the most passing tests that ran a part of it. In Go the first and the
// last line of a block also belong to the blocks around it.
func passesByLine(tallies map[coverage.Block]tally) map[place]int {
	passes := map[place]int{}
	for block, t := range tallies {
		for line := block.First; line <= block.Last; line++ {
			passes[place{block.File, line}] = max(passes[place{block.File, line}], t.passes())
		}
	}
	return passes
}

// candidates gives each function that a failing test ran the score of its best block.
func (s *spectrum) candidates(c *code) []candidate {
	tallies := s.tallies()
	passes := passesByLine(tallies)
	inOrder := func(a, b coverage.Block) int { return cmp.Or(a.First-b.First, a.Column-b.Column) }
	best := map[*function]candidate{}
	for _, block := range slices.SortedFunc(maps.Keys(tallies), inOrder) {
		t := tallies[block]
		f := c.functionAt(block.File, block.First)
		if f == nil || s.ochiai(t) <= best[f].score {
			continue
		}
		line := block.First
		isShared := passes[place{block.File, line}] > t.passes() || line == f.Line
		if isShared && line < block.Last {
			line++
		}
		best[f] = candidate{function: f, line: line, score: s.ochiai(t), reason: s.reason(t)}
	}
	return slices.Collect(maps.Values(best))
}

func (s *spectrum) reason(t tally) string {
	by := "run by the failing test"
	if len(s.failed) > 1 {
		by = fmt.Sprintf("run by %d of %d failing tests", t.failed, len(s.failed))
	}
	_, passed := s.counts()
	switch {
	case passed == 0:
		return by
	case t.passes() == 0:
		return fmt.Sprintf("%s and 0 of %d passing", by, passed)
	case len(s.passed) == 0:
		return by + " and by passing ones"
	case len(s.passed) < passed:
		return fmt.Sprintf("%s and %d of the %d nearest passing", by, t.passed, len(s.passed))
	}
	return fmt.Sprintf("%s and %d of %d passing", by, t.passed, passed)
}

// onlyFailing lists, for each file, the lines that no passing test ran any part of. Without a passing test it has none.
func (s *spectrum) onlyFailing() map[string][]int {
	if _, passed := s.counts(); passed == 0 {
		return nil
	}
	lines := map[string][]int{}
	for at, passes := range passesByLine(s.tallies()) {
		if passes == 0 {
			lines[at.file] = append(lines[at.file], at.line)
		}
	}
	for _, numbers := range lines {
		slices.Sort(numbers)
	}
	return lines
}
