package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/testterm"
	"github.com/drill-tui/drill-tui/ledger"
)

// A victim starts something that would put mark in the ledger. It returns the process to kill, and a wait for its end
// that says whether the user was told that the record is there.
type victim func(o operator, mark string) (process *os.Process, acknowledged func() bool)

// looksGreen fails only at its very end, so a run that is cut short and believed would close the green gate. Its test is
// named like its last line, since a quick run is first seen as the list of its tests.
func looksGreen(mark string) string {
	return `printf 'TAP version 13\nok 1 - %s printed\n1..1\n' ` + mark + `; seq 2000; printf '%s printed\n' ` + mark + `; exit 1`
}

func foreground(done int, args func(mark string) []string) victim {
	return func(o operator, mark string) (*os.Process, func() bool) {
		cmd := o.command(args(mark)...)
		if err := cmd.Start(); err != nil {
			o.t.Fatal(err)
		}
		return cmd.Process, func() bool {
			_ = cmd.Wait()
			if code := cmd.ProcessState.ExitCode(); code != done && code != -1 {
				o.t.Errorf("%s exited with %d", mark, code)
			}
			return cmd.ProcessState.Exited()
		}
	}
}

func detachedSupervisor(o operator, mark string) (*os.Process, func() bool) {
	starter := o.command("run", "--detach", "--json", "--arm", "fix", "--", looksGreen(mark))
	out, err := starter.Output()
	var job struct {
		ID, State string
		PID       int
	}
	if err != nil || json.Unmarshal(out, &job) != nil {
		o.t.Fatalf("%v: %s", err, out)
	}
	reread := func() { _ = json.Unmarshal([]byte(o.repo.Read(".drill/fix/jobs/"+job.ID+".json")), &job) }
	testrepo.Eventually(o.t, "the supervisor", func() bool {
		reread()
		return job.PID != starter.Process.Pid
	})
	process, _ := os.FindProcess(job.PID)
	return process, func() bool {
		_ = o.command("jobs", "wait", job.ID).Run()
		reread()
		return job.State == "done"
	}
}

// inCockpit has the cockpit about to act, and kills it once the screen says that it has.
func inCockpit(prepare func(term *testterm.Terminal, mark string), done string) victim {
	return func(o operator, mark string) (*os.Process, func() bool) {
		term := o.cockpit()
		prepare(term, mark)
		term.Press(testterm.Enter)
		return term.Cmd.Process, func() bool {
			said := term.Await(time.Minute, func(screen string) bool { return strings.Contains(screen, strings.ReplaceAll(done, "MARK", mark)) })
			_ = term.Cmd.Process.Kill()
			term.Exit()
			o.awaitJobs()
			return said
		}
	}
}

var victims = map[string]victim{
	"a writer": foreground(0, func(mark string) []string {
		return []string{"record", "note", "--text", mark + strings.Repeat(" long", 20_000)}
	}),
	"a writer of files": foreground(0, func(mark string) []string { return []string{"pr", "--title", "Handle " + mark} }),
	"a supervisor": foreground(1, func(mark string) []string {
		return []string{"run", "--arm", "fix", "--", looksGreen(mark)}
	}),
	"a detached supervisor": detachedSupervisor,
	"the cockpit, writing": inCockpit(func(term *testterm.Terminal, mark string) {
		term.Press("6a")
		term.Shows("Add a note")
		term.Paste(mark)
	}, "Noted."),
	"the cockpit, starting a run": inCockpit(func(term *testterm.Terminal, mark string) {
		term.Press(":run green", testterm.Enter)
		term.Shows("Command (")
		term.Press(testterm.Clear)
		term.Paste(looksGreen(mark))
	}, "MARK printed"),
}

// `make kills` tries more of them.
var kills = flag.Int("kills", 96, "how many processes to kill at random moments, over all victims")

// Every gate but green holds, and no run here passes, so one wrong record would make the drill READY.
func TestKillsAtRandomMoments(t *testing.T) {
	testrepo.Long(t)
	t.Parallel()
	for name, start := range victims {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := fixedShop(t)
			o.becomesReady()
			o.exits(1, "run", "--arm", "fix", "--", "false")

			_, finished := start(o, "unharmed")
			began := time.Now()
			if !finished() {
				t.Fatal("it did not finish although it was left alone")
			}
			lifetime := time.Since(began)

			random := rand.New(rand.NewPCG(7, uint64(len(name))))
			promised, cutShort := []string{"unharmed"}, 0
			for round := range (*kills + len(victims) - 1) / len(victims) {
				mark := fmt.Sprintf("round-%d-of-many", round)
				process, acknowledged := start(o, mark)
				time.Sleep(time.Duration(random.Float64() * 1.2 * float64(lifetime)))
				_ = process.Kill()
				// The moments follow the machine's speed, so that they keep falling on both sides of the write.
				if acknowledged() {
					promised, lifetime = append(promised, mark), lifetime*7/8
				} else {
					cutShort, lifetime = cutShort+1, lifetime*17/16
				}
				o.lacks("green")
			}

			t.Logf("%d were cut short and %d finished", cutShort, len(promised)-1)
			o.exits(0, "record", "note", "--text", "afterwards")
			records := o.records()
			for _, mark := range promised {
				if !slices.ContainsFunc(records, func(r ledger.Record) bool {
					return strings.Contains(r.Text+r.Cmd, mark) && !strings.HasPrefix(r.Note, "lost")
				}) {
					t.Errorf("%s was acknowledged and is not in the ledger", mark)
				}
			}
			if status := o.repo.Git("status", "--porcelain"); status != "" || cutShort == 0 {
				t.Errorf("%d were cut short, and git sees %q", cutShort, status)
			}
			o.exits(0, "verify")
			o.exits(0, "run", "--arm", "fix", "--", shopTest)
			o.exits(0, "gate")
		})
	}
}

func TestTheNextCommandRemovesAKilledOnesTemporaryIndex(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.exits(0, "start")
	o.repo.Write(testrepo.Files{"cart.sh": "echo 2\n"})
	leftBehind := func() []string {
		inTemp, _ := filepath.Glob(o.temp + "/*") // the patterns are valid
		inGit, _ := filepath.Glob(o.repo.Path(".git/*index?*"))
		return append(inTemp, inGit...)
	}

	// Git runs this filter while it fills the temporary index. The filter kills the command that asked for it.
	pidFile := filepath.Join(t.TempDir(), "pid")
	o.repo.Write(testrepo.Files{".git/info/attributes": "cart.sh filter=kill\n"})
	o.repo.Git("config", "filter.kill.clean", `case $GIT_INDEX_FILE in "$TMPDIR"/*) pid=$(cat `+pidFile+`) && rm `+pidFile+` && kill -KILL $pid;; esac; cat`)
	killed := o
	killed.wrapper = []string{"sh", "-c", `echo $$ > ` + pidFile + `; exec "$@"`, "sh"}
	if err := killed.command("status").Run(); err == nil || len(leftBehind()) == 0 {
		t.Fatalf("the command was not killed among its temporary files: %v", err)
	}

	o.repo.Git("config", "--unset", "filter.kill.clean")
	// The killed command's git may still be writing, and so outlast one sweep.
	testrepo.Eventually(t, "the temporary files to go", func() bool {
		o.exits(0, "status")
		return len(leftBehind()) == 0
	})
}
