package proof

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// fixed has a started task, with the test and the fix in the working tree.
func fixed(t *testing.T, extra testrepo.Files) *tasktest.Project {
	t.Helper()
	p := tasktest.Started(t, extra)
	p.AddTest()
	p.Fix()
	return p
}

func try(t *testing.T, p *tasktest.Project, request Request) (*Result, error) {
	t.Helper()
	current := p.Task()
	if _, err := Prepare(t.Context(), current, &request); err != nil {
		return nil, err
	}
	return Prove(t.Context(), current, p.Trials(current), request)
}

func proves(t *testing.T, p *tasktest.Project, request Request) *Result {
	t.Helper()
	result, err := try(t, p, request)
	p.Must(err)
	if !result.Proven {
		t.Fatalf("not proven by %s: %q\nred: %+v\ngreen: %+v", result.Cmd, result.Hints, result.Red, result.Green)
	}
	return result
}

// failsToProve wants the hints to say why, and the gates to agree.
func failsToProve(t *testing.T, p *tasktest.Project, request Request, hint string) {
	t.Helper()
	result, err := try(t, p, request)
	p.Must(err)
	if result.Proven || !strings.Contains(strings.Join(result.Hints, "\n"), hint) {
		t.Fatalf("proven is %v, with %q; want a hint with %q", result.Proven, result.Hints, hint)
	}
	verdict, err := judge.Audit(t.Context(), p.Task())
	p.Must(err)
	if verdict.Gate(gate.Red).OK && verdict.Gate(gate.Green).OK {
		t.Error("red and green hold all the same")
	}
}

func TestAProofNamesItsTestAndTheHunksThatNoTestNotices(t *testing.T) {
	t.Parallel()
	p := fixed(t, testrepo.Files{"sum.sh": "echo 1\n"})
	p.Write(testrepo.Files{"sum.sh": "echo 2\n"})
	result := proves(t, p, Request{Cmd: tasktest.Command, Hunks: true})
	got := map[string]ledger.HunkResult{}
	for _, hunk := range result.Hunks {
		got[hunk.File] = hunk.Result
	}
	want := map[string]ledger.HunkResult{tasktest.CodeFile: ledger.HunkNoticed, "sum.sh": ledger.HunkUnnoticed}
	if !maps.Equal(got, want) || !slices.Equal(result.FailToPass, []string{tasktest.NewTest}) {
		t.Errorf("got %+v", result)
	}
}

func TestWithoutAFixNothingRunsOrIsRecorded(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	_, err := try(t, p, Request{Cmd: tasktest.Command})
	if _, isRefused := errors.AsType[*NoFixError](err); !isRefused || !strings.Contains(err.Error(), "Only tests differ") || len(p.Task().Records) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestTheNextPlanKeepsTheCommandAndTheSidesThatWereChosen(t *testing.T) {
	t.Parallel()
	p := fixed(t, nil)
	p.Write(testrepo.Files{"helper.sh": "true\n"})
	proves(t, p, Request{Cmd: tasktest.Command, Test: []string{"helper.sh"}, Timeout: time.Hour})
	next, err := Plan(t.Context(), p.Task(), Request{})
	p.Must(err)
	isHelperATest := slices.ContainsFunc(next.Files, func(file split.File) bool { return file.Path == "helper.sh" && file.Side == split.Test })
	if next.Cmd != tasktest.Command || next.Origin != command.FromLedger || next.Timeout != time.Hour || !isHelperATest {
		t.Errorf("got %+v", next)
	}
}

func TestASummaryIsAddedToItsFileButNeverToGitsOrTheLedgers(t *testing.T) {
	t.Parallel()
	p := fixed(t, testrepo.Files{"summary.md": "Earlier.\n"})
	for _, file := range []string{".git/config", ".drill/fix/ledger.jsonl", "tests", "missing/summary.md"} {
		if _, err := try(t, p, Request{Cmd: tasktest.Command, Summary: file}); err == nil || !strings.HasPrefix(err.Error(), "--summary: ") {
			t.Errorf("%s: got %v", file, err)
		}
	}
	proves(t, p, Request{Cmd: tasktest.Command, Summary: "summary.md"})
	if got := p.Read("summary.md"); !strings.HasPrefix(got, "Earlier.\n\n") || !strings.Contains(got, tasktest.Command) {
		t.Errorf("got %q", got)
	}
}
