package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
)

// A project whose test needs only a shell.
const (
	shopTest     = "sh tests/cart.sh"
	shopTestCode = `got=$(sh cart.sh); echo "got $got"; [ "$got" = 0 ]` + "\n"
)

// operator runs the real program in one folder, as a user at a shell would.
type operator struct {
	t    *testing.T
	repo *testrepo.Repo
	// wrapper is a command line that the program's is appended to.
	wrapper []string
	temp    string
}

func newOperator(t *testing.T, repo *testrepo.Repo) operator {
	return operator{t: t, repo: repo, temp: t.TempDir()}
}

// fixedShop is on the branch and task "fix", with the test and the fix committed and nothing proven.
func fixedShop(t *testing.T) operator {
	o := newOperator(t, testrepo.New(t, testrepo.Files{"cart.sh": "echo 1\n"}))
	o.repo.Git("checkout", "-qb", "fix")
	o.repo.Write(testrepo.Files{"cart.sh": "echo 0\n", "tests/cart.sh": shopTestCode})
	o.repo.Commit("Average an empty cart to zero")
	return o
}

func (o operator) command(args ...string) *exec.Cmd {
	line := slices.Concat(o.wrapper, []string{"drill-tui", "-C", o.repo.Dir}, args)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Env = append(os.Environ(), "TMPDIR="+o.temp)
	return cmd
}

// exits requires an exit code, and returns stdout followed by stderr.
func (o operator) exits(code int, args ...string) string {
	o.t.Helper()
	var complaint bytes.Buffer
	cmd := o.command(args...)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != code || strings.Contains(complaint.String(), "goroutine ") {
		o.t.Fatalf("%.200q: %v, want exit %d\n%s%s", args, err, code, out, &complaint)
	}
	return string(out) + complaint.String()
}

// refuses requires an error that mentions each of the words.
func (o operator) refuses(words []string, args ...string) {
	o.t.Helper()
	said := o.exits(2, args...)
	for _, word := range words {
		if !strings.Contains(said, word) {
			o.t.Errorf("%.200q does not mention %q: %.2000s", args, word, said)
		}
	}
}

func (o operator) becomesReady() {
	o.t.Helper()
	o.exits(0, "prove", "--", shopTest)
	o.exits(0, "run", "--hygiene", "--", "true")
	o.exits(0, "review", "--verdict", "PASS")
	o.exits(0, "gate")
}

func (o operator) lacks(gates ...string) {
	o.t.Helper()
	if said, want := o.exits(1, "gate", "--json"), `"missing":["`+strings.Join(gates, `","`)+`"]`; !strings.Contains(said, want) {
		o.t.Fatalf("want %s in %s", want, said)
	}
}

func (o operator) records() []ledger.Record {
	o.t.Helper()
	var log struct{ Records []ledger.Record }
	if err := json.NewDecoder(strings.NewReader(o.exits(0, "log", "--json"))).Decode(&log); err != nil {
		o.t.Fatal(err)
	}
	return log.Records
}

// pausedRun returns the arguments of a green run that passes once released, and a wait for it to have begun.
func (o operator) pausedRun() (args []string, begun, release func()) {
	dir := o.t.TempDir()
	line := `echo begun; touch ` + dir + `/begun; while [ -e ` + dir + `/begun ]; do sleep 0.01; done; seq 50000`
	return []string{"run", "--arm", "fix", "--", line}, func() {
		testrepo.Eventually(o.t, "the run to begin", func() bool {
			_, err := os.Stat(dir + "/begun")
			return err == nil
		})
	}, func() { _ = os.Remove(dir + "/begun") }
}

// during does something in the middle of a green run, and returns the run's exit code and what it said.
func (o operator) during(disturb func()) (int, string) {
	var said bytes.Buffer
	args, begun, release := o.pausedRun()
	run := o.command(args...)
	run.Stderr = &said
	if err := run.Start(); err != nil {
		o.t.Fatal(err)
	}
	begun()
	disturb()
	release()
	_ = run.Wait()
	return run.ProcessState.ExitCode(), said.String()
}

// onSmallDisk puts the state directory on a real file system of 1 MiB, in a mount namespace that ends with the test.
// The function that it returns runs a shell line there, with that directory as $0.
func (o *operator) onSmallDisk() (sh func(line string)) {
	if runtime.GOOS != "linux" {
		o.t.Skip("needs Linux's mount namespaces")
	}
	testrepo.Need(o.t, "unshare", "nsenter")
	state := o.repo.Path(".drill")
	holder := exec.Command("unshare", "-rm", "sh", "-c", `mkdir "$0" && mount -t tmpfs -o size=1m none "$0" && printf $$ && exec >&- && read -r _`, state)
	hold, _ := holder.StdinPipe()
	out, _ := holder.StdoutPipe()
	if err := holder.Start(); err != nil {
		o.t.Fatal(err)
	}
	o.t.Cleanup(func() { _ = errors.Join(hold.Close(), holder.Wait()) })
	pid, _ := io.ReadAll(out)
	if len(pid) == 0 {
		o.t.Skip("needs user namespaces, which this system does not allow")
	}
	o.wrapper = []string{"nsenter", "--preserve-credentials", "-U", "-m", "-t", string(pid)}
	return func(line string) {
		o.t.Helper()
		if said, err := exec.Command("nsenter", slices.Concat(o.wrapper[1:], []string{"sh", "-c", line, state})...).CombinedOutput(); err != nil {
			o.t.Fatalf("%s: %v\n%s", line, err, said)
		}
	}
}

// writes is one of each way to write to the state directory.
var writes = [][]string{
	{"start", "other"},
	{"record", "note", "--text", strings.Repeat("long ", 2000)},
	{"run", "--arm", "fix", "--", shopTest},
	{"run", "--detach", "--hygiene", "--", "true"},
	{"prove", "--", shopTest},
	{"review", "--verdict", "FAIL"},
	{"pr"},
	{"report"},
}

