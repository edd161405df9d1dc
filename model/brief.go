package model

import (
	"context"

	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/brief"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/todo"
)

type (
	// BriefResult is where a drill stands, for a person who joins late or an agent that lost its context.
	BriefResult = brief.Brief
	// Todo is one item of a task's list. Items are unique, and at most one is in progress.
	Todo = todo.Todo
	// TodoStatus is how far along a Todo is.
	TodoStatus = todo.Status
)

// The statuses of a Todo.
const (
	TodoPending    = todo.Pending
	TodoInProgress = todo.InProgress
	TodoCompleted  = todo.Completed
)

// Brief derives the goal, the gates and the next step, the todo list, what has been seen to pass, and the last words
// said. A part that cannot be read is called unavailable; only the lack of a task is an error.
func (d *Drill) Brief(ctx context.Context) (BriefResult, error) {
	return brief.Write(ctx, d.workspace, advice.CommandLine)
}

// BriefForAgent is Brief with an MCP tool as the next step.
func (d *Drill) BriefForAgent(ctx context.Context) (BriefResult, error) {
	return brief.Write(ctx, d.workspace, advice.Agent)
}

// BriefBesideLadder is Brief without the gates and the next step, for a front end that shows those itself.
func (d *Drill) BriefBesideLadder(ctx context.Context) (BriefResult, error) {
	return brief.WriteBesideLadder(ctx, d.workspace)
}

// Todos returns the task's list.
func (d *Drill) Todos(ctx context.Context) ([]Todo, error) {
	return withTask(ctx, d, task.Current, todo.Read)
}

// SetTodos replaces the list. Like each edit of it, it returns the list as it then stands.
func (d *Drill) SetTodos(ctx context.Context, todos []Todo) ([]Todo, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]Todo, error) { return todo.Set(t, todos) })
}

// AddTodo adds a pending item at the end.
func (d *Drill) AddTodo(ctx context.Context, content string) ([]Todo, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]Todo, error) { return todo.Add(t, content) })
}

// MarkTodo sets the status of an item, named by its text or its number from 1. Starting one sets aside the one in progress.
func (d *Drill) MarkTodo(ctx context.Context, item string, status TodoStatus) ([]Todo, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]Todo, error) { return todo.Mark(t, item, status) })
}

// RemoveTodo drops an item, named by its text or its number from 1.
func (d *Drill) RemoveTodo(ctx context.Context, item string) ([]Todo, error) {
	return withTask(ctx, d, task.Current, func(t *task.Task) ([]Todo, error) { return todo.Remove(t, item) })
}
