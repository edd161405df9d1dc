package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/model"
)

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore",
		Short: "Bring back the tasks that git clean or a removed worktree took",
		Long: `Bring back the tasks, records and logs that git clean or a removed worktree took, from their copy
under .git. What is here already stays, and is merged with them. --task restores only that one.`,
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			restored, err := d.Restore(ctx)
			if err != nil {
				return err
			}
			return present(a, struct {
				Tasks []string `json:"tasks"`
			}{restored}, func(p *printer) {
				if len(restored) == 0 {
					p.line("There is nothing to restore: no copy has anything that is missing here.")
				}
				for _, id := range restored {
					p.line("Restored task", p.strong(id))
				}
			})
		}),
	}
}
