// Package suggest says which tests to run. It ranks them for a change, judges
// an agent's tool calls by a repository's pack, and reconciles what the suites
// claim with what is there. It only reads.
package suggest

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

const (
	// MinConfidence is the lowest confidence at which a test is suggested.
	MinConfidence = 0.25
	// MaxSuggestions is how many are offered.
	MaxSuggestions = 7
)

// Suggestion is a test file to run.
type Suggestion struct {
	Cmd        string  `json:"cmd"`
	File       string  `json:"file"`
	Reason     string  `json:"reason"`
	Confidence float64 `json:"confidence"`
}

// Evidence is what is known about a change.
type Evidence struct {
	Changes []graph.Change
	Ripple  graph.Ripple
	// Files lists the repository's files, and Tests those that may hold tests. Both are sorted.
	Files, Tests []string
	Read         func(file string) []byte
	// History is the files of each recent commit that touched a changed file.
	History [][]string
	Pack    *Pack // nil unless one applies
	// Command runs a file's tests, or is "" when there are none to run. It may narrow to the named ones.
	Command func(file string, names []string) string
}

// clue is one reason to run a file. Its strength is the chance that it is right when it is the only clue.
type clue struct {
	file, reason string
	strength     float64
}

// Rank orders the test files by how likely they are to exercise the change.
func Rank(e Evidence) []Suggestion {
	type tally struct {
		best     clue
		allWrong float64 // the chance that every clue is wrong
	}
	tallies := map[string]*tally{}
	for _, source := range []func() []clue{e.edited, e.reaching, e.namedAlike, e.sharingWords, e.changedTogether, e.fromPack} {
		// Two clues from one source are not independent, so only its strongest counts.
		strongest := map[string]clue{}
		for _, c := range source() {
			if c.strength > strongest[c.file].strength && !isExcluded(project.Listed(e.Files), c.file) {
				strongest[c.file] = c
			}
		}
		for file, c := range strongest {
			if tallies[file] == nil {
				tallies[file] = &tally{allWrong: 1}
			}
			t := tallies[file]
			t.allWrong *= 1 - c.strength
			if c.strength > t.best.strength {
				t.best = c
			}
		}
	}
	var ranked []Suggestion
	for file, t := range tallies {
		if confidence := 1 - t.allWrong; confidence >= MinConfidence {
			ranked = append(ranked, Suggestion{File: file, Reason: t.best.reason, Confidence: confidence})
		}
	}
	slices.SortFunc(ranked, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.File, b.File))
	})
	suggestions := []Suggestion{}
	for _, s := range ranked {
		s.Cmd = e.Command(s.File, e.testsIn(s.File))
		if s.Cmd != "" {
			s.Confidence = min(math.Round(100*s.Confidence)/100, 0.99)
			suggestions = append(suggestions, s)
			if len(suggestions) == MaxSuggestions {
				break
			}
		}
	}
	return suggestions
}

func (e Evidence) isTest(file string) bool {
	_, found := slices.BinarySearch(e.Tests, file)
	return found
}

func (e Evidence) isChanged(file string) bool {
	return slices.ContainsFunc(e.Changes, func(c graph.Change) bool { return c.File == file })
}

// testsIn names the tests of a file that reach the change. An edited file runs whole.
func (e Evidence) testsIn(file string) (names []string) {
	if e.isChanged(file) {
		return nil
	}
	for _, test := range e.Ripple.Tests {
		if test.File == file {
			names = append(names, test.Symbol)
		}
	}
	return names
}

func (e Evidence) edited() (clues []clue) {
	for _, change := range e.Changes {
		if e.isTest(change.File) {
			clues = append(clues, clue{change.File, "is part of the change", 0.97})
		} else if testsource.MayHoldInlineTests(change.File) {
			clues = append(clues, clue{change.File, "holds tests beside the changed code", 0.6})
		}
	}
	return clues
}

// reaching weighs the graph. A path counts for less the longer and the less
// sure it is, and the more files there are that come as close.
func (e Evidence) reaching() (clues []clue) {
	type approach struct {
		nearest graph.Reached
		tests   int
	}
	byFile := map[string]*approach{}
	for _, test := range e.Ripple.Tests { // the nearest come first
		if byFile[test.File] == nil {
			byFile[test.File] = &approach{nearest: test}
		}
		if a := byFile[test.File]; test.Depth == a.nearest.Depth {
			a.tests++
		}
	}
	for _, dependent := range e.Ripple.Files {
		if byFile[dependent.File] == nil && e.isTest(dependent.File) {
			byFile[dependent.File] = &approach{nearest: graph.Reached{Depth: dependent.Depth, Confidence: dependent.Confidence, Via: dependent.Via}}
		}
	}
	weight := func(a *approach) float64 { return math.Sqrt(max(float64(a.tests), 0.5)) }
	for file, a := range byFile {
		rivals := 0.0
		for _, other := range byFile {
			if other.nearest.Depth <= a.nearest.Depth {
				rivals += weight(other)
			}
		}
		strength := 0.85 * math.Pow(0.75, float64(a.nearest.Depth-1)) * math.Sqrt(weight(a)/rivals)
		if a.nearest.Confidence != graph.Resolved {
			strength *= 0.85
		}
		clues = append(clues, clue{file, reachReason(a.nearest, a.tests), strength})
	}
	return clues
}

func reachReason(nearest graph.Reached, tests int) string {
	who := ""
	verb := "reaches the change through"
	switch {
	case tests > 1:
		who = phrase.Count(tests, "test") + " "
		verb = "reach the change through"
	case tests == 1 && nearest.Kind.IsFunction():
		who = nearest.Symbol + " "
	}
	if nearest.Depth == 1 {
		verb = "uses"
		if tests > 1 {
			verb = "use"
		}
	}
	return who + verb + " " + nearest.Via
}

// changedTogether weighs history: of the commits that touched a changed file and any test, the share that touched this one.
func (e Evidence) changedTogether() (clues []clue) {
	for _, change := range e.Changes {
		shares := map[string]float64{}
		counts := map[string]int{}
		commits := 0
		for _, files := range e.History {
			tests := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !e.isTest(file) })
			if len(tests) == 0 || !slices.Contains(files, change.File) || e.isTest(change.File) {
				continue
			}
			commits++
			for _, test := range tests {
				shares[test] += 1 / math.Sqrt(float64(len(tests)))
				counts[test]++
			}
		}
		for test, share := range shares {
			reason := fmt.Sprintf("changed with %s in %s", path.Base(change.File), phrase.Count(counts[test], "commit"))
			clues = append(clues, clue{test, reason, 0.8 * share / float64(commits+2)})
		}
	}
	return clues
}

// fromPack weighs the pack: its targets, the more so when its signals match a changed path.
func (e Evidence) fromPack() (clues []clue) {
	if e.Pack == nil {
		return nil
	}
	var paths []string
	for _, change := range e.Changes {
		paths = append(paths, change.File)
	}
	for _, intent := range e.Pack.Intents {
		strength := max(0.3, 0.8*intent.confidence(strings.Join(paths, "\n")))
		for _, target := range e.Pack.usableTargets(slices.Clone(intent.Targets)) {
			if !target.isPattern() {
				clues = append(clues, clue{path.Clean(target.Path), target.Reason, strength * min(max(cmp.Or(target.Prior, 1), 0), 1)})
			}
		}
	}
	return clues
}
