package proc

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func start(t *testing.T, command Command) *Process {
	t.Helper()
	process, err := Start(command)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Close() })
	return process
}

// runToEnd reads only after the shell has ended, so the output must fit in the pipe.
func runToEnd(t *testing.T, command Command) (Exit, string) {
	t.Helper()
	process := start(t, command)
	exit := process.Wait(t.Context())
	text, err := io.ReadAll(process)
	if err != nil {
		t.Fatal(err)
	}
	return exit, string(text)
}

func waitForLine(t *testing.T, process *Process) {
	t.Helper()
	if _, err := bufio.NewReader(process).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
}

// waitUntilAllEnded returns when no process has the output pipe open any more.
func waitUntilAllEnded(t *testing.T, process *Process) {
	t.Helper()
	if err := process.pipe.SetReadDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(process.pipe); err != nil {
		t.Errorf("a process is still running: %v", err)
	}
}

func TestTheCommandGetsItsFolderVariablesAndInput(t *testing.T) {
	dir := t.TempDir()
	_, text := runToEnd(t, Command{
		Line: `echo "${PWD##*/}"; echo "$WORD" >&2; cat`, Dir: dir, Env: append(os.Environ(), "WORD=two"), Stdin: strings.NewReader("three"),
	})
	if want := filepath.Base(dir) + "\ntwo\nthree"; text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestExits(t *testing.T) {
	for line, want := range map[string]Exit{
		"cat":           {},
		"exit 3":        {Code: 3},
		"false | true":  {Code: 1},
		"-x":            {Code: 127},
		"kill -KILL $$": {Code: 137, Signal: syscall.SIGKILL},
	} {
		if got, _ := runToEnd(t, Command{Line: line}); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestAStoppedCommandMayCleanUp(t *testing.T) {
	process := start(t, Command{Line: "trap 'echo cleaned; exit 0' TERM; echo ready; while :; do :; done"})
	waitForLine(t, process)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	exit := process.Wait(ctx)
	text, _ := io.ReadAll(process)
	if exit != (Exit{Stopped: true}) || string(text) != "cleaned\n" {
		t.Errorf("got %+v and %q", exit, text)
	}
}

func TestAChildThatIgnoresSIGTERMIsKilled(t *testing.T) {
	process := start(t, Command{Line: "trap '' TERM; sleep 600 &"})
	process.Wait(t.Context())
	waitUntilAllEnded(t, process)
}

func TestTheWatchdogEndsTheGroupWhenItsInputEnds(t *testing.T) {
	process := start(t, Command{Line: "sleep 600 & echo ready; wait"})
	waitForLine(t, process)
	// This is what the watchdog sees when this process dies.
	if err := process.watchdogInput.Close(); err != nil {
		t.Fatal(err)
	}
	waitUntilAllEnded(t, process)
	if exit := process.Wait(t.Context()); exit.Signal != syscall.SIGKILL {
		t.Errorf("got %+v", exit)
	}
}

func TestStartSaysWhatIsMissing(t *testing.T) {
	if _, err := Start(Command{Line: "true", Dir: filepath.Join(t.TempDir(), "gone")}); err == nil {
		t.Error("a command started in a folder that does not exist")
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Start(Command{Line: "true"}); err == nil || !strings.Contains(err.Error(), "bash is not installed") {
		t.Errorf("got %v", err)
	}
}

// A command that ends at once can close its stdout before Start returns. The race detector sees a wrong order in a few tries.
func TestStdoutIsCopiedAndStaysInTheOutput(t *testing.T) {
	for range 50 {
		var stdout strings.Builder
		_, text := runToEnd(t, Command{Line: "echo problem >&2; echo answer", Stdout: &stdout})
		if stdout.String() != "answer\n" || text != "problem\nanswer\n" {
			t.Fatalf("got %q as stdout, and %q in all", stdout.String(), text)
		}
	}
}