func TestAStateDirectoryThatTakesNoWrite(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct{ cause, fix, advice string }{
		"a full disk": {`cat /dev/zero > "$0/filler"; true`, `rm "$0/filler"`, "space"},
		"read-only":   {`mount -o remount,bind,ro "$0"`, `mount -o remount,bind,rw "$0"`, "writable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := fixedShop(t)
			sh := o.onSmallDisk()
			o.becomesReady()
			before := o.exits(0, "log", "--json")
			sh(fault.cause)
			for _, args := range writes {
				o.refuses([]string{fault.advice}, args...)
			}
			for _, reading := range []string{"gate", "status", "verify", "brief", "tasks"} {
				o.exits(0, reading)
			}
			o.exits(0, "pr", "--preview")
			sh(fault.fix)
			if after := o.exits(0, "log", "--json"); after != before {
				t.Errorf("the ledger went from\n%s\nto\n%s", before, after)
			}
			if tasks := o.exits(0, "tasks"); strings.Contains(tasks, "other") {
				t.Errorf("a task that could not be started is listed:\n%s", tasks)
			}
			o.exits(0, "pr")
			o.exits(0, "verify")
		})
	}
}

func TestALogThatFillsTheDisk(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.onSmallDisk()
	o.becomesReady()
	o.refuses([]string{"proves nothing", "space"}, "run", "--quiet", "--arm", "fix", "--", "seq 1000000; true")
	o.exits(0, "gate")
	// The broken log must not go on filling the disk.
	o.exits(0, "run", "--arm", "fix", "--", shopTest)
	o.exits(0, "verify")
}

func TestAFullCacheOrTemporaryFolder(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.exits(0, "start")
	small := fixedShop(t)
	small.onSmallDisk()(`cat /dev/zero > "$0/filler"; true`)
	full := small.repo.Path(".drill")
	for _, variable := range []string{"TMPDIR", "XDG_CACHE_HOME"} {
		o.wrapper = slices.Concat(small.wrapper, []string{"env", variable + "=" + full})
		o.refuses([]string{"free some space", full}, "prove", "--", shopTest)
	}
	o.exits(0, "run", "--arm", "fix", "--", shopTest) // which needs no cache
	o.wrapper = nil
	o.becomesReady()
}

func TestTheStateDirectoryIsDeletedUnderARun(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	code, said := o.during(func() {
		if err := os.RemoveAll(o.repo.Path(".drill")); err != nil {
			t.Fatal(err)
		}
	})
	if code != 2 || !strings.Contains(said, "proves nothing") {
		t.Errorf("exit %d: %s", code, said)
	}
	if status := o.repo.Git("status", "--porcelain"); status != "" {
		t.Errorf("git sees %s", status)
	}
	if left, _ := filepath.Glob(o.repo.Path(".drill/*/ledger.jsonl")); len(left) > 0 {
		t.Errorf("a task without a start came back: %v", left)
	}
	o.becomesReady()
}

func TestABranchSwitchedMidRun(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	if code, said := o.during(func() { o.repo.Git("checkout", "-q", "main") }); code != 0 {
		t.Fatalf("exit %d: %s", code, said)
	}
	o.lacks("green", "hygiene", "review")
	o.repo.Git("checkout", "-q", "fix")
	o.lacks("green")
	if said := o.exits(1, "gate"); !strings.Contains(said, "while it ran") {
		t.Errorf("the doubt is not explained:\n%s", said)
	}
	o.exits(0, "run", "--arm", "fix", "--", shopTest)
	o.exits(0, "gate")
}

func TestALostTerminal(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	args, begun, _ := o.pausedRun()
	run := o.command(args...)
	terminal, err := pty.Start(run)
	if err != nil {
		t.Fatal(err)
	}
	begun()
	_ = errors.Join(terminal.Close(), run.Wait())
	if last := o.records(); last[len(last)-1].Outcome != "cancelled" {
		t.Errorf("the run ended with %+v", last[len(last)-1])
	}
	o.exits(0, "gate")

	// A detached run does not notice.
	args, begun, release := o.pausedRun()
	o.wrapper = []string{"sh", "-c", `"$@"; read -r _`, "sh"}
	shell := o.command(slices.Insert(args, 1, "--detach")...)
	if terminal, err = pty.Start(shell); err != nil {
		t.Fatal(err)
	}
	begun()
	_ = errors.Join(terminal.Close(), shell.Wait())
	release()
	o.wrapper = nil
	testrepo.Eventually(t, "the detached run's record", func() bool {
		records := o.records()
		return records[len(records)-1].Passed() && records[len(records)-1].Cmd == args[len(args)-1]
	})
	o.awaitJobs()
}

func TestTheCockpitLosesItsTerminal(t *testing.T) {
	t.Parallel()
	for name, wrapper := range map[string][]string{"with SIGHUP": nil, "without": {"sh", "-c", `trap '' HUP; "$@"; exit`, "sh"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := startedShop(t)
			args, begun, release := o.pausedRun()
			watcher := o
			watcher.wrapper = wrapper
			term := watcher.cockpitWith([]string{"DRILL_TEST_COMMAND=" + args[len(args)-1]})
			term.Press(":run green", enter)
			enterAt(term, "Command (configured)")
			begun()
			term.HangUp()
			term.Exit()
			release()
			o.awaitJobs()
			o.lacks("red", "hygiene", "review")
		})
	}
}

func (o operator) awaitJobs() {
	testrepo.Eventually(o.t, "the jobs to end", func() bool { return !strings.Contains(o.exits(0, "jobs", "--json"), `"running"`) })
}
