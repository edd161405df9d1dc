package todo

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/jsonfile"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// File holds a task's list. That is a plan and no evidence, so it is kept beside the ledger and not in it.
func File(folder *ledger.Task) jsonfile.File[[]Todo] {
	return jsonfile.File[[]Todo]{Path: filepath.Join(folder.Dir(), "todo.json")}
}

// Read returns the task's list.
func Read(t *task.Task) ([]Todo, error) {
	todos, err := File(t.Folder).Read()
	if err != nil {
		return nil, advice.Error(fmt.Errorf("the todo list is unavailable: %w", err), advice.Do(advice.ClearTodos, "start a new one"))
	}
	return append([]Todo{}, todos...), nil
}

// Set replaces the list. Like each edit of it, it returns the list as it then stands.
func Set(t *task.Task, todos []Todo) ([]Todo, error) {
	return editTodos(t, func([]Todo) ([]Todo, error) { return todos, nil })
}

// Add adds a pending item at the end.
func Add(t *task.Task, content string) ([]Todo, error) {
	return editTodos(t, func(todos []Todo) ([]Todo, error) {
		return append(todos, Todo{Content: content, Status: Pending}), nil
	})
}

// Mark sets the status of an item, named by its text or its number from 1. Starting one sets aside the one in progress.
func Mark(t *task.Task, item string, status Status) ([]Todo, error) {
	return editTodos(t, func(todos []Todo) ([]Todo, error) {
		marked, err := findTodo(todos, item)
		for i := range todos {
			if i == marked {
				todos[i].Status = status
			} else if status == InProgress && todos[i].Status == status {
				todos[i].Status = Pending
			}
		}
		return todos, err
	})
}

// Remove drops an item, named by its text or its number from 1.
func Remove(t *task.Task, item string) ([]Todo, error) {
	return editTodos(t, func(todos []Todo) ([]Todo, error) {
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
	if i := slices.IndexFunc(todos, func(each Todo) bool { return each.Content == item }); i >= 0 {
		return i, nil
	}
	return -1, advice.Error(fmt.Errorf("there is no todo %q", item), advice.Do(advice.ListTodos, "list them and their numbers"))
}

func editTodos(t *task.Task, edit func([]Todo) ([]Todo, error)) ([]Todo, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return nil, err
	}
	var result []Todo
	err := File(t.Folder).Update(func(todos *[]Todo) error {
		edited, err := edit(*todos)
		if err != nil {
			return err
		}
		result, err = Check(edited)
		*todos = result
		return err
	})
	if err != nil {
		return nil, err
	}
	evidence.BackUp(t)
	return result, nil
}
