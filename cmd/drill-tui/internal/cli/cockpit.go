package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/model"
)

func (a *app) cockpitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "drill-tui",
		Short: "Fix one bug with proof",
		RunE:  a.with(func(ctx context.Context, d *model.Drill, _ []string) error { return a.showStatus(ctx, d) }),
	}
}
