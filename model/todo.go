package model

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/agent"
	"github.com/drill-tui/drill-tui/model/internal/brief"
)

type (
	// Todo is one item of a task's list. Items are unique, and at most one is in progress.
	Todo = brief.Todo
	// TodoStatus is how far along a Todo is.
	TodoStatus = brief.Status
)

// The statuses of a Todo.
const (
	TodoPending    = brief.Pending
	TodoInProgress = brief.InProgress
	TodoCompleted  = brief.Completed
)

// The list is a plan and no evidence, so it is kept beside the ledger and not in it.
func todoFile(folder *ledger.Task) agent.File[[]Todo] {
	return agent.File[[]Todo]{Path: filepath.Join(folder.Dir(), "todo.json")}
}

// Todos returns the task's list.
func (d *Drill) Todos(ctx context.Context) ([]Todo, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return nil, err
	}
	todos, err := todoFile(t.Task).Read()
	if err != nil {
		return nil, fmt.Errorf("the todo list is unavailable: %w; start a new one with `drill-tui todo clear`", err)
	}
	return append([]Todo{}, todos...), nil
}

// SetTodos replaces the list. Like each edit of it, it returns the list as it then stands.
func (d *Drill) SetTodos(ctx context.Context, todos []Todo) ([]Todo, error) {
	return d.editTodos(ctx, func([]Todo) ([]Todo, error) { return todos, nil })
}

// AddTodo adds a pending item at the end.
func (d *Drill) AddTodo(ctx context.Context, content string) ([]Todo, error) {
	return d.editTodos(ctx, func(todos []Todo) ([]Todo, error) {
		return append(todos, Todo{Content: content, Status: TodoPending}), nil
	})
}

// MarkTodo sets the status of an item, named by its text or its number from 1. Starting one sets aside the one in progress.
func (d *Drill) MarkTodo(ctx context.Context, item string, status TodoStatus) ([]Todo, error) {
	return d.editTodos(ctx, func(todos []Todo) ([]Todo, error) {
		marked, err := findTodo(todos, item)
		for i := range todos {
			if i == marked {
				todos[i].Status = status
			} else if status == TodoInProgress && todos[i].Status == status {
				todos[i].Status = TodoPending
			}
		}
		return todos, err
	})
}

// RemoveTodo drops an item, named by its text or its number from 1.
func (d *Drill) RemoveTodo(ctx context.Context, item string) ([]Todo, error) {
	return d.editTodos(ctx, func(todos []Todo) ([]Todo, error) {
		i, err := findTodo(todos, item)
		if err != nil {
			return nil, err
		}
		return slices.Delete(todos, i, i+1), nil
	})
}

func findTodo(todos []Todo, item string) (int, error) {
	if n, err := strconv.Atoi(item); err == nil && n >= 1 && n <= len(todos) {
		return n - 1, nil
	}
	if i := slices.IndexFunc(todos, func(todo Todo) bool { return todo.Content == item }); i >= 0 {
		return i, nil
	}
	return -1, fmt.Errorf("there is no todo %q; `drill-tui todo` lists them with their numbers", item)
}

func (d *Drill) editTodos(ctx context.Context, edit func([]Todo) ([]Todo, error)) (edited []Todo, err error) {
	if d.options.ReadOnly {
		return nil, ErrReadOnly
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return nil, err
	}
	err = todoFile(t.Task).Update(func(todos *[]Todo) error {
		if edited, err = edit(*todos); err == nil {
			edited, err = brief.Check(edited)
		}
		*todos = edited
		return err
	})
	return edited, err
}
