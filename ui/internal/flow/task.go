package flow

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// WithTask goes on at once if there is a task to record into, and otherwise after one has been started.
func WithTask(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	if h.Status.Started && !h.Status.LeftBehind {
		return then()
	}
	return restoreOrStart(h, then)
}

// restoreOrStart asks which of the two, if there is a copy of a removed task.
func restoreOrStart(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	if len(h.Status.Restorable) == 0 {
		return start(h, then)
	}
	h.Ask(dialog.NewPicker("A removed task has a copy", []dialog.Item{
		{Label: "Restore " + phrase.List(h.Status.Restorable, 3), Pick: func() tea.Cmd { return restore(h) }},
		{Label: "Start a new task", Pick: func() tea.Cmd { return start(h, then) }},
	}))
	return nil
}

func restore(h *pane.Host) tea.Cmd {
	bringBack := func(ctx context.Context, d *model.Drill) ([]string, error) { return d.WithTask("").Restore(ctx) }
	return pane.Work(h, "Restoring", bringBack, func(restored []string) tea.Cmd {
		if len(restored) == 0 {
			h.Say("There is nothing to restore.")
			return nil
		}
		return h.Recorded("Restored " + phrase.List(restored, 3) + ".")
	})
}

func start(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	propose := func(ctx context.Context, d *model.Drill) (model.TaskInfo, error) { return d.Proposal(ctx) }
	return pane.Work(h, "Looking at the branch", propose, func(proposal model.TaskInfo) tea.Cmd {
		id := dialog.Text("Task", proposal.ID, "")
		base := dialog.Text("Base", proposal.Base, "the default branch")
		issue := dialog.Text("Issue", "", "optional, such as 296")
		goal := dialog.Text("Goal", "", "optional: what is true once the bug is fixed")
		form := &dialog.Form{Title: "Start a task", Verb: "start", Fields: []*dialog.Field{id, base, issue, goal}}
		form.Submit = func() tea.Cmd {
			request := model.StartRequest{Task: id.Value(), Base: base.Value(), Issue: issue.Value(), Goal: goal.Value()}
			open := func(ctx context.Context, d *model.Drill) (model.StartResult, error) {
				return d.WithTask("").Start(ctx, request)
			}
			return pane.Submit(h, form, open, func(started model.StartResult) tea.Cmd {
				h.Say("Started task " + started.ID + ".")
				return pane.Send(pane.UseTask{Then: then})
			})
		}
		h.Ask(form)
		return nil
	})
}

func switchTask(h *pane.Host) tea.Cmd {
	list := func(ctx context.Context, d *model.Drill) ([]model.TaskSummary, error) {
		return d.WithTask("").Tasks(ctx)
	}
	return pane.Work(h, "Listing the tasks", list, func(tasks []model.TaskSummary) tea.Cmd {
		var items []dialog.Item
		for _, task := range tasks {
			item := dialog.Item{Label: task.ID, Detail: draw.Dotted(task.Branch, task.Progress(), phrase.Ago(time.Since(task.Updated)))}
			use := pane.UseTask{ID: task.ID}
			if task.Current { // go back to following whichever task is the branch's
				item.Label += " (active)"
				use.ID = ""
			}
			item.Pick = func() tea.Cmd { return pane.Send(use) }
			items = append(items, item)
		}
		items = append(items, dialog.Item{Label: "Start a new task", Blocked: h.Blocked(action.StartTask), Pick: func() tea.Cmd { return start(h, nil) }})
		h.Ask(dialog.NewPicker("Tasks", items))
		return nil
	})
}
