//go:build bench

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/testterm"
	"github.com/drill-tui/drill-tui/ledger"
)

const (
	gibibyte = 1 << 30
	lastLine = "needle in the last line"
)

// bench is a repository with a ready drill, and the program as users build it.
type bench struct {
	t      *testing.T
	repo   *testrepo.Repo
	binary string
}

// madeUpRepo has 2,500 small files.
func madeUpRepo(t *testing.T) *testrepo.Repo {
	files := testrepo.Files{}
	for i := range 2500 {
		files[fmt.Sprintf("part%d/unit%d/file%d.go", i/250, i/10, i)] = fmt.Sprintf("package unit\n\nconst Number%d = %[1]d\n", i)
	}
	return testrepo.New(t, files)
}

// realOrMadeUpRepo is a copy of BENCH_REPOSITORY, if that is set.
func realOrMadeUpRepo(t *testing.T) *testrepo.Repo {
	origin := os.Getenv("BENCH_REPOSITORY")
	if origin == "" {
		return madeUpRepo(t)
	}
	repo := testrepo.New(t, nil)
	repo.Git("pull", "-q", "--update-shallow", origin, "HEAD")
	return repo
}

func newBench(t *testing.T, repo *testrepo.Repo) bench {
	b := bench{t: t, repo: repo, binary: filepath.Join(t.TempDir(), "drill-tui")}
	costOf(t, ".", nil, "go", "build", "-o", b.binary, ".")
	b.repo.Write(testrepo.Files{"cart.sh": "echo 1\n"})
	b.repo.Commit("Add a cart")
	b.repo.Git("checkout", "-qb", "fix")
	b.repo.Write(testrepo.Files{"cart.sh": "echo 0\n", "tests/cart.sh": shopTestCode})
	b.repo.Commit("Average an empty cart to zero")
	b.drill("prove", "--no-suite", "--", shopTest)
	b.drill("run", "--hygiene", "--", "true")
	b.drill("review", "--verdict", "PASS")
	return b
}

func (b bench) run(argv ...string) cost {
	return cost{wall: costOf(b.t, b.repo.Dir, nil, argv...).wall}
}

// weighed is drill with its peak memory. That comes from GNU time: a direct child would inherit this process's peak.
func (b bench) weighed(args ...string) cost {
	report := filepath.Join(b.t.TempDir(), "peak")
	took := b.run(append([]string{"time", "-f", "%M", "-o", report, b.binary}, args...)...)
	kibibytes, _ := os.ReadFile(report)
	took.memory, _ = strconv.ParseInt(strings.TrimSpace(string(kibibytes)), 10, 64)
	took.memory *= 1024
	return took
}

func (b bench) drill(args ...string) cost { return b.run(append([]string{b.binary}, args...)...) }

// compare runs ours and the peer in turns, after a warm-up, and logs the medians.
func (b bench) compare(work, peerName string, target float64, rounds int, ours, peer func() cost) {
	var our, their []cost
	for range rounds + 1 {
		our, their = append(our, ours()), append(their, peer())
	}
	mine, others := typicalCost(our[1:]), typicalCost(their[1:])
	ratio := float64(mine.wall) / float64(others.wall)
	memory := ""
	if mine.memory > 0 {
		memory = fmt.Sprintf(", %d MB", mine.memory/1e6)
	}
	b.t.Logf("%s: %v%s; %s: %v; %.2f× (%s)", work, mine.wall.Round(100*time.Microsecond), memory,
		peerName, others.wall.Round(100*time.Microsecond), ratio, against(ratio, target))
}

// fillLedger repeats the task's records, chained, until there are that many.
func (b bench) fillLedger(id string, count int) string {
	store := ledger.Find(b.repo.Dir, b.repo.Dir, ".drill")
	source, _ := store.Task("fix")
	task, _ := store.Task(id)
	sample, _ := source.Records()
	have, _ := task.Records()
	var records []ledger.Record
	for i := count - len(have); i > 0; i-- {
		records = append(records, sample[4-(i-1)%4])
	}
	if len(have) == 0 {
		_ = os.CopyFS(task.LogsDir(), os.DirFS(source.LogsDir()))
		_ = os.CopyFS(task.ArtifactsDir(), os.DirFS(source.ArtifactsDir()))
	}
	if err := task.Append(records...); err != nil {
		b.t.Fatal(err)
	}
	return task.File()
}

// writeTestOutput writes that many bytes of `go test -v`.
func writeTestOutput(t *testing.T, size int) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	for i, written := 0, 0; written < size; i++ {
		n, _ := fmt.Fprintf(out, "=== RUN   TestCart%d\n    cart_test.go:42: the cart holds %[1]d items and totals as expected\n--- PASS: TestCart%[1]d (0.00s)\n", i)
		written += n
	}
	fmt.Fprintf(out, "PASS\nok  \tshop\t1.0s\n%s\n", lastLine)
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func TestSpeedOfCommands(t *testing.T) {
	testrepo.Need(t, "openssl", "node", "time")
	b := newBench(t, realOrMadeUpRepo(t))
	b.fillLedger("fix", 200)
	b.compare("gate on 200 records", "git status", 5, 31, func() cost { return b.drill("gate") }, func() cost { return b.run("git", "status") })

	long := b.fillLedger("long", 100_000)
	const parse = `const records = []; for (const line of fs.readFileSync(process.argv[1], "utf8").split("\n")) if (line.trim()) records.push(JSON.parse(line))`
	b.compare("gate --ledger-only on 100,000 records", "Node", 1, 9,
		func() cost { return b.weighed("gate", "--ledger-only", "--task", "long") }, func() cost { return b.run("node", "-e", parse, long) })

	output, copied := writeTestOutput(t, gibibyte), b.repo.Path(".drill/copy")
	b.compare("capture 1 GiB", "cat | tee | openssl", 1.3, 15, func() cost {
		defer os.RemoveAll(b.repo.Path(".drill/big"))
		defer os.RemoveAll(b.repo.Path(".git/drill-tui/copies/big")) // which has a link to the log
		return b.weighed("run", "--quiet", "--task", "big", "--arm", "fix", "--", "cat "+output)
	}, func() cost {
		defer os.Remove(copied)
		return b.run("sh", "-c", "cat "+output+" | tee "+copied+" | openssl dgst -sha256")
	})
}

