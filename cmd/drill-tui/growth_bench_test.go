//go:build bench

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
)

// TestGrowthAtTenTimesTheSize gives each kind of input at a size and at ten times that. The sizes are large, so that
// start-up does not hide the growth.
func TestGrowthAtTenTimesTheSize(t *testing.T) {
	testrepo.Need(t, "time")
	b := newBench(t, madeUpRepo(t))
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
	grows("changed test files, status", 200, func(n int) func() cost {
		b := b.withChangedTests(n)
		return func() cost { return b.weighed("status") }
	})
	grows("failed runs on one tree, status", 1_000, func(n int) func() cost {
		b := b.withFailedRuns(n)
		return func() cost { return b.weighed("status") }
	})
	grows("tests, the suite", 2_000, func(n int) func() cost {
		b := b.withTests(n)
		return func() cost { return b.weighed("suite", "--", "sh tests/all.sh") }
	})
}

// cartTest is a command that reports as `go test -v` does, and passes only with the fix.
const cartTest = `if [ "$(sh cart.sh)" = 0 ]; then echo '--- PASS: TestCart (0.00s)'; else echo '--- FAIL: TestCart (0.00s)'; exit 1; fi`

// inNewRepository is the same program, on a new branch of a repository that has the bug and these files.
func (b bench) inNewRepository(files testrepo.Files) bench {
	files["cart.sh"] = "echo 1\n"
	b.repo = testrepo.New(b.t, files)
	b.repo.Git("checkout", "-qb", "fix")
	return b
}

// fail records a run of a command that fails.
func (b bench) fail(arm ledger.Arm, command string) {
	output, _ := exec.Command(b.binary, "-C", b.repo.Dir, "run", "--arm", string(arm), "--", command).CombinedOutput()
	if !strings.Contains(string(output), "1 failed") {
		b.t.Fatalf("%s: %s", command, output)
	}
}

func (b bench) fixAndPass() {
	b.repo.Write(testrepo.Files{"cart.sh": "echo 0\n"})
	b.drill("run", "--quiet", "--arm", "fix", "--", cartTest)
}

// withChangedTests has that many test files that changed between red and green, ten in a folder.
func (b bench) withChangedTests(count int) bench {
	tests := func(number int) testrepo.Files {
		files := testrepo.Files{"cart_test.go": "package shop\n\nfunc TestCart(t *testing.T) {}\n"}
		for i := range count {
			files[fmt.Sprintf("unit%d/part%d_test.go", i/10, i)] = fmt.Sprintf("package shop\n\nfunc TestPart%d(t *testing.T) { t.Log(%d) }\n", i, number)
		}
		return files
	}
	b = b.inNewRepository(tests(1))
	b.fail(ledger.ArmBase, cartTest)
	b.repo.Write(tests(2))
	b.fixAndPass()
	return b
}

// withFailedRuns has that many runs of other commands that failed on green's code.
func (b bench) withFailedRuns(count int) bench {
	b = b.inNewRepository(testrepo.Files{})
	b.fail(ledger.ArmBase, cartTest)
	b.fixAndPass()
	b.fail(ledger.ArmFix, "echo '--- FAIL: TestOther (0.00s)'; exit 1")
	task, _ := ledger.Find(b.repo.Dir, b.repo.Dir, ".drill").Task("fix")
	records, _ := task.Records()
	failed := slices.Repeat(records[len(records)-1:], count)
	for i := range failed {
		failed[i].Cmd += fmt.Sprint(" # ", i)
	}
	if err := task.Append(failed...); err != nil {
		b.t.Fatal(err)
	}
	b.fixAndPass()
	return b
}

// withTests has a proof, and a script that reports that many passing tests.
func (b bench) withTests(count int) bench {
	b = b.inNewRepository(testrepo.Files{"tests/all.sh": fmt.Sprintf("seq --format='--- PASS: TestPart%%.0f (0.00s)' %d\n", count)})
	b.fail(ledger.ArmBase, cartTest)
	b.fixAndPass()
	return b
}
