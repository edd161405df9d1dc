//go:build bench

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

const graphMemoryLimit = 150e6

// cost is what one process took, with the processes that it waited for.
type cost struct {
	wall, cpu time.Duration
	memory    int64
}

func costOf(t *testing.T, dir string, env []string, argv ...string) cost {
	t.Helper()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	start := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", argv, err, output)
	}
	c := cost{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss}
	if runtime.GOOS == "linux" {
		c.memory *= 1024
	}
	return c
}

// typicalCost has the median times and the largest memory.
func typicalCost(costs []cost) (typical cost) {
	median := func(of func(cost) time.Duration) time.Duration {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		return of(costs[len(costs)/2])
	}
	for _, c := range costs {
		typical.memory = max(typical.memory, c.memory)
	}
	typical.wall, typical.cpu = median(func(c cost) time.Duration { return c.wall }), median(func(c cost) time.Duration { return c.cpu })
	return typical
}

// against reports a miss without failing: times are noisy, and a failure would keep the benchmarks from running.
func against(ratio, target float64) string {
	if ratio > target {
		return fmt.Sprintf("target %.1f×, MISSED", target)
	}
	return fmt.Sprintf("target %.1f×, met", target)
}

// TestGraphBesideRgAndCtags times the real program in turns with its peer, in a clone of BENCH_REPOSITORY.
// BENCH_SYMBOL is a function with one definition there that about 40 files use.
func TestGraphBesideRgAndCtags(t *testing.T) {
	origin, symbol := os.Getenv("BENCH_REPOSITORY"), os.Getenv("BENCH_SYMBOL")
	if origin == "" || symbol == "" {
		t.Skip("set BENCH_REPOSITORY and BENCH_SYMBOL")
	}
	testrepo.Need(t, "rg", "ctags")
	work := t.TempDir()
	program, first, second := filepath.Join(work, "drill-tui"), filepath.Join(work, "first"), filepath.Join(work, "second")
	costOf(t, ".", nil, "go", "build", "-o", program, ".")
	costOf(t, work, nil, "git", "clone", "-q", "--shared", origin, first)
	costOf(t, first, nil, "git", "worktree", "add", "-q", "--detach", second)
	costOf(t, first, nil, program, "start")
	paste := filepath.Join(work, "paste.txt")
	if err := os.WriteFile(paste, twelveFrames(t, first), 0o600); err != nil {
		t.Fatal(err)
	}
	warm := filepath.Join(work, "warm")
	costOf(t, first, []string{"XDG_CACHE_HOME=" + warm}, program, "index")

	rg, ctags := []string{"rg", "-w", symbol, "."}, []string{"ctags", "-R", "-f", filepath.Join(work, "tags"), "."}
	for _, tc := range []struct {
		name, dir, cache string
		args, peer       []string
		rounds           int
		limit            float64
	}{
		{"12-frame paste, empty cache", first, "", []string{"error", paste}, rg, 21, 2.5},
		{"direct callers, empty cache", first, "", []string{"blast", "--depth=1", symbol}, rg, 21, 5},
		{"direct callers, warm", first, warm, []string{"blast", "--depth=1", symbol}, rg, 21, 2.5},
		{"index, empty cache", first, "", []string{"index"}, ctags, 5, 6},
		{"index, second worktree", second, warm, []string{"index"}, ctags, 5, 0.5},
	} {
		var ourCosts, peerCosts []cost
		for range tc.rounds {
			env := []string{"XDG_CACHE_HOME=" + cmp.Or(tc.cache, t.TempDir())}
			ourCosts = append(ourCosts, costOf(t, tc.dir, env, append([]string{program}, tc.args...)...))
			peerCosts = append(peerCosts, costOf(t, tc.dir, nil, tc.peer...))
		}
		ours, peer := typicalCost(ourCosts), typicalCost(peerCosts)
		ratio := float64(ours.wall) / float64(peer.wall)
		t.Logf("%-28s %4d ms, %.2f× %s (%d ms); CPU %4d ms, %.2f×; %d MB (%s)", tc.name, ours.wall.Milliseconds(), ratio, tc.peer[0], peer.wall.Milliseconds(),
			ours.cpu.Milliseconds(), float64(ours.cpu)/float64(peer.cpu), ours.memory/1e6, against(ratio, tc.limit))
		if ours.memory > graphMemoryLimit {
			t.Errorf("%s takes more than 150 MB", tc.name)
		}
	}
}

// twelveFrames is a backtrace through twelve files from all over the repository.
func twelveFrames(t *testing.T, dir string) []byte {
	listing, err := exec.Command("git", "-C", dir, "ls-files").Output()
	if err != nil {
		t.Fatal(err)
	}
	files, paste, frames := strings.Fields(string(listing)), []byte("stack backtrace:\n"), 0
	for i := 0; i < len(files) && frames < 12; i++ {
		source, _ := os.ReadFile(filepath.Join(dir, files[i]))
		outline := graph.Outline(files[i], source)
		if at := slices.IndexFunc(outline, func(d graph.Definition) bool { return d.Kind.IsFunction() }); at >= 0 {
			function := outline[at]
			column := strings.Index(strings.Split(string(source), "\n")[function.Line-1], function.Symbol) + 1
			paste = fmt.Appendf(paste, "%4d: app::%s\n             at /build/%s:%d\n", frames, function.Symbol, function.Place(), column)
			frames, i = frames+1, i+len(files)/14
		}
	}
	if frames < 12 {
		t.Fatal("the repository is too small")
	}
	return paste
}
