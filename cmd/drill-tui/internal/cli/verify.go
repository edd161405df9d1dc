package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Hash every log again and check the ledger's chain",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			result, err := d.Verify(ctx)
			if err != nil {
				return err
			}
			err = present(a, result, func(p *printer) {
				for _, problem := range result.Problems {
					p.linef("line %d  %s  %s", problem.Line, p.bad(string(problem.Code)), problem.Message)
				}
				found := "all as recorded"
				if !result.OK {
					found = phrase.Count(len(result.Problems), "problem") + "; `drill-tui gate` shows which gates they cost"
				}
				p.linef("%s and %s: %s.", phrase.Count(result.Records, "record"), phrase.Count(result.Logs, "log"), p.judged(result.OK, found))
			})
			if err != nil {
				return err
			}
			return answer(result.OK)
		}),
	}
}
