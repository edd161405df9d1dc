package suite

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// A row that is added to a table test moves the later rows to other numbers. The same name may then mean one row on the
// base and another with the change, so the failures of such rows are paired by what they say.

var digits = lazyre.New(`\d+`)

// isSameFailure reports whether two rows of one table fail in the same words. Line numbers and the like may differ.
func isSameFailure(a, b failure) bool {
	tableOfA, isRow := recorded.TableOf(a.name)
	tableOfB, _ := recorded.TableOf(b.name)
	return isRow && tableOfA == tableOfB && digits().ReplaceAllString(a.Message, "") == digits().ReplaceAllString(b.Message, "")
}

// mayHaveMoved reports whether the test is a numbered row, in a change that edits tests.
func (s *Suite) mayHaveMoved(f failure) bool {
	_, isRow := recorded.TableOf(f.name)
	return isRow && slices.ContainsFunc(s.edits, func(file editedFile) bool { return !file.IsNew })
}

// unpaired returns the failures that have no counterpart among the others. Each of the others counts once. Where the
// words differ, as those of a random test do, the same name still makes a pair.
func unpaired(failures, others []failure) []failure {
	others = slices.Clone(others)
	hasSameName := func(a, b failure) bool { return a.name == b.name }
	for _, isPair := range []func(a, b failure) bool{isSameFailure, hasSameName} {
		var left []failure
		for _, f := range failures {
			i := slices.IndexFunc(others, func(other failure) bool { return isPair(f, other) })
			if i < 0 {
				left = append(left, f)
			} else {
				others = slices.Delete(others, i, i+1)
			}
		}
		failures = left
	}
	return failures
}
