package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) cacheCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cache [status|prune|clear]",
		Short: "Show or remove derived data: parsed files, search indexes, scratch checkouts",
		Long: `Show or remove derived data: parsed files, search indexes and scratch checkouts, of every repository.
prune removes what has been idle for cache_ttl_days; so do start and index. clear removes all of it.
None of it is evidence, and all of it is rebuilt when it is needed.`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: []string{string(model.CacheStatus), string(model.CachePrune), string(model.CacheClear)},
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			action := cmp.Or(model.CacheAction(cmp.Or(args...)), model.CacheStatus)
			result, err := d.Cache(ctx, action)
			if err != nil {
				return err
			}
			return present(a, result, func(p *printer) {
				if action != model.CacheStatus {
					p.linef("Freed %s.", phrase.Bytes(result.FreedBytes))
					p.cacheEntries(result.Removed)
				}
				expiry := "nothing expires"
				if result.TTLDays > 0 {
					expiry = "an entry expires after " + phrase.Count(result.TTLDays, "idle day")
				}
				p.linef("%s holds %s; %s.", result.Dir, phrase.Bytes(result.Bytes), expiry)
				p.cacheEntries(result.Entries)
			})
		}),
	}
}

func (p *printer) cacheEntries(entries []model.CacheEntry) {
	var rows [][]string
	for _, entry := range entries {
		used := ""
		if !entry.Used.IsZero() {
			used = "used " + phrase.Ago(time.Since(entry.Used))
		}
		rows = append(rows, []string{"  " + entry.Kind, termtext.Line(entry.Name), phrase.Bytes(entry.Bytes), p.muted(used)})
	}
	p.table(rows)
}
