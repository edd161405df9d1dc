package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/clipboard"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model"
)

// creation is the flags of `pr --create`.
type creation struct{ draft, push, yes bool }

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
		p.prStanding(pr)
	})
	if err != nil {
		return err
	}
	return answer(!pr.Blocked())
}

func (p *printer) prStanding(pr model.PR) {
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
		p.line(p.bad("Not recorded:"), "mend the blockers and try again.")
	default:
		p.line(p.muted("A preview; nothing was written."))
	}
}

// createdPR is the result of `pr --create`.
type createdPR struct {
	model.PR
	model.Handover `json:"handover"`
	URL            string `json:"url,omitempty"`
	Copied         bool   `json:"copied"`
}

func (a *app) createPR(ctx context.Context, d *model.Drill, pr model.PR, how creation) error {
	remarks := newPrinter(a.stderr)
	remarks.prStanding(pr)
	handover, err := d.PlanHandover(ctx, pr, how.draft)
	if errors.Is(err, model.ErrNotReady) {
		return a.decline(err)
	} else if err != nil {
		return err
	}
	result := createdPR{PR: pr, Handover: handover}
	var commands []string
	if how.push && len(handover.Push) > 0 {
		commands = append(commands, shell.Join(handover.Push...))
	}
	if len(handover.Command) > 0 {
		commands = append(commands, shell.Join(handover.Command...))
	}
	if len(commands) > 0 {
		// With the push missing there is nothing to agree to: CreatePR refuses.
		if viable := how.push || len(handover.Push) == 0; viable && !how.yes && !a.confirm(ctx, commands) {
			return a.decline(errors.New("no pull request was opened; answer y, or pass --yes"))
		}
		if result.URL, err = d.CreatePR(ctx, handover, how.push); err != nil {
			return err
		}
	}
	if len(handover.Command) > 0 {
		return present(a, result, func(p *printer) { p.line(result.URL) })
	}
	result.Copied = a.copy(ctx, handover.Body)
	return present(a, result, func(p *printer) { p.byHand(result, how.push) })
}

// decline gives a reason as an error would, for what is a clean no.
func (a *app) decline(reason error) error {
	_ = a.fail(reason)
	return exitNo
}

// byHand says how to open the pull request without gh.
func (p *printer) byHand(pr createdPR, pushed bool) {
	if pr.Copied {
		p.line("gh is not installed, so the body was copied to the clipboard.")
	} else {
		p.line("gh is not installed and there is no clipboard. The body is in", nearby(pr.BodyPath)+", below its title.")
	}
	if len(pr.Push) > 0 && !pushed {
		p.line("Push the branch:", shell.Join(pr.Push...))
	}
	if pr.CompareURL != "" {
		p.line("Open the pull request:", pr.CompareURL)
	}
}

func (a *app) confirm(ctx context.Context, commands []string) bool {
	p := newPrinter(a.stderr)
	for _, command := range commands {
		p.line("  " + p.strong(command))
	}
	fmt.Fprint(a.stderr, "Run this? [y/N] ")
	replies := make(chan string, 1)
	go func() {
		reply, _ := bufio.NewReader(a.stdin).ReadString('\n')
		replies <- strings.ToLower(strings.TrimSpace(reply))
	}()
	select {
	case <-ctx.Done():
		return false
	case reply := <-replies:
		return reply == "y" || reply == "yes"
	}
}

func (a *app) copy(ctx context.Context, text string) bool {
	if clipboard.Copy(ctx, text) {
		return true
	}
	if !isTerminal(a.stderr) {
		return false
	}
	_, err := fmt.Fprint(a.stderr, ansi.SetSystemClipboard(text))
	return err == nil
}

func (a *app) reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report",
		Short: "Write the whole drill to report.md, and show it",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			report, err := d.Report(ctx)
			if err != nil {
				return err
			}
			return present(a, report, func(p *printer) {
				p.line(report.Markdown)
				remarks := newPrinter(a.stderr)
				remarks.line(remarks.muted("Written to " + nearby(report.Path)))
			})
		}),
	}
}
