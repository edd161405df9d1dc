package timeline

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func (p *Pane) askNote() tea.Cmd {
	text := dialog.Text("Note", "", "for whoever takes over")
	form := &dialog.Form{Title: "Add a note", Verb: "record", Fields: []*dialog.Field{text}}
	form.Submit = func() tea.Cmd {
		if text.Value() == "" {
			return nil
		}
		return flow.Record(p.host, form, model.RecordRequest{Kind: ledger.KindNote, Text: text.Value()}, "Noted.")
	}
	p.host.Ask(form)
	return nil
}

func (p *Pane) chooseTodo() tea.Cmd {
	list := func(ctx context.Context, d *model.Drill) ([]model.Todo, error) { return d.Todos(ctx) }
	return pane.Work(p.host, "Reading the list", list, func(todos []model.Todo) tea.Cmd {
		if len(todos) == 0 {
			return p.askTodo()
		}
		items := []dialog.Item{{Label: "Add a todo", Pick: p.askTodo}}
		for _, todo := range todos {
			items = append(items, dialog.Item{Label: todo.Content, Detail: string(todo.Status), Pick: func() tea.Cmd { return p.askStatus(todo) }})
		}
		p.host.Ask(dialog.NewPicker("Todo", items))
		return nil
	})
}

func (p *Pane) askTodo() tea.Cmd {
	text := dialog.Text("Todo", "", "")
	form := &dialog.Form{Title: "Add a todo", Verb: "add", Fields: []*dialog.Field{text}}
	form.Submit = func() tea.Cmd {
		content := text.Value()
		return p.editTodos(form, func(ctx context.Context, d *model.Drill) ([]model.Todo, error) { return d.AddTodo(ctx, content) })
	}
	p.host.Ask(form)
	return nil
}

func (p *Pane) askStatus(todo model.Todo) tea.Cmd {
	const removed = "removed"
	status := dialog.Choice("Status", string(model.TodoCompleted), string(model.TodoPending), string(model.TodoInProgress), string(model.TodoCompleted), removed)
	form := &dialog.Form{Title: "Todo", Text: todo.Content, Verb: "save", Fields: []*dialog.Field{status}}
	form.Submit = func() tea.Cmd {
		chosen := status.Value()
		return p.editTodos(form, func(ctx context.Context, d *model.Drill) ([]model.Todo, error) {
			if chosen == removed {
				return d.RemoveTodo(ctx, todo.Content)
			}
			return d.MarkTodo(ctx, todo.Content, model.TodoStatus(chosen))
		})
	}
	p.host.Ask(form)
	return nil
}

func (p *Pane) editTodos(form *dialog.Form, edit pane.Func[[]model.Todo]) tea.Cmd {
	return pane.Submit(p.host, form, edit, func([]model.Todo) tea.Cmd {
		p.showBrief = true
		return p.load()
	})
}
