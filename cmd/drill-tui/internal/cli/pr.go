package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/model"
)

func (a *app) prCommand() *cobra.Command {
	var request model.PRRequest
	var preview, create bool
	var how creation
	cmd := &cobra.Command{
		Use:   "pr [--preview | --create]",
		Short: "Render the PR body from the evidence, lint it and record it",
		Long: `Render the PR body from the evidence, lint it and record it.

Edit the file as you like: the next render keeps your edits. A body with lint blockers is written but not recorded.`,
		Example: `  drill-tui pr --title 'fix(cart): average an empty cart to zero' --why 'Checkout crashed on it.'
  drill-tui pr --create --push`,
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			render := d.RecordPR
			switch {
			case preview && create:
				return errors.New("--preview changes nothing and --create opens the pull request; drop one of the two")
			case how != creation{} && !create:
				return errors.New("--draft, --push and --yes go with --create")
			case preview:
				render = d.PreviewPR
			}
			pr, err := render(ctx, request)
			switch {
			case err != nil:
				return err
			case create && !pr.Blocked():
				return a.createPR(ctx, d, pr, how)
			}
			return a.showPR(pr, true)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Title, "title", "", "the title's `TEXT` (default: the last one given, or the commit's subject)")
	flags.StringVar(&request.Why, "why", "", "`TEXT` on why the change is needed (default: the last one given, or the commit's message)")
	flags.StringVar(&request.Issue, "issue", "", "close the issue `N` (default: the task's)")
	flags.StringVar(&request.Out, "out", "", "write the body to `FILE` (default: the task's PR_BODY.md)")
	flags.BoolVar(&preview, "preview", false, "only show it; write and record nothing")
	flags.BoolVar(&create, "create", false, "then open the pull request with gh, after asking")
	flags.BoolVar(&how.draft, "draft", false, "open it as a draft, which need not be ready")
	flags.BoolVar(&how.push, "push", false, "push the branch first")
	flags.BoolVarP(&how.yes, "yes", "y", false, "do not ask")
	return cmd
}

// showPR puts the body alone on stdout, so that it can be piped.
func (a *app) showPR(pr model.PR, withBody bool) error {
	err := present(a, pr, func(p *printer) {
		if withBody {
			p.line(pr.Body)
			p = newPrinter(a.stderr)
			p.line()
		}
		p.prOutcome(pr)
	})
	if err != nil {
		return err
	}
	return answer(!pr.Blocked())
}

func (p *printer) prOutcome(pr model.PR) {
	if pr.Lint != nil {
		p.descriptionLint(*pr.Lint)
	}
	for _, warning := range pr.Warnings {
		p.line(p.warn("Warning:"), warning)
	}
	switch {
	case pr.Recorded && pr.UpToDate:
		p.line(p.good("Recorded"), nearby(pr.BodyPath))
	case pr.Recorded:
		p.line(p.warn("Recorded"), nearby(pr.BodyPath)+", but the pr gate does not hold; `drill-tui gate` says why.")
	case pr.Blocked():
		p.line(p.bad("Not recorded:"), "fix the blockers and try again.")
	default:
		p.line(p.muted("A preview; nothing was written."))
	}
}
