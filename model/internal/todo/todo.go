// Package todo keeps a task's todo list, which people and agents share.
package todo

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
	for i, item := range todos {
		item.Content = termtext.Line(item.Content)
		switch {
		case item.Content == "":
			return nil, errors.New("a todo is empty; say what is to be done")
		case boxes[item.Status] == "":
			return nil, fmt.Errorf("%q is not a status; use %s, %s or %s", item.Status, Pending, InProgress, Completed)
		case seen[item.Content]:
			return nil, fmt.Errorf("%q is on the list already; word each item differently", item.Content)
		case item.Status == InProgress && working != "":
			return nil, fmt.Errorf("both %q and %q are in progress; keep one", working, item.Content)
		case item.Status == InProgress:
			working = item.Content
		}
		seen[item.Content] = true
		checked[i] = item
	}
	return checked, nil
}

// Follow corrects an agent's list so that it passes Check. If the list were refused, an outdated one would stay on show.
func Follow(todos []Todo) []Todo {
	followed := []Todo{}
	seen := map[string]bool{"": true}
	working := false
	for _, item := range todos {
		item.Content = termtext.Line(item.Content)
		if seen[item.Content] {
			continue
		}
		if boxes[item.Status] == "" || (item.Status == InProgress && working) {
			item.Status = Pending
		}
		seen[item.Content] = true
		working = working || item.Status == InProgress
		followed = append(followed, item)
	}
	return followed
}

// Lines puts what is left to do first, since a long list is cut from its end.
func Lines(todos []Todo) []string {
	order := []Status{InProgress, Pending, Completed}
	todos = slices.Clone(todos)
	slices.SortStableFunc(todos, func(a, b Todo) int { return slices.Index(order, a.Status) - slices.Index(order, b.Status) })
	lines := make([]string, len(todos))
	for i, item := range todos {
		lines[i] = item.String()
	}
	return lines
}
