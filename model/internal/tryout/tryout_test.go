package tryout

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/runner"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func TestATryoutReportsItsStartAndItsResultAndRecordsNothing(t *testing.T) {
	p := tasktest.Started(t, nil)
	p.AddTest()
	var reports []Tryout
	p.Must(Try(t.Context(), p.Task(), Request{Cmd: tasktest.Command}, func(run Tryout) { reports = append(reports, run) }))
	last := reports[len(reports)-1]
	if !reports[0].IsRunning() || last.Outcome != runner.Failed || last.Tests.Failures[0].Name != tasktest.NewTest {
		t.Errorf("got %+v", reports)
	}
	if records := p.Task().Records; len(records) != 1 {
		t.Errorf("there are %d records beside the start", len(records)-1)
	}
	p.Must(p.Workspace.Close())
	if _, err := os.Stat(last.Log); err == nil {
		t.Error("the log outlived the workspace")
	}
}

// watched has the reports of a watch that lasts until the test ends.
type watched chan Tryout

func startWatch(t *testing.T, p *tasktest.Project, line string) watched {
	reports := make(watched, 1000)
	current := p.Task()
	ended := make(chan error)
	go func() { ended <- Watch(t.Context(), current, Request{Cmd: line}, func(run Tryout) { reports <- run }) }()
	t.Cleanup(func() { p.Must(<-ended) })
	return reports
}

func (w watched) nextResult() Tryout {
	for {
		if run := <-w; !run.IsRunning() {
			return run
		}
	}
}

func (w watched) nextUncancelledResult() Tryout {
	for {
		if run := w.nextResult(); run.Outcome != runner.Cancelled {
			return run
		}
	}
}

func TestASaveStartsARunAndWhatTheRunWritesDoesNot(t *testing.T) {
	p := tasktest.Started(t, testrepo.Files{".gitignore": "out/\n"})
	p.AddTest()
	w := startWatch(t, p, "mkdir -p out; echo $$ >out/pid; echo $$ >run.log; "+tasktest.Command)
	if first := w.nextResult(); first.Outcome != runner.Failed {
		t.Fatalf("the first run: %+v", first)
	}
	p.Fix()
	for {
		run := w.nextUncancelledResult()
		if !slices.Equal(run.Saved, []string{tasktest.CodeFile}) {
			t.Fatalf("a run was started by %q", run.Saved)
		}
		if run.Outcome == runner.Passed { // an earlier run may have seen the file half written
			return
		}
	}
}

func TestASaveCancelsTheRunInProgress(t *testing.T) {
	p := tasktest.Started(t, nil)
	started := filepath.Join(t.TempDir(), "started")
	w := startWatch(t, p, "grep -q '>' "+tasktest.CodeFile+" || { touch "+started+"; sleep 600; }")
	testrepo.Eventually(t, "the first run starts", func() bool {
		_, err := os.Stat(started)
		return err == nil
	})
	p.Fix()
	if first := w.nextResult(); first.Outcome != runner.Cancelled {
		t.Errorf("the first run: %+v", first)
	}
	if second := w.nextUncancelledResult(); second.Outcome != runner.Passed {
		t.Errorf("the second run: %+v", second)
	}
}
