//go:build bench

package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// watchProcess is a program that runs the tests of a small Go package on every save.
type watchProcess struct {
	t      *testing.T
	repo   *testrepo.Repo
	output *bufio.Scanner
	// resultMark is in the line that ends a run.
	resultMark string
}

func cartCode(round int) string {
	return fmt.Sprintf("package cart\n\nfunc Total() int { return %d }\n", round)
}

func startWatcher(t *testing.T, readyMark, resultMark string, argv ...string) watchProcess {
	repo := testrepo.New(t, testrepo.Files{
		"go.mod": "module cart\n", "cart.go": cartCode(0),
		"cart_test.go": "package cart\n\nimport \"testing\"\n\nfunc TestTotal(t *testing.T) { t.Log(Total()) }\n",
	})
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = repo.Dir
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	w := watchProcess{t: t, repo: repo, output: bufio.NewScanner(stdout), resultMark: resultMark}
	w.readUntil(readyMark)
	return w
}

func (w watchProcess) readUntil(mark string) {
	for w.output.Scan() {
		if strings.Contains(w.output.Text(), mark) {
			return
		}
	}
	w.t.Fatalf("the watcher ended without printing %q", mark)
}

// saveToResult saves code that no build cache has seen.
func (w watchProcess) saveToResult() cost {
	time.Sleep(300 * time.Millisecond) // gotestsum ignores a save within 250 ms of its last run
	started := time.Now()
	w.repo.Write(testrepo.Files{"cart.go": cartCode(int(started.UnixMicro()))})
	w.readUntil(w.resultMark)
	return cost{wall: time.Since(started)}
}

func TestSpeedOfWatching(t *testing.T) {
	testrepo.Need(t, "gotestsum")
	b := newBench(t, madeUpRepo(t))
	ours := startWatcher(t, `"outcome"`, `"outcome"`, b.binary, "watch", "--json", "--", "go test .")
	peer := startWatcher(t, "Watching", "DONE", "gotestsum", "--watch")
	b.compare("from a save to its result", "gotestsum --watch", 1.1, 21, ours.saveToResult, peer.saveToResult)
}
