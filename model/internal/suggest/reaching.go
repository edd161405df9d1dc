package suggest

import (
	"context"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// reachDepth is how many calls may lie between a test and the code that it is said to reach. A test of a parser or a
// server is often that far away.
const reachDepth = 8

// Reaching is the tests that reach some code.
type Reaching struct {
	// Tests has the nearest first.
	Tests []graph.Reached
	// Command is a shell line that runs them. It is "" if no way to run them is known.
	Command string
	// Invocations are the parts of Command. Command stops at the first part that fails, but these all run.
	Invocations []invocation.Invocation
}

// ReachingSymbol finds the tests that reach a target of graph.Blast.
func ReachingSymbol(ctx context.Context, t *task.Task, target string) (Reaching, error) {
	blast, err := t.Graph().Blast(ctx, target, reachDepth)
	return withCommands(t, blast.Tests), err
}

// ReachingChange finds the tests that reach the lines that differ from the base.
func ReachingChange(ctx context.Context, t *task.Task) (Reaching, error) {
	comparison, err := t.Compare(ctx, "")
	if err != nil {
		return Reaching{}, err
	}
	changes, err := t.ChangedLines(ctx, comparison)
	if err != nil {
		return Reaching{}, err
	}
	ripple, err := t.Graph().Dependents(ctx, changes, reachDepth)
	return withCommands(t, ripple.Tests), err
}

// withCommands gives the tests as few commands as it can. Files share a command if they would get the same one for the
// same test, as the files of one Go package do.
func withCommands(t *task.Task, tests []graph.Reached) Reaching {
	type group struct {
		file  string
		names []string
	}
	var groups []*group
	byFile := map[string]*group{}
	byCommand := map[string]*group{}
	for _, test := range tests {
		if byFile[test.File] == nil {
			command := testCommand(t, test.File, []string{"TestAny"})
			if byCommand[command] == nil {
				byCommand[command] = &group{file: test.File}
				groups = append(groups, byCommand[command])
			}
			byFile[test.File] = byCommand[command]
		}
		byFile[test.File].names = append(byFile[test.File].names, test.Symbol)
	}
	var run []invocation.Invocation
	for _, g := range groups {
		if line := testCommand(t, g.file, g.names); line != "" {
			run = append(run, invocation.Parse(line))
		}
	}
	return Reaching{Tests: tests, Command: invocation.ShellLine(run), Invocations: run}
}
