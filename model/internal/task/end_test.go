package task_test

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// finish commits the fix, and records a PR body as a ready drill does.
func finish(t *testing.T, p *tasktest.Project) (head string) {
	t.Helper()
	p.Fix()
	head = p.Commit("Handle an empty list")
	ending := ledger.Record{Kind: ledger.KindPR, Finished: true, Head: head, Files: []string{tasktest.CodeFile}}
	p.Must(evidence.Append(t.Context(), p.Task(), ending))
	return head
}

func forRun(t *testing.T, w *workspace.Workspace) *task.Task {
	t.Helper()
	found, err := task.ForRun(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(found.Close)
	return found
}

func TestAnEndingLastsUntilTheWorkIsResumed(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	if p.Task().Ending() != nil {
		t.Error("a new task has ended")
	}
	for name, tc := range map[string]struct {
		then      func()
		wantEnded bool
	}{
		"a linter":   {func() { p.Record(trial.Hygiene, "true") }, true},
		"a test run": {func() { p.Record(trial.Green, tasktest.Command) }, false},
		"a start":    {func() { p.Start(task.StartRequest{}) }, false},
	} {
		finish(t, p)
		tc.then()
		if ending := p.Task().Ending(); (ending != nil) != tc.wantEnded {
			t.Errorf("after %s the ending is %+v", name, ending)
		}
	}
}

func TestAnotherChangeAfterTheEndGetsANewTask(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, testrepo.Files{"sum.py": "total = 0\n"})
	p.Git("checkout", "-q", "main")
	first := p.Start(task.StartRequest{Task: "first"})
	end := finish(t, p)
	staysWithFirst := func(when string, w *workspace.Workspace) {
		t.Helper()
		if got := forRun(t, w); got.ID != first.ID {
			t.Errorf("%s, a run goes to %s", when, got.ID)
		}
	}
	staysWithFirst("with no change", p.Workspace)
	p.Write(testrepo.Files{"README.md": "Lists.\n"})
	staysWithFirst("with a change that is no code", p.Workspace)
	p.Write(testrepo.Files{"sum.py": "total = 1\n", tasktest.CodeFile: tasktest.BuggyCode})
	staysWithFirst("with more work on the same file", p.Workspace)

	p.Fix()
	p.Commit("Count from one")
	staysWithFirst("asked for by name", p.Workspace.WithTask(first.ID))
	next := forRun(t, p.Workspace)
	if base, err := next.BaseCommit(t.Context()); !next.IsDraft || next.ID == first.ID || base != end {
		t.Errorf("got the task %s with the base %s, %v; want a new one that begins at %s", next.ID, base, err, end)
	}
}

func TestIsOfAnotherChange(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	onUnchangedCode := p.Record(trial.Green, tasktest.Command)
	p.Fix()
	run := p.Record(trial.Green, tasktest.Command)
	check := func(when string, run *ledger.Record, want bool) {
		t.Helper()
		current := p.Task()
		now, err := current.Compare(t.Context(), "")
		p.Must(err)
		if got := current.IsOfAnotherChange(t.Context(), run, now.From, now.Tree); got != want {
			t.Errorf("%s: got %v", when, got)
		}
	}
	check("the same code", run, false)
	check("a run from before any change", onUnchangedCode, false)
	p.AddTest()
	check("the change has grown", run, false)
	p.Write(testrepo.Files{tasktest.CodeFile: tasktest.BuggyCode})
	check("no file is shared", run, true)

	p.Fix()
	p.Git("branch", "-f", "main", p.Commit("Handle an empty list"))
	p.Write(testrepo.Files{tasktest.CodeFile: tasktest.FixedCode + "first() { echo 0; }\n"})
	check("the base has taken the change in", run, true)
}
