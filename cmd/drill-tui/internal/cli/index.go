package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) indexCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Parse every source file ahead of time; look-ups work without it",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			report, done := a.indexProgress()
			result, err := d.Index(ctx, force, report)
			done()
			if err != nil {
				return err
			}
			return present(a, result, func(p *printer) {
				p.linef("Indexed %s; %d had to be parsed.", phrase.Count(result.Total, "source file"), result.Parsed)
				if result.Text != nil {
					p.linef("tgrep indexed %s, in %s.", phrase.Count(result.Text.Files, "file"), result.Text.Dir)
				}
				if result.Pruned > 0 {
					p.linef("Freed %s of idle derived data.", phrase.Bytes(result.FreedBytes))
				}
				p.lookupWarnings(result.Warnings)
			})
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "parse files that are cached already")
	return cmd
}

// indexProgress redraws one line on a terminal; elsewhere it adds a line every second. Done clears up.
func (a *app) indexProgress() (report func(graph.Progress), done func()) {
	interval := time.Second
	start := ""
	end := "\n"
	if isTerminal(a.stderr) {
		interval = 80 * time.Millisecond
		start = "\r" + ansi.EraseEntireLine
		end = ""
	}
	last := time.Now()
	report = func(progress graph.Progress) {
		if time.Since(last) >= interval {
			last = time.Now()
			fmt.Fprintf(a.stderr, "%sIndexing: %d of %d files (%d%%)%s", start, progress.Done, progress.Total, 100*progress.Done/progress.Total, end)
		}
	}
	return report, func() { fmt.Fprint(a.stderr, start) }
}
