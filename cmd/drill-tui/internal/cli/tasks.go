package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

func (a *app) tasksCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tasks",
		Short: "List every task, with its ladder, its branch and what it still lacks",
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
	cmd.AddCommand(a.deleteTaskCommand(), a.titleTaskCommand())
	return cmd
}

func (a *app) titleTaskCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "title TEXT",
		Short: "Give the task a title, or change it",
		Args:  cobra.ExactArgs(1),
		RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			info, err := d.SetTitle(ctx, args[0])
			if err != nil {
				return err
			}
			return present(a, info, func(p *printer) { p.line("Task", info.ID, "is now called", p.strong(info.Title)) })
		}),
	}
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
		var ladder strings.Builder
		for _, rung := range task.Gates {
			ladder.WriteString(p.mark(rung.State))
		}
		rows = append(rows, []string{name, termtext.Line(task.Branch), p.muted(age), ladder.String(), termtext.Line(task.Progress()), task.Title})
	}
	p.table(rows)
}
