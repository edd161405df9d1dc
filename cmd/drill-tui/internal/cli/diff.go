package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) diffCommand() *cobra.Command {
	var (
		request       model.DiffRequest
		noRecord, all bool
	)
	cmd := &cobra.Command{
		Use:   "diff",
		Short: "List the changed files, what depends on them, and what to check",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) (err error) {
			var result struct {
				model.DiffResult
				Recorded bool `json:"recorded"`
			}
			result.DiffResult, err = d.Diff(ctx, request)
			if err == nil && !noRecord {
				result.Recorded, err = d.RecordDiff(ctx, result.DiffResult)
			}
			if err == nil {
				err = present(a, result, func(p *printer) {
					p.changes(result.DiffResult, all)
					p.provenance(result.Provenance, !result.Empty(), result.Recorded, "blast")
				})
			}
			return cmp.Or(err, answer(!result.Empty()))
		}),
	}
	cmd.Flags().StringVar(&request.Base, "base", "", "compare with `REF` (default: the task's base)")
	cmd.Flags().IntVar(&request.Depth, "depth", 0, "follow dependents `N` levels (default: ripple_depth, 2)")
	cmd.Flags().BoolVar(&noRecord, "no-record", false, "do not record the answer as the blast gate")
	cmd.Flags().BoolVar(&all, "all", false, "show every row of a long list")
	return cmd
}

func (p *printer) changes(result model.DiffResult, all bool) {
	if result.Note != "" {
		p.lookupWarnings([]string{result.Note})
	}
	base := termtext.Line(cmp.Or(result.Base, "HEAD"))
	if result.Empty() {
		p.linef("Nothing differs from %s. Make the change first, or name another base with --base.", base)
		return
	}
	p.linef("Since %s: %s.", base, result.Summary())
	p.section("Changed", singleColumn(result.Changed, "  "), all)
	p.section("Deleted", singleColumn(result.Deleted, "  "), all)
	var dependents [][]string
	for _, d := range result.Ripple {
		how := cmp.Or(p.route(d.Depth, d.Via), p.muted("uses "+termtext.Line(d.Via)))
		dependents = append(dependents, []string{"  " + termtext.Line(d.File), how, p.confidence(d.Confidence)})
	}
	p.section("Dependents", dependents, all)
	if result.Truncated {
		p.line(p.warn("  There are more than are listed."))
	}
	p.section("Worth checking", singleColumn(result.Checklist, "  ○ "), all)
	p.line()
}

func singleColumn(items []string, prefix string) (rows [][]string) {
	for _, item := range items {
		rows = append(rows, []string{prefix + termtext.Line(item)})
	}
	return rows
}
