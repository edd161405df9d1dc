package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// A todoAction reads or edits the list. The item is the arguments as one text.
type todoAction func(d *model.Drill, ctx context.Context, item string) ([]model.Todo, error)

func (a *app) todoCommand() *cobra.Command {
	command := func(use, short string, do todoAction) *cobra.Command {
		cmd := &cobra.Command{Use: use, Short: short, RunE: a.with(func(ctx context.Context, d *model.Drill, args []string) error {
			return a.showTodos(do(d, ctx, strings.Join(args, " ")))
		})}
		if strings.Contains(use, " ") {
			cmd.Args = cobra.MinimumNArgs(1)
		}
		return cmd
	}
	mark := func(status model.TodoStatus) todoAction {
		return func(d *model.Drill, ctx context.Context, item string) ([]model.Todo, error) {
			return d.MarkTodo(ctx, item, status)
		}
	}
	list := func(d *model.Drill, ctx context.Context, _ string) ([]model.Todo, error) { return d.Todos(ctx) }
	cmd := command("todo", "Keep the task's list; an item is named by its number or its text", list)
	cmd.AddCommand(
		command("list", "Show the list", list),
		command("add TEXT", "Add an item", (*model.Drill).AddTodo),
		command("start ITEM", "Make an item the one in progress", mark(model.TodoInProgress)),
		command("done ITEM", "Complete an item", mark(model.TodoCompleted)),
		command("reopen ITEM", "Make an item pending again", mark(model.TodoPending)),
		command("remove ITEM", "Drop an item", (*model.Drill).RemoveTodo),
		command("clear", "Drop every item", func(d *model.Drill, ctx context.Context, _ string) ([]model.Todo, error) {
			return d.SetTodos(ctx, nil)
		}),
	)
	return cmd
}

func (a *app) showTodos(todos []model.Todo, err error) error {
	if err != nil {
		return err
	}
	return present(a, struct {
		Todos []model.Todo `json:"todos"`
	}{todos}, func(p *printer) {
		if len(todos) == 0 {
			p.line("The list is empty. Add to it with `drill-tui todo add TEXT`.")
		}
		var rows [][]string
		for i, todo := range todos {
			item := termtext.Line(todo.String())
			switch todo.Status {
			case model.TodoInProgress:
				item = p.accent(item)
			case model.TodoCompleted:
				item = p.muted(item)
			}
			rows = append(rows, []string{p.muted(strconv.Itoa(i + 1)), item})
		}
		p.table(rows)
	})
}
