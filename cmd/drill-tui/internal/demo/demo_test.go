package demo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/drill-tui/drill-tui/model"
)

// shop is the project's files alone, which is all that the guide needs.
func shop(t *testing.T) *Project {
	t.Helper()
	p := &Project{Dir: t.TempDir()}
	files, err := txtar.FS(txtar.Parse(archive))
	if err == nil {
		err = os.CopyFS(p.Dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// takeSteps takes every step that the guide offers before a gate, and returns their labels.
func takeSteps(t *testing.T, p *Project, id model.GateID) (labels []string) {
	t.Helper()
	before := p.Guide().Before
	for step := before(string(id)); step != nil; step = before(string(id)) {
		if slices.Contains(labels, step.Label) {
			t.Fatalf("%q is offered again", step.Label)
		}
		labels = append(labels, step.Label)
		if err := step.Do(); err != nil {
			t.Fatal(err)
		}
	}
	return labels
}

func TestEachStepIsOfferedOnceAndTheTestComesFirst(t *testing.T) {
	p := shop(t)
	if got := takeSteps(t, p, model.GateHygiene); got != nil {
		t.Errorf("before hygiene: got %q", got)
	}
	if got := takeSteps(t, p, model.GateGreen); !slices.Equal(got, []string{
		"write the test", "find the suspects", "find the commit", "try a first fix", "undo it, and watch", "apply the right fix",
	}) {
		t.Errorf("before green: got %q", got)
	}
	if got := takeSteps(t, p, model.GateRed); got != nil {
		t.Errorf("before red, with the test written: got %q", got)
	}
}

func TestOnlyTheTestComesBeforeRed(t *testing.T) {
	if got := takeSteps(t, shop(t), model.GateRed); !slices.Equal(got, []string{"write the test"}) {
		t.Errorf("got %q", got)
	}
}

func TestNoFixIsOfferedForCodeThatTheUserHasRewritten(t *testing.T) {
	p := shop(t)
	if err := os.WriteFile(filepath.Join(p.Dir, faultyFile), []byte("package cart\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := takeSteps(t, p, model.GateGreen); !slices.Equal(got, []string{"write the test"}) {
		t.Errorf("got %q", got)
	}
}

func TestCreateSaysWhyItCannotBegin(t *testing.T) {
	if _, err := Create(t.Context(), shop(t).Dir); err == nil || !strings.Contains(err.Error(), "is not empty") {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Create(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "git is not on PATH") {
		t.Errorf("got %v", err)
	}
}
