package flow

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// proposal is the new task as the model would start it.
type proposal struct {
	task   model.TaskInfo
	branch model.BranchOffer
}

func propose(ctx context.Context, d *model.Drill) (proposal, error) {
	task, err := d.Proposal(ctx)
	if err != nil {
		return proposal{}, err
	}
	branch, err := d.OfferBranch(ctx)
	return proposal{task, branch}, err
}

// start asks about a new task, starts it and goes on. Then may be nil.
func start(h *pane.Host, then func() tea.Cmd) tea.Cmd {
	return pane.Work(h, "Looking at the branch", propose, func(proposed proposal) tea.Cmd {
		h.Ask(newStartForm(h, proposed, then).Form)
		return nil
	})
}

// startForm asks about a new task. Enter alone is a good answer.
type startForm struct {
	*dialog.Form
	proposal
	title, newBranch, issue, goal, base, id *dialog.Field

	// failure is the message of the bug that the task is for, if one was pasted.
	failure string
	// proposedBranch is what the form itself last put in newBranch.
	proposedBranch string
}

func newStartForm(h *pane.Host, proposed proposal, then func() tea.Cmd) *startForm {
	f := &startForm{
		Form:      &dialog.Form{Title: "Start a task", Verb: "start"},
		proposal:  proposed,
		title:     dialog.Text("Title", "", "optional: a few words about the bug"),
		newBranch: dialog.Text("New branch", "", "none: stay on "+proposed.branch.Instead),
		issue:     dialog.Text("Issue", "", "optional, such as 296"),
		goal:      dialog.Text("Goal", "", "optional: what is true once the bug is fixed"),
		base:      dialog.Text("Base", proposed.task.Base, "the default branch"),
		id:        dialog.Text("Id", "", "optional: named after the branch"),
	}
	f.Fields = []*dialog.Field{f.title, f.issue, f.goal, f.base, f.id}
	if h.NextBug != nil {
		f.failure = h.NextBug.Message
	}
	if proposed.branch.Instead != "" {
		f.offerBranch()
	}
	f.Submit = func() tea.Cmd {
		request := f.request()
		open := func(ctx context.Context, d *model.Drill) (model.StartResult, error) {
			return d.WithTask("").Start(ctx, request)
		}
		return pane.Submit(h, f.Form, open, func(started model.StartResult) tea.Cmd {
			h.Say(startedNotice(started, request))
			return moveTo(h, started.ID, then)
		})
	}
	return f
}

func (f *startForm) offerBranch() {
	f.Fields = slices.Insert(f.Fields, 1, f.newBranch)
	f.Text = "You are on " + f.branch.Instead + ", so the task gets a branch of its own. Your files stay as they are."
	if !f.branch.IsBase {
		f.Text = f.branch.Instead + " is a finished task's branch, so this task gets its own, from the same commit."
	}
	f.Changed = f.nameBranch
	f.nameBranch()
}

// nameBranch keeps the branch's name in step with the other answers, until the user edits it.
func (f *startForm) nameBranch() {
	name := f.branch.Name(f.title.Value(), f.failure, f.goal.Value(), f.issue.Value())
	if f.newBranch.Value() == f.proposedBranch && name != f.proposedBranch {
		f.newBranch.Set(name)
		f.proposedBranch = name
	}
}

func (f *startForm) request() model.StartRequest {
	request := model.StartRequest{Task: f.id.Value(), Title: f.title.Value(), Branch: f.newBranch.Value(), Issue: f.issue.Value(), Goal: f.goal.Value()}
	if request.Task == "" && request.Branch == "" {
		request.Task = f.task.ID // without any name, the branch's open task would be resumed
	}
	if f.base.Value() != f.task.Base {
		request.Base = f.base.Value()
	}
	return request
}

func startedNotice(started model.StartResult, request model.StartRequest) string {
	switch {
	case started.Resumed:
		return "Resumed task " + started.ID + "."
	case request.Branch != "":
		return "Started a task on the new branch " + started.Branch + "."
	}
	return "Started task " + started.ID + "."
}
