package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/inplace"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

type (
	// RunRequest runs a test or a linter in the working tree.
	RunRequest = inplace.Request
	// RunResult is a recorded run.
	RunResult = evidence.RunResult
	// Command is a proposed shell line. Line is "" when nothing can be proposed.
	Command = command.Command
	// CommandOrigin says where a proposed command comes from.
	CommandOrigin = command.Origin

	// EdgeRequest records an edge case with the command that checks it.
	EdgeRequest = inplace.EdgeRequest
	// EdgeCase is a case that the fix must handle.
	EdgeCase = judge.EdgeCase
	// EdgeState says whether an edge case has been tried.
	EdgeState = judge.EdgeState

	// TestsRequest chooses a run and some of its tests.
	TestsRequest = runlog.TestsRequest
	// TestList is the tests of one run.
	TestList = runlog.TestList
	// Test is one test of a run.
	Test = runlog.Test
)

// The origins of a command, in order of preference.
const (
	FromLedger = command.FromLedger
	FromConfig = command.FromConfig
	FromGuess  = command.FromGuess
)

// The states of an edge case.
const (
	// EdgeListed has no command.
	EdgeListed  = judge.EdgeListed
	EdgeChecked = judge.EdgeChecked
	EdgeFailed  = judge.EdgeFailed
	// EdgeStale passed on other code than is here now, or its log is damaged.
	EdgeStale = judge.EdgeStale
)

// CommandFor proposes the command for red, green or hygiene.
func (d *Drill) CommandFor(ctx context.Context, id GateID) (Command, error) {
	return withTask(ctx, d, finderForGate(id), func(t *task.Task) (Command, error) { return command.For(ctx, t, id) })
}

// Run runs a command in this process and records it. With no task it starts one.
// Of repeated runs it returns the last that failed, or else the last.
func (d *Drill) Run(ctx context.Context, request RunRequest) (RunResult, error) {
	result, err := d.do(ctx, Work{Run: &request})
	return orZero(result.Run), err
}

// CheckEdge runs an edge case's command in place and records both.
func (d *Drill) CheckEdge(ctx context.Context, request EdgeRequest) (RunResult, error) {
	result, err := d.do(ctx, Work{Edge: &request})
	return orZero(result.Run), err
}

// Tests lists the tests of one of the task's runs.
func (d *Drill) Tests(ctx context.Context, request TestsRequest) (TestList, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) (TestList, error) { return runlog.ListTests(t, request) })
}
