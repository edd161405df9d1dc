package recorded

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
)

// SuiteOn is the record of the latest suite on a tree, or nil.
func SuiteOn(records []ledger.Record, tree string) *ledger.Record {
	return Latest(records, func(r *ledger.Record) bool { return r.Suite != nil && r.Tree == tree })
}

// IsSuiteOK reports whether a suite found no test that the change broke or weakened.
func IsSuiteOK(s *ledger.Suite) bool {
	return len(s.Broken)+len(s.BrokenRuns)+len(s.FailingNew)+len(s.Weakened) == 0
}

// BrokenNames lists all that fails because of the change: old tests, builds and commands, and the change's own tests.
func BrokenNames(s *ledger.Suite) []string {
	return append(Names(slices.Concat(s.Broken, s.FailingNew)), s.BrokenRuns...)
}

// SuiteLine is a suite's result in one line, such as "1,347 passed · none newly failing · 5 fail on the base too".
func SuiteLine(s *ledger.Suite) string {
	const named = 2
	var parts []string
	if s.Passed > 0 || !s.ExitCodeOnly {
		parts = append(parts, phrase.Thousands(s.Passed)+" passed")
	}
	if broken := testcase.ShortNames(BrokenNames(s)); len(broken) > 0 {
		parts = append(parts, "newly failing: "+phrase.List(broken, named))
	} else {
		parts = append(parts, "none newly failing")
	}
	if len(s.Weakened) > 0 {
		parts = append(parts, "weakened: "+phrase.List(Names(s.Weakened), named))
	}
	count := func(n int, one, several string) {
		if n == 1 {
			parts = append(parts, "1 "+one)
		} else if n > 1 {
			parts = append(parts, phrase.Thousands(n)+" "+several)
		}
	}
	count(len(s.Rewritten), "rewritten", "rewritten")
	count(len(s.FailingOnBase), "fails on the base too", "fail on the base too")
	count(len(s.Flaky), "flaky", "flaky")
	if len(s.NotCompiling) > 0 {
		parts = append(parts, "the old "+phrase.List(s.NotCompiling, named)+" no longer builds")
	}
	if s.ExitCodeOnly {
		parts = append(parts, "compared by exit code only")
	}
	if len(s.Unfinished) > 0 {
		parts = append(parts, "incomplete: "+phrase.List(s.Unfinished, named))
	}
	return termtext.Line(strings.Join(parts, " · "))
}
