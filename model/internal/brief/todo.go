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
	seen, working := map[string]bool{}, ""
	for i, todo := range todos {
		switch todo.Content = termtext.Line(todo.Content); {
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
		seen[todo.Content], checked[i] = true, todo
	}
	return checked, nil
}

// Follow bends an agent's list to the rules. Refusing it would leave an older list standing as if it were current.
func Follow(todos []Todo) []Todo {
	followed := []Todo{}
	seen, working := map[string]bool{"": true}, false
	for _, todo := range todos {
		if todo.Content = termtext.Line(todo.Content); seen[todo.Content] {
			continue
		}
		if boxes[todo.Status] == "" || (todo.Status == InProgress && working) {
			todo.Status = Pending
		}
		seen[todo.Content], working = true, working || todo.Status == InProgress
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
