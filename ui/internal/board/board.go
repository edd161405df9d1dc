// Package board is the list of all tasks. It lies over the panes like a dialog, and narrows as the user types. A task is
// opened, renamed or deleted from here.
package board

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Every letter goes to the filter, so the board's own keys are these.
const (
	newKey    = "ctrl+t"
	renameKey = "ctrl+r"
	deleteKey = "ctrl+x"
)

// board implements dialog.Dialog.
type board struct {
	host     *pane.Host
	all      []model.TaskSummary
	filter   textinput.Model
	matching draw.List[model.TaskSummary]
}

// Open reads the tasks and shows the board, with the cursor on the task that the cockpit shows.
func Open(h *pane.Host) tea.Cmd { return openAt(h, h.Status.Task) }

func openAt(h *pane.Host, id string) tea.Cmd {
	list := func(ctx context.Context, d *model.Drill) ([]model.TaskSummary, error) {
		return d.WithTask("").Tasks(ctx)
	}
	return pane.Work(h, "Listing the tasks", list, func(tasks []model.TaskSummary) tea.Cmd {
		b := &board{host: h, all: tasks, filter: textinput.New()}
		b.filter.KeyMap.Paste.SetEnabled(false)
		b.filter.Focus()
		b.matching.SetRows(tasks)
		b.matching.Select(slices.IndexFunc(tasks, func(task model.TaskSummary) bool { return task.ID == id }))
		return b.show()
	})
}

func (b *board) show() tea.Cmd {
	b.host.Ask(b)
	return nil
}

// Update implements dialog.Dialog.
func (b *board) Update(msg tea.Msg) func() tea.Cmd {
	key := ""
	if press, isKey := msg.(tea.KeyPressMsg); isKey {
		key = press.String()
	}
	switch key {
	case "esc", "ctrl+c":
		return func() tea.Cmd { return nil }
	case "enter":
		if len(b.all) == 0 {
			return b.startTask
		}
		return b.onSelected(b.open)
	case newKey:
		return b.ifWritable(b.startTask)
	case renameKey:
		return b.ifWritable(b.onSelected(b.askTitle))
	case deleteKey:
		return b.ifWritable(b.onSelected(b.askDelete))
	case "down", "ctrl+n", "tab":
		b.matching.Move(1)
	case "up", "ctrl+p", "shift+tab":
		b.matching.Move(-1)
	case "pgdown":
		b.matching.Move(mostRows)
	case "pgup":
		b.matching.Move(-mostRows)
	default:
		b.narrow(msg)
	}
	return nil
}

// onSelected is the answer that acts on the selected task. With none selected there is no answer, and the board stays.
func (b *board) onSelected(act func(model.TaskSummary) tea.Cmd) func() tea.Cmd {
	task, ok := b.matching.Selected()
	if !ok {
		return nil
	}
	return func() tea.Cmd { return act(task) }
}

func (b *board) ifWritable(answer func() tea.Cmd) func() tea.Cmd {
	if b.host.Drill.ReadOnly() {
		return nil
	}
	return answer
}

// narrow gives a key to the filter, and keeps the tasks that have every typed word.
func (b *board) narrow(msg tea.Msg) {
	before := b.filter.Value()
	b.filter, _ = b.filter.Update(msg)
	if b.filter.Value() == before {
		return
	}
	query := dialog.NewQuery(b.filter.Value())
	b.matching.SetRows(slices.DeleteFunc(slices.Clone(b.all), func(task model.TaskSummary) bool {
		return !query.Matches(task.ID, task.Title, task.Branch, task.Issue, task.Progress())
	}))
	b.matching.SelectAtTop(0)
}

func (b *board) open(task model.TaskSummary) tea.Cmd {
	return pane.Send(pane.UseTask{ID: task.ID, AsItStood: task.FinishedAt != ""})
}

func (b *board) startTask() tea.Cmd { return pane.Send(pane.Request(action.StartTask)) }

func (b *board) askTitle(task model.TaskSummary) tea.Cmd {
	field := dialog.Text("Title", task.Title, "a few words about the bug")
	form := &dialog.Form{Title: "Rename task " + task.ID, Verb: "rename", Fields: []*dialog.Field{field}}
	form.Submit = func() tea.Cmd {
		title := field.Value()
		rename := func(ctx context.Context, d *model.Drill) (model.TaskInfo, error) {
			return d.WithTask(task.ID).SetTitle(ctx, title)
		}
		return pane.Submit(b.host, form, rename, func(model.TaskInfo) tea.Cmd {
			return tea.Batch(pane.Send(pane.UserWrote{}), openAt(b.host, task.ID))
		})
	}
	b.host.Ask(form)
	return nil
}

func (b *board) askDelete(task model.TaskSummary) tea.Cmd {
	text := "Its records, its logs and their copy are deleted, and nothing can bring them back. Its branch and its commits stay."
	b.host.Ask(dialog.NewQuestion("Delete “"+task.Name()+"”?", text, []dialog.Item{
		{Label: "No, keep it", Pick: b.show},
		{Label: "Yes, delete it for good", Detail: task.ID, Pick: func() tea.Cmd { return b.delete(task) }},
	}))
	return nil
}

func (b *board) delete(task model.TaskSummary) tea.Cmd {
	remove := func(ctx context.Context, d *model.Drill) (struct{}, error) {
		return struct{}{}, d.DeleteTask(ctx, task.ID)
	}
	return pane.Work(b.host, "Deleting", remove, func(struct{}) tea.Cmd {
		isIt := func(other model.TaskSummary) bool { return other.ID == task.ID }
		b.all = slices.DeleteFunc(slices.Clone(b.all), isIt)
		b.matching.SetRows(slices.DeleteFunc(slices.Clone(b.matching.Rows()), isIt))
		b.host.Say("Deleted task " + task.ID + ".")
		b.host.Ask(b)
		if task.ID == b.host.Status.Task {
			return pane.Send(pane.UseTask{})
		}
		return nil
	})
}
