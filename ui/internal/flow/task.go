package flow

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// WithTask goes on at once if there is a task to record into, and otherwise after one has been started. It is for what
// a finished task takes too, such as a note or its PR, while its code is unchanged.
func WithTask(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	if h.Status.Started && !h.Status.LeftBehind && !editedSinceEnd(h) {
		return then()
	}
	return chooseTask(h, then)
}

func editedSinceEnd(h *pane.Host) bool { return h.Status.Finished && !h.Status.Ready }

// mayBeOtherCode reports whether a run here could see other code than the task was finished with.
func mayBeOtherCode(h *pane.Host) bool { return editedSinceEnd(h) || h.Status.AsItStood }

// WithOpenTask is WithTask for what may be about a new bug. On a finished task it asks first.
func WithOpenTask(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	if h.Status.Finished {
		return askIfNewBug(h, then)
	}
	return WithTask(h, then)
}

// unlessFinished is WithOpenTask for a step that needs no task, or starts one by itself.
func unlessFinished(h *pane.Host, step func(*pane.Host) tea.Cmd) tea.Cmd {
	if h.Status.Finished {
		return askIfNewBug(h, func() tea.Cmd { return step(h) })
	}
	return step(h)
}

// Pasted takes note of a failure that the user has just brought. If no open task can hold it, it names the next task's
// branch. On a finished task the user is asked whether it is a new bug.
func Pasted(h *pane.Host, trace graph.Trace) tea.Cmd {
	hasOpenTask := h.Status.Started && !h.Status.LeftBehind && !h.Status.Finished
	if hasOpenTask || len(trace.Frames) == 0 {
		return nil
	}
	h.NextBug = &trace
	if h.Status.Finished && !h.Drill.ReadOnly() {
		return askIfNewBug(h, nil)
	}
	return nil
}

// chooseTask leads to a task that takes records, and then goes on. Then may be nil.
func chooseTask(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	status := h.Status
	startNew := dialog.Item{Label: "Start a new task", Pick: func() tea.Cmd { return start(h, then) }}
	switch {
	case status.Finished:
		return askIfNewBug(h, then)
	case len(status.Restorable) > 0:
		bringBack := dialog.Item{Label: "Restore " + phrase.List(status.Restorable, 3), Pick: func() tea.Cmd { return restore(h) }}
		h.Ask(dialog.NewPicker("A removed task has a copy", []dialog.Item{bringBack, startNew}))
	case status.LeftBehind:
		choices := slices.Concat(openBranchTask(h, then), []dialog.Item{startNew}, waysToResume(h, then))
		h.Ask(dialog.NewPicker("This task belongs to branch "+status.Info.Branch, choices))
	default:
		return start(h, then)
	}
	return nil
}

func askIfNewBug(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	text := "“" + h.Status.Title() + "” was finished at " + git.Short(h.Status.Info.FinishedAt) + ". Nothing new has been recorded in it."
	newBug := dialog.Item{Label: "A new bug: start a task for it", Pick: func() tea.Cmd { return start(h, then) }}
	h.Ask(dialog.NewQuestion("Is this a new bug?", text, slices.Concat([]dialog.Item{newBug}, openBranchTask(h, then), waysToResume(h, then))))
	return nil
}

// openBranchTask offers the task of the branch that is checked out, if that is another one.
func openBranchTask(h *pane.Host, then func() tea.Cmd) []dialog.Item {
	own := h.Status.BranchTask
	if own == nil || own.FinishedAt != "" {
		return nil
	}
	open := func() tea.Cmd { return moveTo(h, own.ID, then) }
	return []dialog.Item{{Label: "Go to this branch's task", Detail: own.Name(), Pick: open}}
}

func waysToResume(h *pane.Host, then func() tea.Cmd) []dialog.Item {
	task := h.Status.Info
	resume := func() tea.Cmd {
		work := func(ctx context.Context, d *model.Drill) (model.StartResult, error) {
			return d.Start(ctx, model.StartRequest{Task: task.ID})
		}
		return pane.Work(h, "Resuming", work, func(model.StartResult) tea.Cmd {
			h.Say("Resumed " + task.Name() + ".")
			return moveTo(h, task.ID, then)
		})
	}
	here := h.Status.CheckedOut
	if here == task.Branch || task.Branch == "" {
		return []dialog.Item{{Label: "The same bug: resume this task", Pick: resume}}
	}
	checkOut := func() tea.Cmd {
		return h.InTerminal(pane.HoldOnFailure(shell.Join("git", "switch", "--", task.Branch)), func(err error) tea.Cmd {
			if err != nil {
				h.Say("Git did not switch to " + task.Branch + ".")
				return nil
			}
			return resume()
		})
	}
	return []dialog.Item{
		{Label: "The same bug: check out its branch, and resume", Detail: task.Branch, Pick: checkOut},
		{Label: "The same bug: resume it here", Detail: here, Pick: resume},
	}
}

// moveTo shows a task that takes records. With nothing else to do there, it shows the failure that was waiting for one.
func moveTo(h *pane.Host, id string, then func() tea.Cmd) tea.Cmd {
	if waiting := h.NextBug; waiting != nil && then == nil {
		then = func() tea.Cmd { return pane.Send(*waiting) }
	}
	h.NextBug = nil
	return pane.Send(pane.UseTask{ID: id, Then: then})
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
