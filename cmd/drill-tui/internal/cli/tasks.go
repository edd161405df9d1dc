package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) tasksCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tasks",
		Short: "List every task, with the required gates that its ledger lacks",
		RunE: a.with(func(ctx context.Context, d *model.Drill, _ []string) error {
			tasks, err := d.Tasks(ctx)
			if err != nil {
				return err
			}
			return present(a, struct {
				Tasks []model.TaskSummary `json:"tasks"`
			}{tasks}, func(p *printer) { p.tasks(tasks) })
		}),
	}
}

func (p *printer) tasks(tasks []model.TaskSummary) {
	if len(tasks) == 0 {
		p.line("There are no tasks here. Start one with `drill-tui start`.")
	}
	var rows [][]string
	for _, task := range tasks {
		name, age := "  "+task.ID, ""
		if task.Current {
			name = p.strong("* " + task.ID)
		}
		if !task.Updated.IsZero() {
			age = phrase.Ago(time.Since(task.Updated))
		}
		rows = append(rows, []string{name, termtext.Line(task.Branch), p.muted(age), termtext.Line(task.Standing())})
	}
	p.table(rows)
}
