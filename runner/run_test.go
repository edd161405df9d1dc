package runner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func specFor(t *testing.T, cmd string) Spec {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return Spec{Cmd: cmd, Dir: t.TempDir(), Env: os.Environ(), Log: log}
}

func mustRun(ctx context.Context, t *testing.T, spec Spec) (Result, string) {
	t.Helper()
	result, err := Run(ctx, spec)
	if err != nil {
		t.Fatal(err)
	}
	log, _ := os.ReadFile(spec.Log.Name())
	if sum := sha256.Sum256(log); !bytes.Equal(sum[:], result.Sum) {
		t.Error("the hash is not the log's")
	}
	return result, string(log)
}

func isGone(pid string) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", strings.TrimSpace(pid)).Output()
	return len(state) == 0 || state[0] == 'Z'
}

func TestExitAndLog(t *testing.T) {
	for cmd, want := range map[string]struct {
		exit    int
		outcome Outcome
		log     string
	}{
		`echo a; echo b >&2; printf '\377'`: {0, Passed, "a\nb\n\xff"},
		"false | cat":                       {1, Failed, ""},
		"kill -SEGV $$":                     {139, Crashed, ""},
		"cat; exit 127":                     {127, NotRun, ""},
	} {
		result, log := mustRun(t.Context(), t, specFor(t, cmd))
		if result.Exit != want.exit || result.Report.Kind != want.outcome || log != want.log {
			t.Errorf("%s: exit %d, %s, log %q", cmd, result.Exit, result.Report.Kind, log)
		}
	}
}

func TestWhatARunLeavesBehindIsStopped(t *testing.T) {
	testrepo.Need(t, "ps")
	_, pid := mustRun(t.Context(), t, specFor(t, "(trap '' TERM; touch ready; exec sleep 600) & until [ -e ready ]; do :; done; echo $!"))
	testrepo.Eventually(t, "the child to end", func() bool { return isGone(pid) })
}

func TestADaemonHoldingThePipeDoesNotHoldTheRun(t *testing.T) {
	// Job control gives the child a process group of its own. It ends when its folder is removed.
	_, log := mustRun(t.Context(), t, specFor(t, `set -m; (while [ -d "$PWD" ]; do sleep 0.1; done) & set +m; echo done`))
	if log != "done\n" {
		t.Errorf("log %q", log)
	}
}

func TestTimeoutWinsOverTheCommandsOwnExit(t *testing.T) {
	spec := specFor(t, "trap 'exit 0' TERM; while :; do :; done")
	spec.Timeout = 50 * time.Millisecond
	if result, _ := mustRun(t.Context(), t, spec); result.Exit != 124 || result.Report.Kind != TimedOut {
		t.Errorf("got %+v", result)
	}
}

type onOutput func()

func (f onOutput) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestACancelledRunIsNoPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	spec := specFor(t, "trap 'exit 0' TERM; echo started; while :; do :; done")
	spec.Echo = onOutput(cancel)
	if result, _ := mustRun(ctx, t, spec); result.Report.Kind != Cancelled {
		t.Errorf("got %+v", result)
	}
}

func TestAnUnwritableLogStopsTheRun(t *testing.T) {
	spec := specFor(t, "yes")
	_ = spec.Log.Close()
	if _, err := Run(t.Context(), spec); err == nil || !strings.Contains(err.Error(), "log") {
		t.Errorf("got %v", err)
	}
}

func TestMemoryDoesNotGrowWithOutput(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := Run(t.Context(), specFor(t, "head -c 40000000 /dev/zero; yes | head -c 20000000")); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestAJobIsRunningLostOrDone(t *testing.T) {
	jobs := Jobs{Dir: t.TempDir()}
	var supervisors []*Supervisor
	for range 3 {
		supervisor, err := jobs.Begin("true", nil)
		if err != nil {
			t.Fatal(err)
		}
		supervisors = append(supervisors, supervisor)
	}
	_ = supervisors[1].lock.Close()
	_ = supervisors[2].Finish(nil, nil)
	for i, want := range []JobState{JobRunning, JobLost, JobDone} {
		if got := jobs.List()[i].State; got != want {
			t.Errorf("job %d is %s, want %s", i, got, want)
		}
	}
	ctx, stop := supervisors[0].Cancellable(t.Context())
	defer stop()
	if err := jobs.Cancel(supervisors[0].Job().ID); err != nil {
		t.Fatal(err)
	}
	testrepo.Eventually(t, "the cancellation", func() bool { return ctx.Err() != nil })
}

func TestABuildErrorQuotesTheCompilersFirstError(t *testing.T) {
	const build = `echo 'cart.cc:3:1: error: no matching function'; seq 100; echo 'base.h:9:2: error: no type named type'; exit 2`
	result, _ := mustRun(t.Context(), t, specFor(t, build))
	if result.Report.Kind != BuildError || !strings.HasPrefix(result.Report.Excerpt, "cart.cc:3:1:") {
		t.Errorf("got %+v", result.Report)
	}
}
