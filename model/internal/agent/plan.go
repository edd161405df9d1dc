package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/model/internal/todo"
)

// Plan is the agent's own todo list. DSH and older versions of Claude Code send the whole list with each change.
// Newer versions of Claude Code send one item at a time, so the list must be remembered between calls.
type Plan struct {
	Session string     `json:"session,omitempty"`
	Items   []PlanItem `json:"items,omitempty"`
}

// PlanItem is a todo with the id that the host gave it, if any.
type PlanItem struct {
	ID string `json:"id,omitempty"`
	todo.Todo
}

// deleted is the status with which TaskUpdate removes an item.
const deleted todo.Status = "deleted"

// ChangesPlan reports whether the call changed the agent's todo list.
func (c Call) ChangesPlan() bool {
	var response struct{ Success *bool }
	failed := json.Unmarshal(c.Response, &response) == nil && response.Success != nil && !*response.Success
	return c.Is("todowrite", "taskcreate", "taskupdate") && !failed && !c.Refused()
}

// Apply makes the change that a call made in the host. Ids belong to one session, so a new session starts a new plan.
func (p *Plan) Apply(session string, call Call) error {
	if p.Session != session {
		*p = Plan{Session: session}
	}
	var err error
	switch {
	case call.Is("taskcreate"):
		err = p.create(call)
	case call.Is("taskupdate"):
		err = p.update(call)
	default:
		err = p.replace(call)
	}
	if err != nil {
		return fmt.Errorf("the todo list does not follow this %s call: %w", call.Tool, err)
	}
	return nil
}

// Todos is the plan as a list for the task.
func (p *Plan) Todos() []todo.Todo {
	todos := make([]todo.Todo, len(p.Items))
	for i, item := range p.Items {
		todos[i] = item.Todo
	}
	return todo.Follow(todos)
}

func (p *Plan) replace(call Call) error {
	var input struct{ Todos []todo.Todo }
	if json.Unmarshal(call.Input, &input) != nil || input.Todos == nil {
		return errors.New("its input has no list of todos")
	}
	p.Items = nil
	for _, item := range input.Todos {
		p.Items = append(p.Items, PlanItem{Todo: item})
	}
	return nil
}

func (p *Plan) create(call Call) error {
	var input struct{ Subject string }
	if json.Unmarshal(call.Input, &input) != nil || input.Subject == "" {
		return errors.New("its input has no subject")
	}
	var response struct{ Task struct{ ID string } }
	if json.Unmarshal(call.Response, &response) != nil || response.Task.ID == "" {
		return errors.New("its response has no task id")
	}
	if p.indexOf(response.Task.ID) < 0 { // a host may deliver a call twice
		p.Items = append(p.Items, PlanItem{ID: response.Task.ID, Todo: todo.Todo{Content: input.Subject, Status: todo.Pending}})
	}
	return nil
}

func (p *Plan) update(call Call) error {
	var input struct {
		TaskID  string
		Subject string
		Status  todo.Status
	}
	if json.Unmarshal(call.Input, &input) != nil || input.TaskID == "" {
		return errors.New("its input has no task id")
	}
	i := p.indexOf(input.TaskID)
	if i < 0 {
		return fmt.Errorf("item %s is not on the list", input.TaskID)
	}
	if input.Status == deleted {
		p.Items = slices.Delete(p.Items, i, i+1)
		return nil
	}
	if input.Subject != "" {
		p.Items[i].Content = input.Subject
	}
	if input.Status != "" {
		p.Items[i].Status = input.Status
	}
	return nil
}

func (p *Plan) indexOf(id string) int {
	return slices.IndexFunc(p.Items, func(item PlanItem) bool { return item.ID == id })
}
