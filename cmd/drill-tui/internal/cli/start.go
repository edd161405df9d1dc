package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) startCommand() *cobra.Command {
	var request model.StartRequest
	cmd := &cobra.Command{
		Use:   "start [TASK]",
		Short: "Open or resume a task; its id defaults to the branch's name",
		Args:  cobra.MaximumNArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			if len(args) > 0 {
				request.Task = args[0]
			}
			result, err := d.Start(ctx, request)
			if err != nil {
				return err
			}
			return present(a, result, func(p *printer) {
				verb := "Started"
				if result.Resumed {
					verb = "Resumed"
				}
				p.line(verb, "task", p.strong(result.ID), "in", nearby(result.Dir))
				p.taskFacts(result.TaskInfo, [2]string{"lookups", string(result.Lookups.Source)})
				p.lookupWarnings(result.Lookups.Warnings)
				p.offerBranch(ctx, d, result.TaskInfo)
				p.nextStep(ctx, d.WithTask(result.ID))
			})
		}),
	}
	cmd.Flags().StringVar(&request.Base, "base", "", "the branch or commit `REF` that the fix starts from (default: the default branch)")
	cmd.Flags().StringVar(&request.Issue, "issue", "", "the issue `N` that the PR will close")
	cmd.Flags().StringVar(&request.Goal, "goal", "", "what will be true when the bug is fixed, as `TEXT`")
	cmd.Flags().StringVar(&request.Title, "title", "", "what to call the task, as `TEXT` (default: its goal, its PR's title or its first commit)")
	cmd.Flags().StringVar(&request.Branch, "branch", "", "make the branch `NAME` at HEAD for the task, and check it out")
	cmd.Flags().StringVar(&request.Repo, "repo", "", "drill the repository in `DIR`, keeping the ledger here")
	return cmd
}

// offerBranch speaks up before anything is committed to the default branch.
func (p *printer) offerBranch(ctx context.Context, d *model.Drill, info model.TaskInfo) {
	offer, err := d.OfferBranch(ctx)
	if err != nil || !offer.IsBase || offer.Instead != info.Branch {
		return
	}
	command := shell.Join("drill-tui", "start", info.ID, "--branch", offer.Name(info.Title, info.Issue))
	p.line("You are on", termtext.Line(offer.Instead)+". Before you commit, give the task a branch with `"+command+"`.")
}

func (p *printer) taskFacts(info model.TaskInfo, more ...[2]string) {
	var rows [][]string
	title := info.Title
	if title == info.Goal {
		title = ""
	}
	for _, fact := range append([][2]string{{"title", title}, {"goal", info.Goal}, {"issue", info.Issue}, {"branch", info.Branch}, {"base", info.Base}, {"after", git.Short(info.After)}}, more...) {
		if fact[1] != "" {
			rows = append(rows, []string{"  " + p.muted(fact[0]), fact[1]})
		}
	}
	p.table(rows)
}
