//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// TestGrowthAtTenTimesTheSize gives each kind of input at a size and at ten times that. The sizes are large, so that
// start-up does not hide the growth.
func TestGrowthAtTenTimesTheSize(t *testing.T) {
	testrepo.Need(t, "time")
	b := newBench(t)
	grows := func(what string, size int, prepare func(size int) func() cost) {
		var costs [2]cost
		for i, n := range []int{size, 10 * size} {
			measure := prepare(n)
			costs[i] = typicalCost([]cost{measure(), measure(), measure()})
		}
		slower, larger := float64(costs[1].wall)/float64(costs[0].wall), float64(costs[1].memory)/float64(costs[0].memory)
		t.Logf("%s, %d to %d: %.1f× the time (%d ms), %.1f× the memory (%d MB)", what, size, 10*size, slower, costs[1].wall.Milliseconds(), larger, costs[1].memory/1e6)
		if slower > 11 || larger > 11 {
			t.Errorf("%s grows faster than its input", what)
		}
	}
	command := func(args ...string) func() cost { return func() cost { return b.weighed(args...) } }

	grows("records, gate", 10_000, func(n int) func() cost {
		b.fillLedger("long", n)
		return command("gate", "--task", "long")
	})
	grows("records, the cockpit", 10_000, func(n int) func() cost {
		id := fmt.Sprint("cockpit", n)
		b.fillLedger(id, n)
		return func() cost { return quit(b.open("Runs that passed", b.binary, "--task", id)) }
	})
	for _, task := range []string{"long", "cockpit10000", "cockpit100000"} {
		_ = os.RemoveAll(b.repo.Path(".drill/" + task))
	}
	grows("tasks", 200, func(n int) func() cost {
		for i := range n {
			b.repo.Write(testrepo.Files{fmt.Sprintf(".drill/t%d/ledger.jsonl", i): b.repo.Read(".drill/fix/ledger.jsonl")})
		}
		return command("tasks")
	})
	grows("frames", 2_000, func(n int) func() cost {
		var trace strings.Builder
		trace.WriteString("panic: boom\n\n")
		for i := range n {
			fmt.Fprintf(&trace, "goroutine %d [running]:\nunit.F()\n\t/src/part%d/unit%d/file%d.go:%d +0x1\n\n", i, i%2500/250, i%2500/10, i%2500, 1+i/2500)
		}
		file := filepath.Join(t.TempDir(), "trace")
		if err := os.WriteFile(file, []byte(trace.String()), 0o644); err != nil {
			t.Fatal(err)
		}
		return command("error", "--no-record", file)
	})
	grows("bytes in one line of a log", 50_000_000, func(n int) func() cost {
		return command("run", "--quiet", "--task", "line", "--arm", "fix", "--", fmt.Sprintf("head -c %d /dev/zero | tr '\\0' x", n))
	})
	grows("changed files, diff and the PR body", 200, func(n int) func() cost {
		for i := range n {
			b.repo.Write(testrepo.Files{fmt.Sprintf("part%d/unit%d/file%d.go", i/250, i/10, i): fmt.Sprintf("package unit\n\nconst Number%d = 0\n", i)})
		}
		return func() cost {
			first, second := b.weighed("diff"), b.weighed("pr", "--preview", "--title", "Reset the numbers")
			return cost{wall: first.wall + second.wall, memory: max(first.memory, second.memory)}
		}
	})
}
