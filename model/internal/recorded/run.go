package recorded

import (
	"cmp"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// Run is the record of a command that ran.
type Run struct{ *ledger.Record }

// AsRun views a record as a run.
func AsRun(record *ledger.Record) Run { return Run{record} }

// IsRun reports whether the record is that of a test or a linter.
func IsRun(record *ledger.Record) bool {
	return record.Kind == ledger.KindTest || record.Kind == ledger.KindHygiene
}

// ByPlugin reports whether the dsh-drill plugin made the run. It records an exit code and a log, and no outcome or tests.
func (r Run) ByPlugin() bool { return r.Outcome == "" }

// Result is what the run's log showed. It is "" for the plugin's runs.
func (r Run) Result() runner.Outcome { return runner.Outcome(r.Outcome) }

// IsConclusive reports whether the tests came to a result. The plugin's runs have only their exit code to go by.
func (r Run) IsConclusive() bool {
	return r.ByPlugin() || r.Result() == runner.Passed || r.Result() == runner.Failed || r.Result() == runner.Crashed
}

// IsUnusual reports whether the run ended otherwise than by plainly passing or failing.
func (r Run) IsUnusual() bool {
	return !r.ByPlugin() && r.Result() != runner.Passed && r.Result() != runner.Failed
}

// IsOfProof reports whether `prove` made the run, in the scratch checkout.
func (r Run) IsOfProof() bool { return r.Proof != "" }

// IsNewOnly reports whether the run is a linter's that failed only on findings which the base lacks.
func (r Run) IsNewOnly() bool { return r.Check != "" }

// Command is the shell line that ran.
func (r Run) Command() string { return cmp.Or(r.Check, r.Cmd) }

// ToRepeat returns the invocations that make the run again.
func (r Run) ToRepeat() []invocation.Invocation {
	run := invocation.For(r.Command(), r.Invocations)
	if len(r.Invocations) == 0 { // the first release stored only the results file
		run[0].Results = r.JUnit
	}
	return run
}

// TestCount is how many tests a run counted, however they ended.
func TestCount(tests *ledger.Tests) int {
	if tests == nil {
		return 0
	}
	return tests.Passed + tests.Failed + tests.Skipped
}

// FailingNames lists the names of the tests that failed, as far as the record has them.
func FailingNames(tests *ledger.Tests) []string {
	if tests == nil {
		return nil
	}
	var names []string
	for _, failure := range tests.Failures {
		names = append(names, failure.Name)
	}
	return names
}

// TestsOf is what a record says about a report's tests. It is nil for a run that is judged by its exit code only.
func TestsOf(report runner.Report) *ledger.Tests {
	if report.Runner == "" {
		return nil
	}
	tests := &ledger.Tests{
		Runner: report.Runner, Passed: report.Counts.Passed, Failed: report.Counts.Failed, Skipped: report.Counts.Skipped,
		Passing: report.Passing, NamesPasses: report.NamesPasses,
	}
	for _, failure := range report.Failures {
		tests.Failures = append(tests.Failures, ledger.FailedTest{Name: failure.Name, Func: failure.Func, File: failure.File})
	}
	return tests
}

// IsChoiceOfSides reports whether the record is a note in which the user calls a file test or fix.
func IsChoiceOfSides(record *ledger.Record) bool {
	return record.Kind == ledger.KindNote && len(record.Sides) > 0
}

// ChosenSides has the files that the user called test or fix, in the last proof or since.
func ChosenSides(records []ledger.Record) map[string]ledger.Side {
	last := Latest(records, func(r *ledger.Record) bool {
		return r.Kind == ledger.KindTest && AsRun(r).IsOfProof() || IsChoiceOfSides(r)
	})
	if last == nil {
		return nil
	}
	return last.Sides
}
