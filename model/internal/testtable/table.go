// Package testtable lays a run's tests out for a reader: the failures first, and beside each result what the same test
// did on the base. The runs of one piece of code are one table, and a test that is run again updates its row.
//
// sources.go finds the runs that belong in a table, builder.go makes rows of their tests, and place.go finds each
// test's file.
package testtable

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tryout"
)

// Kind is what a group's tests have in common.
type Kind string

// The kinds, in the order of a table.
const (
	Failing Kind = "Failing"
	// The old version of a Weakened test fails with the fix, and no new one fails on the base.
	Weakened Kind = "Weakened"
	Fixed    Kind = "Fixed"
	Flaky    Kind = "Flaky"
	// FailingOnBaseToo are no part of the change.
	FailingOnBaseToo Kind = "Failing on base too"
	Passed           Kind = "Passed"
	Skipped          Kind = "Skipped"
)

var kindsInOrder = []Kind{Failing, Weakened, Fixed, Flaky, FailingOnBaseToo, Passed, Skipped}

// Request names the run to lay out.
type Request struct {
	Run status.RunLog
	// Reruns are later tryouts of some of its tests, the oldest first.
	Reruns []tryout.Tryout
}

// Table is the tests of a run. It has no groups if the runner names none.
type Table struct {
	// Cmd is the suite's command if the table has its runs too, and otherwise "".
	Cmd    string
	Groups []Group
	// HasBase and HasFix say which of the two columns have results.
	HasBase, HasFix bool
	// BuildError is a row whose Message is the compiler's, or nil.
	BuildError *Row
}

// RowsOf lists the tests of one kind.
func (t Table) RowsOf(kind Kind) []*Row {
	if i := slices.IndexFunc(t.Groups, func(g Group) bool { return g.Kind == kind }); i >= 0 {
		return t.Groups[i].Rows
	}
	return nil
}

// Group is the tests of one kind, in the order of their logs.
type Group struct {
	Kind Kind
	Rows []*Row
}

// Row is one test.
type Row struct {
	// Case is the result that says most: a failure, if there is one. Its File is a path from the repository's top, or "".
	testcase.Case
	// Log is the log of that result. Tree is the code that gave it, or "" if that is the working tree.
	Log, Tree string
	// IsFromBase means that Case is the base's.
	IsFromBase bool
	// Base and Fix are "" where the test has not run.
	Base, Fix       testcase.Status
	IsNew, IsPinned bool

	name  ledger.TestName
	ranBy []invocation.Invocation
	// failedEarlier means that it failed with the fix before it was run again.
	failedEarlier bool
}

// ShortName is the test's name without its file or module.
func (r *Row) ShortName() string {
	if len(r.ID.Path) < 2 || !strings.HasPrefix(r.Name, r.ID.Path[0]) {
		return r.Name
	}
	if startsWithTitle := r.name.Package == "" && !strings.ContainsAny(r.ID.Path[0], "./"); startsWithTitle {
		return r.Name
	}
	return strings.TrimLeft(r.Name[len(r.ID.Path[0]):], ":.> ›")
}

// Test is what it takes to run, pin or debug the row's test.
func (r *Row) Test() pins.Test {
	likeliest := slices.MaxFunc(r.ranBy, func(a, b invocation.Invocation) int { return r.fit(a) - r.fit(b) })
	return pins.Test{ID: r.ID, Name: r.Name, RanBy: likeliest}
}

// fit is higher for an invocation that starts in the test's project, and then for one that names its folder.
func (r *Row) fit(inv invocation.Invocation) (score int) {
	if inv.Dir == r.ID.Project || strings.HasPrefix(inv.Dir, r.ID.Project+"/") {
		score += 2
	}
	if folder := path.Base(cmp.Or(r.name.Package, path.Dir(r.File))); folder != "." && strings.Contains(inv.Line, folder) {
		score++
	}
	return score
}

const (
	// mostOutput is how much of a test's output is read. It is enough for a stack trace.
	mostOutput = 1 << 20
	// longestStandIn is how much of it stands in for a message that the runner did not give.
	longestStandIn = 2 << 10
)

// ReadOutput reads the test's own part of its log. For a test that has none there, it is the message.
func (r *Row) ReadOutput() string { return runlog.Output(r.Log, r.Case, mostOutput) }

// Of reads the runs and lays them out.
func Of(ctx context.Context, t *task.Task, r Request) (Table, error) {
	change := readChange(ctx, t)
	from := sourcesOf(t, r.Run, change.baseTree)
	b := &builder{
		task: t, change: change, suite: from.suite, pins: pins.Of(t),
		byName: map[ledger.TestName][]*Row{}, failsWithoutChange: map[ledger.TestName]bool{},
	}
	for _, run := range from.main {
		if err := b.addRun(run, from.isOnBase); err != nil {
			return Table{}, err
		}
	}
	// What only adds to the table is left out if it cannot be read.
	for _, run := range from.base {
		_ = b.addBase(run)
	}
	if from.suite != nil {
		b.addSuite()
	}
	for _, run := range from.oldTests {
		_ = b.addWeakened(run)
	}
	for _, rerun := range r.Reruns {
		_ = b.addRerun(ofTryout(rerun))
	}
	table := b.table(ctx)
	table.Cmd = from.suiteCmd
	return table, nil
}
