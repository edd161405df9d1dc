// Package ui is the cockpit. Its root only routes: keys become actions for the focused pane, and everything that
// happens elsewhere becomes a message for all the panes.
//
// To follow a key, read root.go, keyboard.go and dispatch.go, and then a pane such as internal/frames. To follow a
// change on disk, read watch.go, internal/feed and status.go.
package ui

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
)

type (
	// Guide is a demo's part in a drill.
	Guide = guide.Guide
	// GuideStep is one step that a Guide offers.
	GuideStep = guide.Step
)

// Options say what the cockpit opens on. Theme, ASCII and Mouse, when set, override the configuration.
type Options struct {
	model.Options
	// Signal, if set, is read to its end for a failure to open on. Keys then come from the terminal itself.
	Signal io.Reader
	Theme  string
	ASCII  bool
	Mouse  bool
	// Guide, if set, adds the demo's steps to the ladder.
	Guide *Guide
}

// framesPerSecond is how often Bubble Tea looks for a new screen to draw. More would answer sooner, and cost more when idle.
const framesPerSecond = 100

// Run shows the cockpit until the user quits or ctx ends. It returns the jobs that go on without it.
// The caller handles signals. It should catch SIGINT, which ctrl+c sends while an editor or a git hook has the terminal.
// It should end ctx on any signal that would end the process, so that the terminal is restored.
func Run(ctx context.Context, options Options) ([]model.Job, error) {
	work, stop := context.WithCancel(ctx)
	defer stop()
	r := newRoot(work, options)
	r.firstReading = begun(r.firstReading) // git works while Bubble Tea prepares the terminal
	// Bubble Tea's handler would quit on the SIGINT meant for an editor or a git hook, if that program ended first.
	programOptions := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond)}
	if os.Getenv("NO_COLOR") != "" {
		programOptions = append(programOptions, tea.WithColorProfile(colorprofile.ASCII))
	}
	_, err := tea.NewProgram(r, programOptions...).Run()
	stop()
	r.host.Close()
	r.garbage.lift()
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("the cockpit stopped: %w; the ledger is safe, and `drill-tui status` works without a terminal", err)
	}
	return r.host.Status.Running, r.fatal
}

// begun starts a command at once, and returns a command that waits for its message.
func begun(cmd tea.Cmd) tea.Cmd {
	once := sync.OnceValue(cmd)
	go func() {
		// The waiting command panics again. There Bubble Tea catches it, and restores the terminal.
		defer func() { _ = recover() }()
		once()
	}()
	return once
}

// CheckSettings says why the cockpit would refuse the configured keys or theme, if it would.
func CheckSettings(config *model.Config) error {
	if _, err := action.Rebound(config.Keys); err != nil {
		return err
	}
	_, err := themes.Load(config.Theme)
	return err
}

// KeyReference is the table of every action and its default keys, as Markdown.
func KeyReference() string { return action.Defaults().Markdown() }
