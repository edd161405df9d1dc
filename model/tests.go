package model

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/debugger"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/status"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/testtable"
	"github.com/drill-tui/drill-tui/model/internal/tryout"
)

type (
	// TestTableRequest names a run whose tests are to be laid out.
	TestTableRequest = testtable.Request
	// TestTable is a run's tests, the failures first, each with what it did on the base.
	TestTable = testtable.Table
	// TestGroup is the tests of one kind in a table.
	TestGroup = testtable.Group
	// TestKind is what those tests have in common.
	TestKind = testtable.Kind
	// TestRow is one test in a table.
	TestRow = testtable.Row
	// ChosenTest is a test to run again, to pin or to debug.
	ChosenTest = pins.Test

	// TryRequest says what to run without recording it.
	TryRequest = tryout.Request
	// Tryout is such a run, in progress or ended.
	Tryout = tryout.Tryout

	// DebugRequest is a test, and the line to stop at.
	DebugRequest = debugger.Request
	// DebugSession is the shell line that starts a debugger on it.
	DebugSession = debugger.Session
)

// The kinds of a TestGroup.
const (
	TestsFailing          = testtable.Failing
	TestsWeakened         = testtable.Weakened
	TestsFixed            = testtable.Fixed
	TestsFlaky            = testtable.Flaky
	TestsFailingOnBaseToo = testtable.FailingOnBaseToo
	TestsPassed           = testtable.Passed
	TestsSkipped          = testtable.Skipped
)

// TestTable lays out the tests of a run that has ended.
func (d *Drill) TestTable(ctx context.Context, request TestTableRequest) (TestTable, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (TestTable, error) { return testtable.Of(ctx, t, request) })
}

// DeclarationOf finds a test whose runner names no file. It is the zero value if the test cannot be found.
func (d *Drill) DeclarationOf(ctx context.Context, row *TestRow) (graph.Definition, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (graph.Definition, error) { return testtable.Declaration(ctx, t, row), nil })
}

// TogglePins pins tests as the task's proof, or unpins them if all of them are pinned. It returns the command of the
// tests that are then pinned, or "".
func (d *Drill) TogglePins(ctx context.Context, tests []ChosenTest) (string, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (string, error) { return pins.Toggle(t, tests) })
}

// CommandsOfTests lists the shell lines that ran the tests. They may come from the ledger.
func CommandsOfTests(tests []ChosenTest) []string { return pins.Commands(tests) }

// TraceOfTryout finds the frames at the end of a tryout's log.
func (d *Drill) TraceOfTryout(ctx context.Context, run Tryout) (graph.Trace, error) {
	const searched = 1 << 20
	return d.Trace(ctx, []byte(runlog.Tail(run.Log, searched)))
}

// CommandsToTry lists the shell lines that a request would run and that a repository or its ledger may have chosen.
func (d *Drill) CommandsToTry(ctx context.Context, request TryRequest) ([]string, error) {
	return withTask(ctx, d, task.ForRun, func(t *task.Task) ([]string, error) { return tryout.Commands(ctx, t, request) })
}

// Try runs a command in the working tree, and records nothing. It reports the run when it starts, now and then while it
// goes on, and when it has ended. The logs last until the drill is closed.
func (d *Drill) Try(ctx context.Context, request TryRequest, report func(Tryout)) error {
	return d.tryWith(ctx, tryout.Try, request, report)
}

// WatchTests is Try at once and after every save, until ctx ends. A save cancels the run in progress.
func (d *Drill) WatchTests(ctx context.Context, request TryRequest, report func(Tryout)) error {
	return d.tryWith(ctx, tryout.Watch, request, report)
}

func (d *Drill) tryWith(ctx context.Context, try func(context.Context, *task.Task, TryRequest, func(Tryout)) error, request TryRequest, report func(Tryout)) error {
	t, err := task.ForRun(ctx, d.workspace)
	if err != nil {
		return err
	}
	defer t.Close()
	return try(ctx, t, request, report)
}

// PlanDebugging writes the shell line that runs one test under a debugger.
func (d *Drill) PlanDebugging(ctx context.Context, request DebugRequest) (DebugSession, error) {
	return withTask(ctx, d, task.ForViewing, func(t *task.Task) (DebugSession, error) { return debugger.Plan(t, request) })
}

// CommandHistory lists the commands that the user has typed in this workspace, the latest first.
func (d *Drill) CommandHistory() []string { return d.workspace.History() }

// RememberCommand adds a command that the user has typed or accepted to the history, and trusts it.
func (d *Drill) RememberCommand(command string) { d.workspace.Remember(command) }

// RunLogOf describes the log of one of a task's records.
func (d *Drill) RunLogOf(taskID string, record *ledger.Record) RunLog {
	return status.LogOf(d.LogPath(taskID, record), record)
}
