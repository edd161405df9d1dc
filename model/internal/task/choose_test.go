package task_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func TestWithNoTaskWorkGoesToADraft(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	if _, err := task.Current(t.Context(), p.Workspace); !errors.Is(err, task.ErrNoTask) {
		t.Errorf("got %v", err)
	}
	draft := p.Task()
	if !draft.IsDraft || draft.ID != tasktest.Branch || draft.Base != "main" || draft.Folder.Exists() {
		t.Errorf("got %+v", draft)
	}
	if _, err := task.Current(t.Context(), p.Workspace.WithTask("typo")); !errors.Is(err, task.ErrNoTask) || !strings.Contains(err.Error(), "typo") {
		t.Errorf("got %v", err)
	}
}

func TestATaskFollowsTheUserOnlyUntilItHasAGreenRun(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Git("checkout", "-qb", "second")
	if got := p.Task(); got.ID != tasktest.Branch {
		t.Fatalf("work goes to %s before a green run", got.ID)
	}
	p.Record(trial.Green, tasktest.Command)

	p.Git("checkout", "-qb", "third")
	if got := p.Task(); got.ID != "third" || !got.IsDraft {
		t.Errorf("work goes to %s after a green run", got.ID)
	}
	if got, err := task.ForViewing(t.Context(), p.Workspace); err != nil || !got.IsLeftBehind(t.Context()) {
		t.Errorf("a viewer gets %+v, %v", got, err)
	}

	p.Start(task.StartRequest{})
	p.Git("checkout", "-q", "second")
	if got := p.Task(); got.ID != tasktest.Branch {
		t.Errorf("back on the first task's branch, work goes to %s", got.ID)
	}
}

func TestResumingKeepsWhatIsLeftEmptyAndRefusesAnotherIssue(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	p.Start(task.StartRequest{Issue: "#7", Goal: "No crash"})
	p.Start(task.StartRequest{})
	if got := p.Task(); got.Issue != "7" || got.Goal != "No crash" {
		t.Errorf("got %+v", got.Info)
	}
	if _, err := task.Plan(t.Context(), p.Workspace, task.StartRequest{Issue: "8"}); err == nil || !strings.Contains(err.Error(), "belongs to issue 7") {
		t.Errorf("got %v", err)
	}
}
