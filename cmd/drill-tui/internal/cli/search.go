package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) searchCommand() *cobra.Command {
	var (
		query graph.Query
		kind  string
	)
	cmd := &cobra.Command{
		Use:   "search PATTERN",
		Short: "Find text in the repository, with tgrep, ripgrep or neither",
		Example: `  drill-tui search -F 'divide by zero' --record locate
  drill-tui search -w --glob '*.sql' order_total`,
		Args: cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) (err error) {
			if kind != "" {
				if err := model.CheckSearchKind(ledger.Kind(kind)); err != nil {
					return err
				}
			}
			var result struct {
				model.SearchResult
				Recorded bool `json:"recorded"`
			}
			query.Pattern = args[0]
			result.SearchResult, err = d.Search(ctx, query)
			if err == nil && kind != "" {
				result.Recorded, err = d.RecordSearch(ctx, result.SearchResult, ledger.Kind(kind), "")
			}
			if err == nil {
				err = present(a, result, func(p *printer) {
					p.table(p.hitRows(result.Hits, ""))
					p.lookupWarnings(result.Warnings)
					p.line(p.muted(searchOutcome(result.SearchResult, ledger.Kind(kind), result.Recorded)))
				})
			}
			return cmp.Or(err, answer(len(result.Hits) > 0))
		}),
	}
	flags := cmd.Flags()
	flags.BoolVarP(&query.Fixed, "fixed-strings", "F", false, "the pattern is plain text, not a regular expression")
	flags.BoolVarP(&query.Word, "word-regexp", "w", false, "match whole words only")
	flags.BoolVarP(&query.IgnoreCase, "ignore-case", "i", false, "ignore case")
	flags.StringArrayVarP(&query.Globs, "glob", "g", nil, "search only the files that match `G`; !G leaves them out")
	flags.IntVar(&query.MaxHits, "max-hits", 0, "show at most `N` hits (default: search_max_hits, 200)")
	flags.StringVar(&kind, "record", "", "record the hits as `KIND`: locate, blast or edge")
	return cmd
}

func searchOutcome(result model.SearchResult, kind ledger.Kind, recorded bool) string {
	if len(result.Hits) == 0 {
		return fmt.Sprintf("No line matches (%s). Hidden, ignored and binary files are not searched.", result.Engine)
	}
	text := fmt.Sprintf("%s in %s (%s).", phrase.Count(len(result.Hits), "hit"), phrase.Count(len(result.Files), "file"), result.Engine)
	if result.Truncated {
		text += " There are more; narrow the search or raise --max-hits."
	}
	if recorded {
		text += fmt.Sprintf(" Recorded as %s.", kind.Stage())
	} else if kind != "" {
		text += " There is no task to record them in."
	}
	return text
}
