package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) suggestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "suggest",
		Short: "Rank the tests to run for the current change",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			result, err := d.Suggest(ctx)
			if err == nil {
				err = present(a, result, func(p *printer) { p.suggestions(result) })
			}
			return cmp.Or(err, answer(len(result.Suggestions) > 0))
		}),
	}
}

func (p *printer) suggestions(result model.SuggestResult) {
	for _, s := range result.Suggestions {
		p.line(fmt.Sprintf("%.2f ", s.Confidence), p.strong(termtext.Line(s.File))+" ", p.muted(termtext.Line(s.Reason)))
		p.line("     ", p.accent(termtext.Line(s.Cmd)))
	}
	if result.Abstained != "" {
		p.linef("No test to suggest: %s.", result.Abstained)
	}
	if note := result.Note(); note != "" {
		p.line()
		p.line(p.warn(note))
	}
	p.lookupWarnings(result.Warnings)
}
