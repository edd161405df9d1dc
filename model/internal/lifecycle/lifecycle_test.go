package lifecycle

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func TestEvidenceSurvivesGitGCAndGitClean(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	red := p.Record(trial.Red, tasktest.Command) // no commit will have this code
	p.Fix()
	p.Record(trial.Green, tasktest.Command)
	p.Commit("Handle an empty list")
	p.Git("gc", "-q", "--prune=now")
	p.Git("clean", "-qfdx")
	if _, err := task.Current(t.Context(), p.Workspace); !errors.Is(err, task.ErrNoTask) || !strings.Contains(err.Error(), "restore") {
		t.Fatalf("got %v, want the advice to restore", err)
	}

	restored, err := Restore(t.Context(), p.Workspace)
	if err != nil || !slices.Equal(restored, []string{tasktest.Branch}) || p.Workspace.Store.ActiveTask() != tasktest.Branch {
		t.Fatalf("got %q, %v", restored, err)
	}
	current := tasktest.Open(t, p.Repo).Task() // a new workspace remembers nothing
	if code, err := current.Repo.ReadFile(t.Context(), red.Tree, tasktest.TestFile); err != nil || string(code) != p.Read(tasktest.TestFile) {
		t.Errorf("red's code is lost: %v", err)
	}
	if checked, err := judge.Verify(t.Context(), current); err != nil || !checked.OK || checked.Logs != 2 {
		t.Errorf("got %+v, %v", checked, err)
	}
	verdict, err := judge.Audit(t.Context(), current)
	p.Must(err)
	if !verdict.Gate(gate.Red).OK || !verdict.Gate(gate.Green).OK {
		t.Errorf("got %+v", verdict.Gates)
	}
	if again, err := Restore(t.Context(), p.Workspace); err != nil || len(again) > 0 {
		t.Errorf("a second restore gave %q, %v", again, err)
	}
}

func TestDeleteWaitsForJobsAndLeavesNoCopy(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	running, err := task.Jobs(p.Task().Folder).Begin("sleep 60", nil)
	p.Must(err)
	if err := Delete(t.Context(), p.Workspace, tasktest.Branch); err == nil || !strings.Contains(err.Error(), "has a job running") {
		t.Errorf("got %v", err)
	}
	p.Must(running.Finish(nil, nil))
	p.Must(Delete(t.Context(), p.Workspace, tasktest.Branch))
	if restored, err := Restore(t.Context(), p.Workspace); err != nil || len(restored) > 0 {
		t.Errorf("got %q back, %v", restored, err)
	}
	if err := Delete(t.Context(), p.Workspace, tasktest.Branch); !errors.Is(err, task.ErrNoTask) {
		t.Errorf("got %v", err)
	}
}

func TestADraftOnANewBranchSaysWhichTaskStaysBehind(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Record(trial.Green, tasktest.Command)
	p.Git("checkout", "-qb", "second")
	for range 2 {
		p.Must(StartDraft(t.Context(), p.Task()))
	}
	if got := p.Task(); got.ID != "second" || len(got.Records) != 1 {
		t.Errorf("got %s with %d records", got.ID, len(got.Records))
	}
	if !strings.Contains(p.Notices(), "Task fix stays on branch fix.") {
		t.Errorf("the user was told %q", p.Notices())
	}
}

func TestOneDamagedLedgerDoesNotHideTheOtherTasks(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{".drill/damaged/ledger.jsonl": "not JSON\n"})
	tasks, err := List(t.Context(), p.Workspace)
	if err != nil || len(tasks) != 2 {
		t.Fatalf("got %+v, %v", tasks, err)
	}
	if !tasks[0].Current || !strings.HasPrefix(tasks[0].Progress(), "lacks red") || !strings.Contains(tasks[1].Progress(), "ledger.jsonl:1") {
		t.Errorf("got %+v", tasks)
	}
	p.Must(Delete(t.Context(), p.Workspace, "damaged"))
}
