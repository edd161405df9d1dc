package ecosystem

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/coverage"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// Fault is failing tests, whose coverage is to be compared with that of passing ones.
type Fault struct {
	// Top is the checkout in which they fail, and Temp an empty folder outside it.
	Top, Temp string
	// Invocation runs them, and perhaps others.
	Invocation invocation.Invocation
	Tests      []testcase.Case
	// File is the source of the first test.
	File string
	// OldSource is that file on the base. It is "" unless the base has the same code, and other tests.
	OldSource string
	// MostRuns is how many probes will be run at most.
	MostRuns int
}

// A Probe is one run on the way to the coverage of a Fault.
type Probe struct {
	Invocation invocation.Invocation
	// IsOptional means that the run only adds passing tests, and may be cut short or left out.
	IsOptional bool
	// IsOnBase means that it runs on the base, with the tests as they were.
	IsOnBase bool
	// Read returns what the finished run measured, and the probes that it leads to.
	Read func(Probed) ([]coverage.Profile, []Probe)
}

// Probed is how the run of a probe ended.
type Probed struct {
	Exit int
	// Passed has the passing tests that the run named, and Failed says whether a test really failed.
	Passed []testcase.Case
	Failed bool
}

func (p Probed) isGreen() bool { return p.Exit == 0 && len(p.Passed) > 0 }

// mostFailingTests is how many failing tests get a run of their own.
const mostFailingTests = 3

// Probes returns the first runs that measure a fault's coverage. There are none where no way to measure it is known.
func Probes(f Fault) ([]Probe, error) {
	eco := ofFile(f.File)
	if eco.coverage == nil || len(f.Tests) == 0 {
		return nil, nil
	}
	p, _ := eco.projectOf(os.DirFS(f.Top), f.File)
	return eco.coverage(p, f)
}

// newFolder makes an empty folder for what one probe writes.
func (f Fault) newFolder() (string, error) { return os.MkdirTemp(f.Temp, "") }

// with returns the fault's invocation with another folder and line. Its variables and its time limit stay.
func (f Fault) with(dir, line string) invocation.Invocation {
	return invocation.Invocation{Dir: dir, Line: line, Env: f.Invocation.Env, Timeout: f.Invocation.Timeout}
}

// call returns the words of the command in the fault's line that has this word: those up to it, and those after it.
func (f Fault) call(word string) (start, arguments []shell.Word) {
	for _, words := range shell.Commands(f.Invocation.Line) {
		if at := slices.IndexFunc(words, func(w shell.Word) bool { return path.Base(w.Text) == word }); at >= 0 {
			return words[:at+1], words[at+1:]
		}
	}
	return nil, nil
}

// isPath reports whether a word of the fault's line names a file or folder, or is a pattern for some.
func (f Fault) isPath(word string) bool {
	if !filepath.IsAbs(word) {
		word = filepath.Join(f.Top, f.Invocation.Dir, word)
	}
	_, err := os.Stat(word)
	return err == nil || strings.Contains(word, "*")
}

// asWritten joins words as they stood in their line, with a space after each.
func asWritten(words []shell.Word) string {
	var line strings.Builder
	for _, word := range words {
		line.WriteString(word.Source + " ")
	}
	return line.String()
}

// nearestTests orders passing tests by how much of their path they share with a failing one, and keeps that many.
// So that one large table does not take every run, each other group gets only a few turns at first.
func nearestTests(passed []testcase.Case, failing []string, most int) []testcase.Case {
	const turnsOfOtherGroups = 3
	target := strings.Join(failing, "/")
	shared := func(c testcase.Case) int { return commonPrefix(strings.Join(c.ID.Path, "/"), target) }
	passed = slices.Clone(passed)
	slices.SortStableFunc(passed, func(a, b testcase.Case) int { return shared(b) - shared(a) })
	var first, later []testcase.Case
	turns := map[string]int{}
	for _, test := range passed {
		group := test.ID.Path[0]
		turns[group]++
		if turns[group] <= turnsOfOtherGroups || group == failing[0] && turns[group] <= most/2 {
			first = append(first, test)
		} else {
			later = append(later, test)
		}
	}
	return append(first, later...)[:max(min(most, len(passed)), 0)]
}

func commonPrefix(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
