package trial_test

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func TestAStepInPlaceKeepsItsTestsAndTheCodeAroundIt(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	step := tasktest.Step(trial.Red, "echo '# edited' >> "+tasktest.CodeFile+"; "+tasktest.Command)
	result, err := p.Trials(p.Task()).InPlace(t.Context(), step)
	p.Must(err)
	if !result.IsRed() || result.IsGreen() || result.Before.Tree == result.After.Tree {
		t.Errorf("got %+v", result)
	}
	stored, err := os.ReadFile(result.Cases.Path)
	p.Must(err)
	if ledger.DigestOf(stored) != ledger.Digest(result.Cases.Sum) {
		t.Error("the list of tests does not have its hash")
	}
	got := map[string]testcase.Status{}
	for c, err := range testcase.Read(bytes.NewReader(stored)) {
		p.Must(err)
		got[c.Name] = c.Status
	}
	if want := map[string]testcase.Status{tasktest.OldTest: testcase.Passed, tasktest.NewTest: testcase.Failed}; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAHiddenExitCodeOrAMissingProgramIsNeitherRedNorGreen(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	for _, cmd := range []string{tasktest.Command + " || true", "no-such-runner"} {
		result, err := p.Trials(p.Task()).InPlace(t.Context(), tasktest.Step(trial.Red, cmd))
		if err != nil || result.IsRed() || result.IsGreen() {
			t.Errorf("%s: got %+v, %v", cmd, result.Report, err)
		}
	}
}

// onOutput calls its function whenever a step prints.
type onOutput func()

func (f onOutput) Write(output []byte) (int, error) {
	f()
	return len(output), nil
}

func TestAnInterruptedStepKeepsNoListOfTests(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	current := p.Task()
	trials := p.Trials(current)
	_, err := trials.InPlace(t.Context(), tasktest.Step(trial.Green, tasktest.Command+"; rm .drill/fix/logs/*.log"))
	if _, isInterrupted := errors.AsType[*trial.Interrupted](err); !isInterrupted || !strings.Contains(err.Error(), "was removed during the run") {
		t.Errorf("with its log removed: got %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	trials.Echo = onOutput(cancel)
	_, err = trials.InPlace(ctx, tasktest.Step(trial.Green, tasktest.Command+"; sleep 60"))
	if stopped, _ := errors.AsType[*trial.Interrupted](err); !errors.Is(err, trial.ErrCancelled) || len(stopped.Sum) == 0 {
		t.Errorf("cancelled: got %v", err)
	}
	if lists, _ := os.ReadDir(current.Folder.ArtifactsDir()); len(lists) > 0 {
		t.Errorf("%v is left", lists)
	}
}

func TestTheScratchCheckoutRunsAnyTreeAfterItsSetup(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	withBug := p.Commit("Test an empty list")
	p.Fix()
	current := p.Task()
	withFix, err := current.Snapshot(t.Context())
	p.Must(err)
	current.Config().ScratchSetup = "touch built"
	scratch, err := p.Trials(current).OpenScratch(t.Context())
	p.Must(err)
	defer scratch.Close()

	step := tasktest.Step(trial.Green, "rm built && "+tasktest.Command)
	for tree, wantGreen := range map[string]bool{withBug: false, withFix.Tree: true} {
		if result, err := scratch.RunOn(t.Context(), tree, step); err != nil || result.IsGreen() != wantGreen || len(result.Report.Passing) == 0 {
			t.Errorf("got %+v, %v; want green to be %v", result.Report, err, wantGreen)
		}
	}
	current.Config().ScratchSetup = "exit 3"
	if _, err := scratch.RunOn(t.Context(), withBug, step); !errors.Is(err, trial.ErrSetupFailed) {
		t.Errorf("got %v", err)
	}
	if status := p.Git("status", "--porcelain"); status != "M "+tasktest.CodeFile {
		t.Errorf("the user's checkout has %q", status)
	}
}
