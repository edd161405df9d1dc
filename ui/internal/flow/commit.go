package flow

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// The choices for each file.
const take, leaveOut = "commit", "leave out"

func commit(h *pane.Host) tea.Cmd {
	plan := func(ctx context.Context, d *model.Drill) (model.CommitPlan, error) { return d.PlanCommit(ctx) }
	return pane.Work(h, "Looking at the change", plan, func(plan model.CommitPlan) tea.Cmd {
		if len(plan.Files) == 0 {
			h.Say("Everything is committed.")
			return nil
		}
		if h.Guide != nil {
			plan.Message = h.Guide.CommitMessage
		}
		h.Ask(newCommitForm(h, plan).Form)
		return nil
	})
}

// commitForm asks what to commit, and where. The commit is made by git in the user's terminal.
type commitForm struct {
	*dialog.Form
	host                      *pane.Host
	plan                      model.CommitPlan
	message, newBranch, amend *dialog.Field
	// files has one field for each of the plan's files.
	files []*dialog.Field
	// proposedMessage is the one that fits the Amend switch.
	proposedMessage string
}

func newCommitForm(h *pane.Host, plan model.CommitPlan) *commitForm {
	f := &commitForm{
		Form:      &dialog.Form{},
		host:      h,
		plan:      plan,
		message:   dialog.Text("Message", "", "leave it empty to write it in git's editor"),
		newBranch: dialog.Text("New branch", "", "none: commit to "+plan.Branch.Instead),
		amend:     dialog.Switch("Amend", false),
	}
	f.Fields = []*dialog.Field{f.message}
	if plan.Branch.Instead != "" {
		f.Text = "You are on " + plan.Branch.Instead + ", so the commit goes to a new branch."
		f.newBranch.Set(plan.Branch.Name())
		f.Fields = append(f.Fields, f.newBranch)
	}
	if plan.LastSubject != "" {
		f.Fields = append(f.Fields, f.amend)
	}
	for _, file := range plan.Files {
		f.files = append(f.files, dialog.Choice(file, take, take, leaveOut))
	}
	f.Fields = append(f.Fields, f.files...)
	f.Advice = func() string { return strings.Join(f.warnings(), "\n") }
	f.Submit = f.submit
	f.Changed = f.followAnswers
	f.followAnswers()
	return f
}

// followAnswers swaps the message when Amend is switched, unless the user has edited it.
func (f *commitForm) followAnswers() {
	proposed := f.plan.Message
	if f.amend.On() {
		proposed = f.plan.LastSubject
	}
	if proposed != f.proposedMessage && f.message.Value() == f.proposedMessage {
		f.message.Set(proposed)
	}
	f.proposedMessage = proposed
	f.describe()
}

// describe makes the title and Enter's hint say what will happen.
func (f *commitForm) describe() {
	files := phrase.Count(len(f.choice().Files), "file")
	f.Title, f.Verb = "Commit "+files, "commit"
	if f.amend.On() {
		f.Title, f.Verb = "Amend the last commit with "+files, "amend"
	}
	if f.declinesBranch() {
		f.Verb += " on " + termtext.Line(f.plan.Branch.Instead)
	}
}

// declinesBranch reports whether the user has turned down the new branch.
func (f *commitForm) declinesBranch() bool {
	return f.plan.Branch.Instead != "" && f.newBranch.Value() == ""
}

func (f *commitForm) choice() model.CommitChoice {
	choice := model.CommitChoice{Message: f.message.Value(), Amend: f.amend.On()}
	for i, field := range f.files {
		if field.Value() == take {
			choice.Files = append(choice.Files, f.plan.Files[i])
		}
	}
	return choice
}

func (f *commitForm) warnings() []string {
	warnings := f.plan.Warnings(f.choice())
	if f.declinesBranch() {
		warnings = slices.Insert(warnings, 0, "Without a new branch, this commits to "+f.plan.Branch.Instead+" itself.")
	}
	return warnings
}

func (f *commitForm) submit() tea.Cmd {
	choice := f.choice()
	switch {
	case len(choice.Files) == 0:
		return f.host.Refuse(f.Form, "Choose at least one file.")
	case choice.Amend && f.plan.AmendRisk != "":
		f.host.Ask(dialog.NewQuestion("Amend it all the same?", f.plan.AmendRisk, []dialog.Item{
			{Label: "No, go back", Pick: func() tea.Cmd { return f.host.Refuse(f.Form, "") }},
			{Label: "Yes, amend it", Detail: f.plan.LastSubject, Pick: f.branchAndCommit},
		}))
		return nil
	}
	return f.branchAndCommit()
}

func (f *commitForm) branchAndCommit() tea.Cmd {
	request := model.StartRequest{Task: f.plan.Task, Branch: f.newBranch.Value()}
	if request.Branch == "" || request.Branch == f.plan.Branch.Instead {
		return f.runGit()
	}
	move := func(ctx context.Context, d *model.Drill) (model.StartResult, error) {
		return d.WithTask("").Start(ctx, request)
	}
	return pane.Submit(f.host, f.Form, move, func(moved model.StartResult) tea.Cmd {
		// Should git refuse the commit, the form comes back for this task and on its branch.
		f.plan.Task = moved.ID
		f.plan.Branch.Instead = moved.Branch
		f.Text = "You are on " + moved.Branch + " now."
		return pane.Send(pane.UseTask{ID: moved.ID, Then: f.runGit})
	})
}

func (f *commitForm) runGit() tea.Cmd {
	return f.host.InTerminal(pane.HoldOnFailure(f.plan.Line(f.choice())), func(err error) tea.Cmd {
		if err != nil {
			return f.host.Refuse(f.Form, "Git made no commit. Fix what it reported, and try again.")
		}
		return f.host.Recorded("Committed.")
	})
}
