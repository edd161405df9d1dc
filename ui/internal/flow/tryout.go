package flow

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Try runs a shell line that the user has chosen, and records nothing. The Run tab shows it. If it fails outside any
// test, as a program that crashes does, its frames open.
func Try(h *pane.Host, request model.TryRequest) tea.Cmd {
	h.Drill.RememberCommand(request.Cmd)
	h.Show(action.Run)
	return tea.Batch(pane.Send(pane.TryoutStarted{}), h.TryOnce(request, func(run model.Tryout) tea.Cmd {
		isInTestTree := run.Tests != nil && run.Tests.Failed > 0 || run.Outcome == runner.BuildError
		if run.Exit == 0 || isInTestTree {
			return nil
		}
		findFrames := func(ctx context.Context, d *model.Drill) (graph.Trace, error) { return d.TraceOfTryout(ctx, run) }
		return pane.Background(h, findFrames, func(trace graph.Trace, _ error) tea.Cmd {
			if trace.Top == nil || h.Tab != action.Run || h.Asking() { // the log says more, or the user has moved on
				return nil
			}
			return tea.Batch(pane.Send(trace), Pasted(h, trace))
		})
	}))
}

func askTry(h *pane.Host) tea.Cmd {
	line := commandField(h, "", "")
	h.Prompt("Run a command, without recording it", "run", line, func(text string) tea.Cmd {
		if text == "" {
			return nil
		}
		return Try(h, model.TryRequest{Cmd: text})
	})
	return nil
}

func toggleWatch(h *pane.Host) tea.Cmd {
	if h.Tryouts.IsWatching {
		h.Say("Stopped watching.")
		return h.StopWatching()
	}
	return startWatch(h)
}

func startWatch(h *pane.Host) tea.Cmd {
	showResults(h, action.Run)
	return tea.Batch(pane.Send(pane.TryoutStarted{}), RestartWatch(h))
}

// RestartWatch starts to watch the tests that are to be run now.
func RestartWatch(h *pane.Host) tea.Cmd {
	list := func(ctx context.Context, d *model.Drill) ([]string, error) {
		return d.CommandsToTry(ctx, model.TryRequest{})
	}
	return pane.Work(h, "Choosing the tests", list, func(commands []string) tea.Cmd { return h.Trusting(h.StartWatching, commands...) })
}