func (b bench) open(shows string, argv ...string) (*testterm.Terminal, cost) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = b.repo.Dir
	began := time.Now()
	term := testterm.Start(b.t, cmd, 120, 36)
	term.Shows(shows)
	return term, cost{wall: time.Since(began)}
}

// statusField reads a number from /proc.
func statusField(term *testterm.Terminal, name string) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", term.Cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), name+":")
	value, _ := strconv.ParseInt(append(strings.Fields(rest), "0")[0], 10, 64)
	return value
}

func cpuTime(term *testterm.Terminal) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", term.Cmd.Process.Pid))
	for _, thread := range threads {
		data, _ := os.ReadFile(thread)
		running, _ := strconv.ParseInt(append(strings.Fields(string(data)), "0")[0], 10, 64)
		total += time.Duration(running)
	}
	return total
}

func quit(term *testterm.Terminal, took cost) cost {
	took.memory = statusField(term, "VmHWM") * 1024
	_ = term.Cmd.Process.Kill()
	term.Exit()
	return took
}

func timed(term *testterm.Terminal, keys, shows string) cost {
	began := time.Now()
	term.Press(keys)
	term.Shows(shows)
	return cost{wall: time.Since(began)}
}

func TestSpeedOfTheCockpit(t *testing.T) {
	testrepo.Need(t, "lazygit", "rg")
	b := newBench(t, realOrMadeUpRepo(t))
	settings := filepath.Join(t.TempDir(), "lazygit.yml")
	if err := os.WriteFile(settings, []byte("disableStartupPopups: true\nupdate: {method: never}\ngit: {autoFetch: false}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	b.compare("first full screen", "lazygit", 1, 15, func() cost { return quit(b.open("   READY", b.binary)) },
		func() cost { return quit(b.open("Average an empty", "lazygit", "--use-config-file", settings)) })

	term, _ := b.open("Runs that passed", b.binary)
	before := cpuTime(term)
	const rest = 35 * time.Second // longer than the cockpit's slowest timer
	time.Sleep(rest)
	t.Logf("idle: %.3f%% of a core (target 0.5%%)", 100*float64(cpuTime(term)-before)/float64(rest))
	quit(term, cost{})

	b.keysUnderLoad()

	large := writeTestOutput(t, gibibyte)
	for task, output := range map[string]string{"large": large, "small": writeTestOutput(t, 1<<10)} {
		b.drill("run", "--quiet", "--task", task, "--arm", "fix", "--", "cat "+output)
	}
	endOf := map[string]string{"large": lastLine, "small": "TestCart8"} // a small run opens as the list of its tests
	openLog := func(task string) (*testterm.Terminal, cost) {
		term, took := b.open("READY", b.binary, "--task", task)
		took.wall += timed(term, "3", endOf[task]).wall
		return term, took
	}
	b.compare("open a 1 GiB log", "a 1 KiB log", 2, 9, func() cost { return quit(openLog("large")) }, func() cost { return quit(openLog("small")) })
	b.compare("search it to its last line", "rg -c", 4, 5, func() cost {
		term, _ := openLog("large")
		timed(term, "g", "TestCart0")
		return quit(term, timed(term, "/needle"+enter, "▸ "+lastLine))
	}, func() cost { return b.run("rg", "-c", "needle", large) })
}

// keysUnderLoad moves along the ladder, which needs every key, while the Run tab follows a log.
func (b bench) keysUnderLoad() {
	second := writeTestOutput(b.t, 5_000_000)
	b.drill("start", "loud")
	term, _ := b.open("READY", b.binary)
	term.Press("3", testterm.Tab)
	latency := func() time.Duration {
		var times []time.Duration
		for i := range 200 {
			time.Sleep(time.Duration(20+i%17) * time.Millisecond) // a key may fall anywhere in a frame
			times = append(times, timed(term, []string{"G", "g"}[i%2], []string{"▸ ○ pr ", "▸ ○ localize "}[i%2]).wall)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	idle := latency()
	loud := exec.Command(b.binary, "run", "--quiet", "--arm", "fix", "--", "while :; do sleep 0.1 & cat "+second+"; wait; done")
	loud.Dir = b.repo.Dir
	if err := loud.Start(); err != nil {
		b.t.Fatal(err)
	}
	term.Shows("running", "passed")
	busy := latency()
	_, _ = loud.Process.Signal(os.Interrupt), loud.Wait()
	quit(term, cost{})
	_ = os.RemoveAll(b.repo.Path(".drill/loud"))
	b.t.Logf("key to frame at 50 MB/s: %v; idle: %v; %.2f× (target 2.0×); all 200 keys arrived", busy, idle, float64(busy)/float64(idle))
}
