package brief

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/termtext"
)

// Status is how far along an item is.
type Status string

// The statuses, as agents' own lists spell them.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
)

var boxes = map[Status]string{Pending: "[ ]", InProgress: "[>]", Completed: "[x]"}

// Todo is one item of a task's list.
type Todo struct {
	Content string `json:"content"`
	Status  Status `json:"status"`
}

// String is the item behind a check box.
func (t Todo) String() string { return boxes[t.Status] + " " + t.Content }

// Check returns the list with each item on one line, or says which rule it breaks.
func Check(todos []Todo) ([]Todo, error) {
	checked := make([]Todo, len(todos))
	seen := map[string]bool{}
	working := ""
	for i, todo := range todos {
		todo.Content = termtext.Line(todo.Content)
		switch {
		case todo.Content == "":
			return nil, errors.New("a todo is empty; say what is to be done")
		case boxes[todo.Status] == "":
			return nil, fmt.Errorf("%q is not a status; use %s, %s or %s", todo.Status, Pending, InProgress, Completed)
		case seen[todo.Content]:
			return nil, fmt.Errorf("%q is on the list already; word each item differently", todo.Content)
		case todo.Status == InProgress && working != "":
			return nil, fmt.Errorf("both %q and %q are in progress; keep one", working, todo.Content)
		case todo.Status == InProgress:
			working = todo.Content
		}
		seen[todo.Content] = true
		checked[i] = todo
	}
	return checked, nil
}

// Follow corrects an agent's list so that it passes Check. If the list were refused, an outdated one would stay on show.
func Follow(todos []Todo) []Todo {
	followed := []Todo{}
	seen := map[string]bool{"": true}
	working := false
	for _, todo := range todos {
		todo.Content = termtext.Line(todo.Content)
		if seen[todo.Content] {
			continue
		}
		if boxes[todo.Status] == "" || (todo.Status == InProgress && working) {
			todo.Status = Pending
		}
		seen[todo.Content] = true
		working = working || todo.Status == InProgress
		followed = append(followed, todo)
	}
	return followed
}

// TodoLines puts what is left to do first, since a long list is cut from its end.
func TodoLines(todos []Todo) []string {
	order := []Status{InProgress, Pending, Completed}
	todos = slices.Clone(todos)
	slices.SortStableFunc(todos, func(a, b Todo) int { return slices.Index(order, a.Status) - slices.Index(order, b.Status) })
	lines := make([]string, len(todos))
	for i, todo := range todos {
		lines[i] = todo.String()
	}
	return lines
}
