// Package ui is the cockpit. Its root only routes: keys become actions for the focused pane, and everything that
// happens elsewhere becomes a message for all of them.
package ui

import (
	"context"
	"fmt"
	"io"
	"os"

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
	// GuideStep is one edit that a Guide offers.
	GuideStep = guide.Step
)

// Options say what the cockpit opens on. Theme, ASCII and Mouse, when set, beat the configuration.
type Options struct {
	model.Options
	// Signal, if set, is read to its end for a failure to open on. Keys then come from the terminal itself.
	Signal io.Reader
	Theme  string
	ASCII  bool
	Mouse  bool
	// Guide is the demo's.
	Guide *Guide
}

// Run shows the cockpit until the user quits or ctx ends. It returns the jobs that go on without it.
// Signals are the caller's: it should catch SIGINT, which ctrl+c sends while an editor or a git hook has the terminal.
func Run(ctx context.Context, options Options) ([]model.Job, error) {
	work, stop := context.WithCancel(ctx)
	defer stop()
	r := newRoot(work, options)
	// Bubble Tea's handler would quit on the SIGINT meant for an editor or a git hook, if that program ended first.
	settings := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler()}
	if os.Getenv("NO_COLOR") != "" {
		settings = append(settings, tea.WithColorProfile(colorprofile.ASCII))
	}
	_, err := tea.NewProgram(r, settings...).Run()
	stop()
	r.host.Close()
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("the cockpit stopped: %w; the ledger is safe, and `drill-tui status` works without a terminal", err)
	}
	return r.host.Status.Running, r.fatal
}

// CheckSettings says why the cockpit would refuse the configured keys or theme, if it would.
func CheckSettings(settings *model.Config) error {
	if _, err := action.Rebound(settings.Keys); err != nil {
		return err
	}
	_, err := themes.Load(settings.Theme)
	return err
}

// KeyReference is the table of every action and its default keys, as Markdown.
func KeyReference() string { return action.Defaults().Markdown() }
