package ui

import (
	"context"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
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
	c.watch = func(*model.Drill, context.Context) <-chan model.Change {
		none := make(chan model.Change)
		close(none)
		return none
	}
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
