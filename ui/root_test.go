package ui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

// cockpit is the whole root on a synchronous loop. Its timers end, and it learns of changed files, when the test says so.
type cockpit struct {
	*root
	*uitest.Loop
	t      *testing.T
	timers []pane.Done
}

func openCockpit(t *testing.T, options model.Options) *cockpit {
	c := &cockpit{root: newRoot(t.Context(), Options{Options: options}), t: t}
	c.Loop = &uitest.Loop{Update: c.handle}
	c.after = func(_ time.Duration, then pane.Done) tea.Cmd {
		c.timers = append(c.timers, then)
		return nil
	}
	c.host.WatchTests = (*model.Drill).Try
	c.watch = func(*model.Drill, context.Context) <-chan model.Change {
		none := make(chan model.Change)
		close(none)
		return none
	}
	c.host.HandOver = uitest.RunWithoutTerminal
	t.Cleanup(c.host.Close)
	c.Queue(c.Init())
	c.Send(tea.WindowSizeMsg{Width: 120, Height: 36})
	return c
}

func (c *cockpit) endTimers() {
	timers := c.timers
	c.timers = nil
	for _, timer := range timers {
		c.Deliver(timer)
	}
}

func (c *cockpit) noticeChanges() { c.Queue(c.changed(model.LogsChanged | model.StatusChanged)) }

// catchUp lets everything happen that the cockpit waits for.
func (c *cockpit) catchUp() {
	c.Settle()
	c.endTimers()
	c.Settle()
}

func (c *cockpit) text() string { return termtext.Plain(strings.Join(c.screen(), "\n")) }

func (c *cockpit) shows(texts ...string) {
	c.t.Helper()
	for _, text := range texts {
		if !strings.Contains(c.text(), text) {
			c.t.Fatalf("%q is not on the screen:\n%s", text, c.text())
		}
	}
}

func TestTheGatesKeepEnterWhileAnotherTabIsInView(t *testing.T) {
	c := openCockpit(t, model.Options{Dir: uitest.StartedShop(t).Dir})
	c.Press("4")
	c.shows("enter verdict")
	c.Press("z", "esc")
	c.shows("─ Gates ─", "enter verdict")
	c.Press("esc", "enter")
	c.shows("Name the faulty code", "2 files")
}

func TestTheDiffFollowsTheFileThatIsSelectedInTheColumn(t *testing.T) {
	c := openCockpit(t, model.Options{Dir: uitest.StartedShop(t).Dir})
	c.Press("4", "esc")
	c.shows("─ Files ─")
	c.Press("G", "j", "j")
	c.shows("▸ tests/cart.sh", "Part of the tests")
}

func TestEnterPressedTwiceWaitsForTheNewStatus(t *testing.T) {
	c := openCockpit(t, model.Options{Dir: uitest.Shop(t).Dir})
	c.Press("enter")
	c.Deliver(uitest.Key("enter"))
	for !c.feed.Behind() {
		c.Step(0)
	}
	c.Press("enter")
	c.shows("Name the faulty code")
}

func TestATooSmallWindowAgreesToNothing(t *testing.T) {
	c := openCockpit(t, model.Options{Dir: uitest.Shop(t).Dir})
	c.Press("enter")
	c.Send(tea.WindowSizeMsg{Width: 40, Height: 5})
	c.Press("enter")
	c.shows("too small")
	c.Send(tea.WindowSizeMsg{Width: 80, Height: 24})
	c.shows("Start a task", "no task yet")
}

func TestABadConfigurationIsRetried(t *testing.T) {
	repo := uitest.Shop(t)
	repo.Write(testrepo.Files{".drill.toml": "thme = 'dark'\n"})
	c := openCockpit(t, model.Options{Dir: repo.Dir})
	c.shows("NO VERDICT", ".drill.toml:1")
	repo.Write(testrepo.Files{".drill.toml": "[keys]\nquit = 'Q'\n"})
	c.catchUp()
	c.shows("Q quit")
}

// openDatabases counts this process's open files in the cache folder.
func openDatabases(t *testing.T) int {
	links, _ := filepath.Glob("/proc/self/fd/*")
	if len(links) == 0 {
		t.Skip("this system does not list a process's open files")
	}
	count := 0
	for _, link := range links {
		if path, _ := os.Readlink(link); strings.HasPrefix(path, os.Getenv("XDG_CACHE_HOME")) {
			count++
		}
	}
	return count
}

func TestANewConfigurationClosesTheOldDatabaseAfterItsLastUse(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	repo := uitest.Shop(t)
	c := openCockpit(t, model.Options{Dir: repo.Dir})
	c.Send(pane.Request(action.Index))
	lookUp := func(ctx context.Context, d *model.Drill) (graph.Blast, error) { return d.Blast(ctx, "average", 1) }
	inFlight := pane.Background(c.host, lookUp, func(graph.Blast, error) tea.Cmd { return nil })

	repo.Write(testrepo.Files{".drill.toml": "[keys]\nquit = 'Q'\n"})
	c.noticeChanges()
	c.Settle()
	c.shows("Q quit")
	if openDatabases(t) == 0 {
		t.Fatal("the database was closed while work could still use it")
	}
	c.Queue(inFlight)
	c.Settle()
	if count := openDatabases(t); count > 0 {
		t.Errorf("%d files of the old database are still open", count)
	}
}

func TestTheScreenIsPaintedBeforeTheFirstAuditEnds(t *testing.T) {
	r := newRoot(t.Context(), Options{})
	r.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	if screen := termtext.Plain(r.View().Content); !strings.Contains(screen, "CHECKING") || strings.Contains(screen, "READY") {
		t.Errorf("got\n%s", screen)
	}
}
