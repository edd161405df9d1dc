package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// shownSuspects is how many suspects the text shows. JSON has more.
const shownSuspects = 10

func (a *app) suspectsCommand() *cobra.Command {
	var request model.SuspectsRequest
	var detach bool
	cmd := &cobra.Command{
		Use:   "suspects [-- CMD]",
		Short: "Rank the functions that may hold a failing test's fault",
		Long: `Run the failing test and passing ones near it with coverage, in a scratch checkout, and rank first the code that
only the failing one runs. It needs no fix yet. Ctrl+C shows the ranking so far. Exits 1 when there is no suspect.`,
		Example: `  drill-tui suspects
  drill-tui suspects --test TestRefund -- go test ./cart`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		request.Cmd = d.FromHere(commandLine(args))
		if detach {
			return a.detach(ctx, d, model.Work{Suspects: &request})
		}
		result, err := d.Suspects(ctx, request)
		isCutShort := err != nil && len(result.Suspects) > 0 && result.RunsLeft > 0
		if err != nil && !isCutShort {
			return err
		}
		if err := present(a, result, func(p *printer) { p.suspects(result) }); err != nil {
			return err
		}
		if isCutShort {
			return exitCancelled
		}
		return exitOf(model.WorkResult{Suspects: &result})
	})
	flags := cmd.Flags()
	flags.StringVar(&request.Test, "test", "", "start from the failing test `NAME`, and not from those that the change added")
	flags.BoolVar(&request.NoRecord, "no-record", false, "do not record the suspects as the localize gate")
	addRunFlags(cmd, &request.JUnit, &request.Timeout, &detach)
	return cmd
}

func (p *printer) suspects(result model.SuspectsResult) {
	if result.Problem != "" {
		p.line(p.warn("No suspects: " + termtext.Line(result.Problem) + "."))
		return
	}
	p.line(p.strong("Suspects for"), p.bad(termtext.Line(result.Subject())))
	var rows [][]string
	for i, suspect := range result.Suspects[:min(len(result.Suspects), shownSuspects)] {
		rows = append(rows, []string{
			fmt.Sprintf("%2d", i+1), p.accent(termtext.Line(suspect.Qualified)), termtext.Line(suspect.Place()), p.muted(suspect.Reason),
		})
	}
	p.table(rows)
	p.line()
	p.line(termtext.Line(result.Method))
	if result.RunsLeft > 0 {
		p.line(p.warn("It was stopped with " + phrase.Count(result.RunsLeft, "run") + " to go, and is not recorded."))
	}
	if result.Recorded {
		p.line(termtext.Line("Recorded as localize. See what the first affects with `drill-tui blast " + shell.Quote(result.Suspects[0].Place()) + "`."))
	}
}
