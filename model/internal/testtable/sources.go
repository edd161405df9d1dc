package testtable

import (
	"cmp"
	"fmt"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tryout"
	"github.com/drill-tui/drill-tui/runner"
)

// A source is a run that has ended, recorded or not.
type source struct {
	log, tree string
	// runner is the one that the log showed, or "".
	runner      string
	invocations []invocation.Invocation
	eachCase    func(visit func(testcase.Case)) error
	// report is the zero value for a run that passed, which spares reading its log.
	report runner.Report
}

// mostTests is the size of the largest run that is laid out, since a table holds every row in memory.
const mostTests = 500_000

// tooLarge stands in for a run with more tests than that, which is not read at all.
func tooLarge(count int) source {
	err := fmt.Errorf("the run has %s, and the limit is %s; search its log, or run fewer", phrase.Thousands(count), phrase.Thousands(mostTests))
	return source{eachCase: func(func(testcase.Case)) error { return err }}
}

func ofRecord(t *task.Task, record *ledger.Record) source {
	if count := recorded.TestCount(record.Tests); count > mostTests {
		return tooLarge(count)
	}
	run := recorded.AsRun(record)
	s := source{log: t.Folder.FindLog(record), tree: record.Tree, runner: recorded.RunnerOf(record), invocations: run.ToRepeat()}
	if run.ByPlugin() || !record.Passed() {
		s.report = runlog.Report(t, record)
		s.runner = cmp.Or(s.runner, s.report.Runner)
	}
	s.eachCase = func(visit func(testcase.Case)) error {
		if s.runner == "" {
			return nil
		}
		return runlog.EachCase(t, record, visit)
	}
	return s
}

func ofTryout(tried tryout.Tryout) source {
	result := tryout.ResultOf(tried)
	if count := recorded.TestCount(recorded.TestsOf(result.Report)); count > mostTests {
		return tooLarge(count)
	}
	return source{log: tried.Log, runner: result.Report.Runner, invocations: result.Step.Invocations, eachCase: result.Cases.Each, report: result.Report}
}

// buildErrorRow is nil if everything was built.
func (s source) buildErrorRow() *Row {
	text := s.report.BuildError
	if s.report.Kind == runner.BuildError {
		text = cmp.Or(text, s.report.Excerpt)
	}
	if text == "" {
		return nil
	}
	return &Row{Case: testcase.Case{Message: text, Status: testcase.Failed}, Log: s.log, Tree: s.tree}
}

// sources are the runs of one table.
type sources struct {
	// main give the rows. They ran on the same code, which is the base's if isOnBase is set.
	main     []source
	isOnBase bool
	// base fill in the base's column. The last one that has a test decides.
	base []source
	// suite is the result of the one on main's code, or nil. oldTests are its runs of the tests as they were.
	suite    *ledger.Suite
	suiteCmd string
	oldTests []source
}

func sourcesOf(t *task.Task, run status.RunLog, baseTree string) sources {
	record := run.Record
	switch {
	case run.Tryout != nil:
		return sources{main: []source{ofTryout(*run.Tryout)}, base: onBase(t, latestRed(t, nil), baseTree)}
	case record == nil || record.Exit == nil || record.Kind == ledger.KindHygiene || record.Kind == ledger.KindReview:
		return sources{}
	case gate.Of(record) == gate.Red:
		if green := greenOfProof(t, record); green != nil {
			return withFix(t, green, record, baseTree)
		}
		return sources{main: []source{ofRecord(t, record)}, isOnBase: true}
	case record.Kind == ledger.KindNote && record.Tree == baseTree:
		return sources{main: []source{ofRecord(t, record)}, isOnBase: true}
	}
	return withFix(t, record, latestRed(t, record), baseTree)
}

// withFix puts a run with the fix together with the suite on the same code. Red may be nil.
func withFix(t *task.Task, run, red *ledger.Record, baseTree string) sources {
	s := sources{base: onBase(t, red, baseTree)}
	if note := recorded.SuiteOn(t.Records, run.Tree); note != nil {
		s.suite = note.Suite
		s.suiteCmd = note.Cmd
		for _, log := range note.Suite.WithFix {
			part := recorded.First(t.Records, func(r *ledger.Record) bool { return r.LogName() == log })
			switch {
			case part == nil:
			case part.Tree != run.Tree:
				s.oldTests = append(s.oldTests, ofRecord(t, part))
			case log != run.LogName():
				s.main = append(s.main, ofRecord(t, part))
			}
		}
	}
	s.main = append(s.main, ofRecord(t, run))
	return s
}

func isRunOf(id gate.ID, record *ledger.Record) bool {
	return gate.Of(record) == id && record.Exit != nil && !recorded.IsCarried(record)
}

// latestRed is the last one before a record, or with nil the last of all.
func latestRed(t *task.Task, before *ledger.Record) *ledger.Record {
	return recorded.Latest(t.Records, func(r *ledger.Record) bool {
		return isRunOf(gate.Red, r) && (before == nil || r.Line() < before.Line())
	})
}

// greenOfProof is the deciding green of a red's proof, or nil for a red that ran in place.
func greenOfProof(t *task.Task, red *ledger.Record) *ledger.Record {
	return recorded.Latest(t.Records, func(r *ledger.Record) bool { return isRunOf(gate.Green, r) && red.Proof != "" && r.Proof == red.Proof })
}

// onBase lists the suites' runs on the base as it is, and then red.
func onBase(t *task.Task, red *ledger.Record, baseTree string) (runs []source) {
	for i := range t.Records {
		if note := &t.Records[i]; note.Kind == ledger.KindNote && note.Cases != nil && note.Tree == baseTree {
			runs = append(runs, ofRecord(t, note))
		}
	}
	if red != nil {
		runs = append(runs, ofRecord(t, red))
	}
	return runs
}
