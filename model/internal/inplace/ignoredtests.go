package inplace

import (
	"context"
	"slices"

	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// noteIgnoredFiles adds to the record of a test run what it may have used of the files that git ignores.
func noteIgnoredFiles(ctx context.Context, t *task.Task, run *evidence.Run) {
	ignored := ignoredFiles(ctx, t)
	if run.Step.Purpose == trial.Green && run.Exit == 0 {
		run.Record.Ignored = ignoredInputs(ctx, t, run.Before.Tree, ignored)
	}
	var err error
	run.Record.EditRare().TreeWithIgnoredTests, err = withIgnoredTests(ctx, t, run.Before.Tree, run.Step.Cmd, ignored)
	if err != nil {
		t.Workspace.Notify("Warning: a change to the tests that git ignores will not be noticed: %v.", err)
	}
}

// withIgnoredTests stores a run's tree together with the test code that git ignores, so that the audit can tell if
// that changes between red and green. It returns "" if there is none. Data is left out: it may be output, or secret.
func withIgnoredTests(ctx context.Context, t *task.Task, tree, cmd string, ignored []string) (string, error) {
	tests := slices.DeleteFunc(slices.Clone(ignored), func(file string) bool {
		return !project.IsCode(file) || !t.Workspace.IsTest(file) && !project.Names(cmd, file)
	})
	if len(tests) == 0 {
		return "", nil
	}
	return t.Repo.WithFiles(ctx, tree, tests)
}
