package job

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/inplace"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func linter(cmd string) Work { return Work{Run: &inplace.Request{Gate: gate.Hygiene, Cmd: cmd}} }

func allJobs(p *tasktest.Project) []Job {
	jobs, err := List(p.Workspace, true)
	p.Must(err)
	return jobs
}

func TestOnlyWorkThatIsAcceptedStartsADraft(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	if _, err := Do(t.Context(), p.Task(), Work{Edge: &inplace.EdgeRequest{Cmd: "true"}}); err == nil || !p.Task().IsDraft {
		t.Errorf("an edge case without a text gave %v", err)
	}
	_, err := Do(t.Context(), p.Task(), linter("exit 3"))
	p.Must(err)
	jobs := allJobs(p)
	if len(jobs) != 1 || jobs[0].Failure != "" || jobs[0].Gate != gate.Hygiene || jobs[0].ExitCode() != 3 {
		t.Errorf("got %+v", jobs)
	}
}

func TestACancelledJobCostsNoEarlierEvidence(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	earlier := p.Record(trial.Hygiene, "true")
	working := p.Task()
	ended := make(chan error)
	go func() {
		_, err := Do(t.Context(), working, linter("sleep 60"))
		ended <- err
	}()
	var running []Job
	testrepo.Eventually(t, "the job's log", func() bool {
		running = Running(working.Folder)
		return len(running) == 1 && len(running[0].Logs) == 1
	})
	stopped, err := Cancel(t.Context(), p.Workspace, running[0].ID)
	if err != nil || !stopped.Cancelled() || stopped.ExitCode() != exitCancelled {
		t.Errorf("got %+v, %v", stopped, err)
	}
	if err := <-ended; !errors.Is(err, trial.ErrCancelled) {
		t.Errorf("the work ended with %v", err)
	}
	records := p.Task().Records
	if gate.Deciding(gate.Hygiene, records).Log != earlier.Log || records[len(records)-1].Outcome != string(runner.Cancelled) {
		t.Errorf("got %+v", records)
	}
}

func TestALostJobIsNotedOnceAndStaysLost(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{".drill/fix/jobs/gone.json": `{"cmd":"make test","state":"running"}`})
	for range 2 {
		if got, err := Await(t.Context(), p.Workspace, "gone"); err != nil || got.Failure != Lost {
			t.Errorf("got %+v, %v", got, err)
		}
		p.Record(trial.Hygiene, "true")
	}
	if notes := strings.Count(p.Read(".drill/fix/ledger.jsonl"), "lost job gone"); notes != 1 {
		t.Errorf("it was noted %d times", notes)
	}
}

func TestTheFirstReleasesJobsKeepTheirFailures(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	for message, want := range map[string]Failure{
		"cancelled; it proves nothing, and earlier evidence stands": Cancelled,
		"its supervisor died, so it proves nothing":                 Lost,
		"the disk is full": Errored,
	} {
		p.Write(testrepo.Files{".drill/fix/jobs/old.json": `{"state":"done","error":"` + message + `"}`})
		if got, err := Get(p.Workspace, "old"); err != nil || got.Failure != want {
			t.Errorf("%s: got %+v, %v", message, got, err)
		}
	}
}

func TestOutputJoinsTheLogsFromAnyOffset(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{"red.log": "red\n", "green.log": "green\n"})
	job := Job{Logs: []string{repo.Path("red.log"), repo.Path("gone.log"), repo.Path("green.log")}}
	for offset, want := range map[int64]string{-5: "red\ngreen\n", 2: "d\ngreen\n", 6: "een\n", 99: ""} {
		output, size := job.Output(offset)
		got, err := io.ReadAll(output)
		if err := errors.Join(err, output.Close()); err != nil || string(got) != want || size != 10 {
			t.Errorf("from %d: got %q of %d bytes, %v", offset, got, size, err)
		}
	}
}

func TestCommandsIncludeTheRepositorysOwnThatTheWorkWouldRun(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, testrepo.Files{".drill.toml": "[scratch]\nsetup = 'build'\n[review]\ncommand = 'audit'\n[suite]\ncommand = 'all'\n"})
	for want, work := range map[string]Work{
		"lint":           linter("lint"),
		"edge":           {Edge: &inplace.EdgeRequest{Cmd: "edge"}},
		"lint build":     {Run: &inplace.Request{Cmd: "lint", NewOnly: true}},
		"test all build": {Prove: &proof.Request{Cmd: "test"}},
		"test build":     {Prove: &proof.Request{Cmd: "test", Suite: proof.WithoutSuite}},
		"audit build":    {Review: &review.Request{}},
	} {
		if got := strings.Join(Commands(p.Workspace.Config, work), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
