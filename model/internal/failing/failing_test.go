package failing

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func find(t *testing.T, p *tasktest.Project, test string) (*Plan, *Failure, error) {
	t.Helper()
	current := p.Task()
	plan, err := NewPlan(t.Context(), current, Request{Cmd: tasktest.Command, Test: test})
	p.Must(err)
	scratch, err := p.Trials(current).OpenScratch(t.Context())
	p.Must(err)
	defer scratch.Close()
	failure, err := plan.Find(t.Context(), scratch)
	return plan, failure, err
}

func TestTheFailureIsOnTheBaseWithOrWithoutAFix(t *testing.T) {
	p := tasktest.Started(t, nil)
	p.AddTest()
	plan, before, err := find(t, p, "")
	p.Must(err)
	if before.Tree != plan.Snapshot.Tree || !slices.Equal(before.Names(), []string{tasktest.NewTest}) {
		t.Errorf("without a fix: %v on %s", before.Names(), before.Tree)
	}
	p.Fix()
	_, after, err := find(t, p, "")
	p.Must(err)
	if after.Tree != before.Tree || after.NeedsChange {
		t.Errorf("with a fix the tree is %s, not %s", after.Tree, before.Tree)
	}
}

func TestAFailureThatTheChangeBrought(t *testing.T) {
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{tasktest.CodeFile: "last() { echo 7; }\n"})
	plan, failure, err := find(t, p, "")
	p.Must(err)
	if !failure.NeedsChange || failure.Tree != plan.Snapshot.Tree || !slices.Equal(failure.Names(), []string{tasktest.OldTest}) {
		t.Errorf("got %+v", failure)
	}
}

func TestAnOldFailureCountsOnlyWhenAskedFor(t *testing.T) {
	const old = "check offline 1 2"
	p := tasktest.Started(t, testrepo.Files{tasktest.TestFile: tasktest.Script(old)})
	p.Write(testrepo.Files{tasktest.TestFile: tasktest.Script(old, `check empty "$(last 0)" 0`)})
	for asked, want := range map[string]string{"": "empty", "offline": "offline"} {
		_, failure, err := find(t, p, asked)
		p.Must(err)
		if !slices.Equal(failure.Names(), []string{want}) {
			t.Errorf("asked for %q: got %v", asked, failure.Names())
		}
	}
	if _, _, err := find(t, p, tasktest.OldTest); err == nil || !strings.Contains(err.Error(), "three is not among") {
		t.Errorf("a passing test gave %v", err)
	}
}

func TestNothingFails(t *testing.T) {
	_, _, err := find(t, tasktest.Started(t, nil), "")
	if _, isClean := errors.AsType[*NoFailureError](err); !isClean || !strings.Contains(err.Error(), "no test fails") {
		t.Errorf("got %v", err)
	}
}
