package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/model"
)

func (a *app) briefCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "brief",
		Short: "Catch up: the goal, the gates, the next step and what was last said",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			brief, err := d.Brief(ctx)
			if err != nil {
				return err
			}
			return present(a, brief, func(p *printer) {
				for line := range strings.Lines(brief.Text) {
					line = strings.TrimSuffix(line, "\n")
					if !strings.HasPrefix(line, " ") {
						line = p.strong(line)
					}
					p.line(line)
				}
			})
		}),
	}
}
