package briefing

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// The list is a plan and no evidence, so it is kept beside the ledger and not in it.
func todoFile(folder *ledger.Task) agent.File[[]brief.Todo] {
	return agent.File[[]brief.Todo]{Path: filepath.Join(folder.Dir(), "todo.json")}
}

// Todos returns the task's list.
func Todos(t *task.Task) ([]brief.Todo, error) {
	todos, err := todoFile(t.Folder).Read()
	if err != nil {
		return nil, advice.Error(fmt.Errorf("the todo list is unavailable: %w", err), advice.Do(advice.ClearTodos, "start a new one"))
	}
	return append([]brief.Todo{}, todos...), nil
}

// SetTodos replaces the list. Like each edit of it, it returns the list as it then stands.
func SetTodos(t *task.Task, todos []brief.Todo) ([]brief.Todo, error) {
	return editTodos(t, func([]brief.Todo) ([]brief.Todo, error) { return todos, nil })
}

// AddTodo adds a pending item at the end.
func AddTodo(t *task.Task, content string) ([]brief.Todo, error) {
	return editTodos(t, func(todos []brief.Todo) ([]brief.Todo, error) {
		return append(todos, brief.Todo{Content: content, Status: brief.Pending}), nil
	})
}

// MarkTodo sets the status of an item, named by its text or its number from 1. Starting one sets aside the one in progress.
func MarkTodo(t *task.Task, item string, status brief.Status) ([]brief.Todo, error) {
	return editTodos(t, func(todos []brief.Todo) ([]brief.Todo, error) {
		marked, err := findTodo(todos, item)
		for i := range todos {
			if i == marked {
				todos[i].Status = status
			} else if status == brief.InProgress && todos[i].Status == status {
				todos[i].Status = brief.Pending
			}
		}
		return todos, err
	})
}

// RemoveTodo drops an item, named by its text or its number from 1.
func RemoveTodo(t *task.Task, item string) ([]brief.Todo, error) {
	return editTodos(t, func(todos []brief.Todo) ([]brief.Todo, error) {
		i, err := findTodo(todos, item)
		if err != nil {
			return nil, err
		}
		return slices.Delete(todos, i, i+1), nil
	})
}

func findTodo(todos []brief.Todo, item string) (int, error) {
	if n, err := strconv.Atoi(item); err == nil && n >= 1 && n <= len(todos) {
		return n - 1, nil
	}
	if i := slices.IndexFunc(todos, func(todo brief.Todo) bool { return todo.Content == item }); i >= 0 {
		return i, nil
	}
	return -1, advice.Error(fmt.Errorf("there is no todo %q", item), advice.Do(advice.ListTodos, "list them and their numbers"))
}

func editTodos(t *task.Task, edit func([]brief.Todo) ([]brief.Todo, error)) ([]brief.Todo, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return nil, err
	}
	var result []brief.Todo
	err := todoFile(t.Folder).Update(func(todos *[]brief.Todo) error {
		edited, err := edit(*todos)
		if err != nil {
			return err
		}
		result, err = brief.Check(edited)
		*todos = result
		return err
	})
	if err != nil {
		return nil, err
	}
	evidence.BackUp(t)
	return result, nil
}
