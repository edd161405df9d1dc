package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) logCommand() *cobra.Command {
	var kind string
	var follow bool
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show the task's records",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			if follow {
				return d.Follow(ctx, ledger.Kind(kind), a.streamRecords)
			}
			records, err := d.Log(ctx, ledger.Kind(kind))
			if err != nil {
				return err
			}
			// The stored lines keep the fields that other writers added.
			lines := make([]json.RawMessage, len(records))
			for i := range records {
				lines[i] = json.RawMessage(records[i].Raw())
			}
			return present(a, struct {
				Records []json.RawMessage `json:"records"`
			}{lines}, func(p *printer) { p.records(records) })
		}),
	}
	cmd.Flags().StringVar(&kind, "kind", "", "show only records of kind `K`: locate, blast, edge, test, hygiene, review, pr or note")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep showing new records; with --json, one object a line")
	return cmd
}

func (a *app) streamRecords(records []ledger.Record) {
	if !a.json {
		newPrinter(a.stdout).records(records)
		return
	}
	for i := range records {
		_ = writeJSON(a.stdout, json.RawMessage(records[i].Raw()))
	}
}

func (p *printer) records(records []ledger.Record) {
	for i := range records {
		record := &records[i]
		gist := model.GistOf(record)
		when := ""
		if at := record.Time(); !at.IsZero() {
			when = at.Local().Format(time.DateTime)
		}
		p.line(p.muted(fmt.Sprintf("%3d %19s ", record.Line(), when)), p.strong(fmt.Sprintf("%-8s", gist.Title)), p.judged(gist.Good, gist.Result), gist.Text)
	}
}
