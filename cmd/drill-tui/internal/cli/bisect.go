package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) bisectCommand() *cobra.Command {
	var request model.BisectRequest
	var detach bool
	cmd := &cobra.Command{
		Use:   "bisect [--good REF] [-- CMD]",
		Short: "Find the commit that brought a test's failure",
		Long: `Carry the failing test back through history, in a scratch checkout. No good commit is needed.
A commit is named only if the test fails there as it does today, and does not on its parent.
The answer is recorded as a note, and the PR body says it.`,
		Args: argumentsThenCommand(0),
	}
	cmd.RunE = a.with(func(ctx context.Context, d *model.Drill, args []string) error {
		request.Cmd = d.FromHere(commandLine(args))
		if detach {
			return a.detach(ctx, d, model.Work{Bisect: &request})
		}
		result, err := d.Bisect(ctx, request)
		if err != nil {
			return err
		}
		return present(a, result, func(p *printer) { p.bisection(result) })
	})
	flags := cmd.Flags()
	flags.StringVar(&request.Good, "good", "", "a commit or tag where the test probably passes; it is tried first")
	flags.StringVar(&request.Test, "test", "", "the failing test to follow (default: the first)")
	addRunFlags(cmd, &request.JUnit, &request.Timeout, &detach)
	return cmd
}

func (p *printer) bisection(result model.BisectResult) {
	const indent = "       "
	p.line(p.strong("bisect"), termtext.Line(result.Line))
	if result.Commit != "" {
		p.line(indent+git.Short(result.Commit), termtext.Line(result.Subject))
	}
	if result.EarlierFailure != "" {
		p.line(indent+p.muted("before it:"), termtext.Line(result.EarlierFailure))
	}
	p.line(indent + p.muted(termtext.Line(cmp.Or(result.Test, result.Cmd))+", "+phrase.Count(result.Runs, "run")))
	if result.Shallow {
		p.line(p.warn("This clone is shallow; `git fetch --unshallow` gets the older commits."))
	}
}
