package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) suiteCommand() *cobra.Command {
	var request model.SuiteRequest
	var detach bool
	cmd := &cobra.Command{
		Use:   "suite [-- CMD]",
		Short: "Run the other tests with the fix, and compare them with the base",
		Long: `Run the tests that the change can affect, in a scratch checkout. Each failure is run again, and then on the base.
Where the change altered old tests, their old versions run with the fix too. Exits 1 when a test is broken or weakened.`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		request.Cmd = d.FromHere(commandLine(args))
		if detach {
			return a.detach(ctx, d, model.Work{Suite: &request})
		}
		result, err := d.RunSuite(ctx, request)
		if err != nil {
			return err
		}
		err = present(a, result, func(p *printer) {
			p.suite(result)
			p.nextStep(ctx, d.WithTask(result.Task))
		})
		if err != nil {
			return err
		}
		return exitOf(model.WorkResult{Suite: &result})
	})
	addRunFlags(cmd, &request.JUnit, &request.Timeout, &detach)
	return cmd
}

func (p *printer) suite(result model.SuiteResult) {
	const indent = "       "
	took := phrase.Duration(time.Duration(result.DurationMs) * time.Millisecond)
	p.line(p.strong("suite "), p.judged(result.OK, result.Line), p.muted("("+took+")"))
	for _, list := range []struct {
		label string
		names []string
	}{
		{"broken:", result.Broken}, {"weakened:", result.Weakened}, {"rewritten:", result.Rewritten},
		{"failing on the base too:", result.FailingOnBase}, {"flaky:", result.Flaky},
	} {
		if len(list.names) > 0 {
			p.line(indent+p.muted(list.label), termtext.Line(phrase.List(list.names, listedTests)))
		}
	}
	for line := range strings.Lines(result.Excerpt) {
		p.line(indent + line)
	}
}
