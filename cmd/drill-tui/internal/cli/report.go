package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/model"
)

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
