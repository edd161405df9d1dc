package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) tasksCommand() *cobra.Command {
	cmd := &cobra.Command{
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
	cmd.AddCommand(a.deleteTaskCommand())
	return cmd
}

func (a *app) deleteTaskCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "delete TASK",
		Short: "Delete a task for good: its records, its logs and the copy that restore uses",
		Args:  cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			id := args[0]
			if !yes {
				return fmt.Errorf("nothing can bring task %s back once it is deleted; add --yes to delete it", id)
			}
			if err := d.DeleteTask(ctx, id); err != nil {
				return err
			}
			return present(a, struct {
				Deleted string `json:"deleted"`
			}{id}, func(p *printer) { p.line("Deleted task", p.strong(id), "and its copy.") })
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "confirm that it cannot be undone")
	return cmd
}

func (p *printer) tasks(tasks []model.TaskSummary) {
	if len(tasks) == 0 {
		p.line("There are no tasks here. Start one with `drill-tui start`.")
	}
	var rows [][]string
	for _, task := range tasks {
		name := "  " + task.ID
		age := ""
		if task.Current {
			name = p.strong("* " + task.ID)
		}
		if !task.Updated.IsZero() {
			age = phrase.Ago(time.Since(task.Updated))
		}
		rows = append(rows, []string{name, termtext.Line(task.Branch), p.muted(age), termtext.Line(task.Progress())})
	}
	p.table(rows)
}
