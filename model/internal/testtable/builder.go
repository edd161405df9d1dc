package testtable

import (
	"cmp"
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// builder collects the rows.
type builder struct {
	task   *task.Task
	change change
	pins   pins.Pins
	// suite is the result of the one on the table's code, or nil.
	suite *ledger.Suite

	rows       []*Row
	byName     map[ledger.TestName][]*Row
	weakened   []*Row
	buildError *Row
	// failsWithoutChange has the tests that fail on the base with its own tests.
	failsWithoutChange map[ledger.TestName]bool
}

// addRun adds a run's tests. Where an earlier run had one of them, this run's result replaces it.
func (b *builder) addRun(run source, isOnBase bool) error {
	b.buildError = cmp.Or(run.buildErrorRow(), b.buildError)
	seen := map[ledger.TestName]int{} // a run may have several tests of one name
	return run.eachCase(func(c testcase.Case) {
		name := recorded.TestOf(run.runner, c)
		if seen[name] == len(b.byName[name]) {
			row := &Row{name: name, ranBy: run.invocations}
			b.rows = append(b.rows, row)
			b.byName[name] = append(b.byName[name], row)
		} else if c.Status == testcase.Skipped {
			return // a runner may skip the tests that it was not asked for
		}
		row := b.byName[name][seen[name]]
		seen[name]++
		row.show(c, run, isOnBase)
		if isOnBase {
			row.Base = c.Status
		} else {
			row.Fix = c.Status
		}
	})
}

func (r *Row) show(c testcase.Case, run source, isOnBase bool) {
	r.Case = c
	r.Log = run.log
	r.Tree = run.tree
	r.IsFromBase = isOnBase
}

// addBase fills in the base's column.
func (b *builder) addBase(run source) error {
	return run.eachCase(func(c testcase.Case) {
		name := recorded.TestOf(run.runner, c)
		if _, isRow := recorded.TableOf(name); isRow && run.tree == b.change.baseTree && len(b.change.testFolders) > 0 {
			return // on the base this number may be another row's
		}
		if c.Status == testcase.Failed && run.tree == b.change.baseTree {
			b.failsWithoutChange[name] = true
		}
		for _, row := range b.byName[name] {
			if c.Status == testcase.Skipped && row.Base != "" {
				continue
			}
			row.Base = c.Status
			if c.Status == testcase.Failed && row.Fix != testcase.Failed {
				row.show(c, run, true)
			}
		}
	})
}

// addSuite fills in the base's column with what the suite has found out.
func (b *builder) addSuite() {
	for status, names := range map[testcase.Status][]ledger.TestName{testcase.Passed: b.suite.Broken, testcase.Failed: b.suite.FailingOnBase} {
		for _, name := range names {
			for _, row := range b.byName[name] {
				row.Base = status
			}
		}
	}
}

func (b *builder) addWeakened(oldTests source) error {
	return oldTests.eachCase(func(c testcase.Case) {
		name := recorded.TestOf(oldTests.runner, c)
		if c.Status == testcase.Failed && slices.Contains(b.suite.Weakened, name) {
			row := &Row{name: name, ranBy: oldTests.invocations, Base: testcase.Passed, Fix: testcase.Failed}
			row.show(c, oldTests, false)
			b.weakened = append(b.weakened, row)
		}
	})
}

// addRerun updates the rows of the tests that ran again. A runner may skip the others, which says nothing about them.
func (b *builder) addRerun(run source) error {
	b.buildError = run.buildErrorRow()
	return run.eachCase(func(c testcase.Case) {
		if c.Status == testcase.Skipped {
			return
		}
		for _, row := range b.byName[recorded.TestOf(run.runner, c)] {
			row.failedEarlier = row.failedEarlier || row.Fix == testcase.Failed
			row.Fix = c.Status
			if c.Status == testcase.Failed || !row.IsFromBase {
				row.show(c, run, false)
			}
		}
	})
}

func (b *builder) table(ctx context.Context) Table {
	files := newFileIndex(ctx, b.task)
	table := Table{BuildError: b.buildError}
	for _, row := range slices.Concat(b.rows, b.weakened) {
		row.File = files.find(row)
		row.Tree = b.change.unlessPresent(row.Tree)
		row.IsPinned = b.pins.Has(pins.Test{ID: row.ID, Name: row.Name})
		table.HasBase = table.HasBase || row.Base != ""
		table.HasFix = table.HasFix || row.Fix != ""
	}
	byKind := map[Kind][]*Row{Weakened: b.weakened}
	for _, row := range b.rows {
		row.IsNew = row.Status == testcase.Failed && b.change.added(row.ID)
		if row.Status == testcase.Failed && row.Message == "" {
			row.Message = runlog.Output(row.Log, row.Case, longestStandIn)
		}
		kind := b.kindOf(row)
		byKind[kind] = append(byKind[kind], row)
	}
	for _, kind := range kindsInOrder {
		if len(byKind[kind]) > 0 {
			table.Groups = append(table.Groups, Group{kind, byKind[kind]})
		}
	}
	if row := table.BuildError; row != nil {
		row.Tree = b.change.unlessPresent(row.Tree)
		placeBuildError(ctx, b.task, row)
	}
	return table
}

func (b *builder) kindOf(row *Row) Kind {
	latest := cmp.Or(row.Fix, row.Base)
	switch {
	case latest == testcase.Skipped:
		return Skipped
	case latest == testcase.PassedOnRetry, b.suite != nil && slices.Contains(b.suite.Flaky, row.name):
		return Flaky
	case row.Fix == testcase.Failed && row.Base == testcase.Failed && b.isOldFailure(row):
		return FailingOnBaseToo
	case latest == testcase.Failed:
		return Failing
	case row.Base == testcase.Failed || row.failedEarlier:
		return Fixed
	}
	return Passed
}

// isOldFailure is asked of a test that fails on both sides. Red has the change's tests, so red alone cannot tell an
// old failure from a new test that still fails, unless the change has tests and none of them is near this one.
func (b *builder) isOldFailure(row *Row) bool {
	if row.IsPinned || row.IsNew {
		return false
	}
	if b.suite != nil && slices.Contains(b.suite.FailingOnBase, row.name) {
		return true
	}
	if len(b.change.testFolders) == 0 {
		return false // the test that shows the bug is an old one
	}
	return b.failsWithoutChange[row.name] || row.File != "" && !b.change.touchesTestsNear(row.File)
}
