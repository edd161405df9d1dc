package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/spf13/cobra"
)

func (a *app) watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch [-- CMD]",
		Short: "Run the tests now and on every save, and record nothing",
		Long: `Run the command in the working tree, and again whenever a file is saved. A save cancels the run in progress.
Without a command it runs the pinned tests, or else what prove would run. With --json it prints one line for each run.`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		var announced string // the log of the run whose start has been shown
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		var unwritten error
		err := d.WatchTests(ctx, model.TryRequest{Cmd: d.FromHere(commandLine(args))}, func(run model.Tryout) {
			switch {
			case run.IsRunning() && run.Log != announced:
				announced = run.Log
				a.announceTryout(run)
			case !run.IsRunning() && run.Outcome != runner.Cancelled:
				if unwritten = present(a, run, func(p *printer) { p.tryout(run) }); unwritten != nil {
					stop()
				}
			}
		})
		return cmp.Or(err, unwritten)
	})
	return cmd
}

func (a *app) announceTryout(run model.Tryout) {
	p := newPrinter(a.stderr)
	cause := "Watching"
	if len(run.Saved) > 0 {
		cause = "Saved " + phrase.List(run.Saved, 3)
	}
	p.line(p.muted(termtext.Line(cause + ": " + run.Cmd)))
}

func (p *printer) tryout(run model.Tryout) {
	took := phrase.Duration(time.Duration(run.DurationMs) * time.Millisecond)
	p.line(p.strong(p.judged(run.Outcome == runner.Passed, run.Summary)), p.muted("("+took+")"))
	if run.Outcome == runner.Passed {
		return
	}
	if run.Tests != nil {
		for _, failure := range run.Tests.Failures[:min(len(run.Tests.Failures), listedTests)] {
			p.line("  "+p.bad("failed"), termtext.Line(failure.Name))
		}
	}
	for line := range strings.Lines(run.Excerpt) {
		p.line("  " + line)
	}
	p.line("  " + p.muted("log: "+run.Log))
}
