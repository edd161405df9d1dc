package flow

import (
	"context"
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func planProof(h *pane.Host, request model.ProveRequest, then func(model.ProofPlan) tea.Cmd) tea.Cmd {
	plan := func(ctx context.Context, d *model.Drill) (model.ProofPlan, error) {
		return d.PlanProof(ctx, request)
	}
	return pane.Await(h, "Splitting the change", plan, func(plan model.ProofPlan, err error) tea.Cmd {
		switch {
		case err != nil:
			plan.Problem = h.Explain(err)
		case plan.Problem == "":
		case len(plan.Files) > 0: // the model's words name flags, and the forms have fields for them
			plan.Problem = "Only tests differ from the base, so there is no fix to prove. Make the fix, or call one of these files the fix."
		default:
			plan.Problem = "Nothing differs from the base, " + git.Short(plan.Base) + ", so there is no fix to prove. Make the fix. If it is committed already, name a commit before it."
		}
		return then(plan)
	})
}

// askRed runs the test on the code as it is. If the fix is already written the test would pass there, so it offers a proof.
func askRed(h *pane.Host) tea.Cmd {
	return planProof(h, model.ProveRequest{}, func(plan model.ProofPlan) tea.Cmd {
		if plan.Problem != "" {
			return askRun(h, model.GateRed)
		}
		return proofForm(h, model.ProveRequest{}, plan)
	})
}

func prove(h *pane.Host) tea.Cmd { return proveWith(h, model.ProveRequest{}) }

// proveWith asks for a proof, with what is proposed filled in.
func proveWith(h *pane.Host, proposed model.ProveRequest) tea.Cmd {
	return planProof(h, proposed, func(plan model.ProofPlan) tea.Cmd {
		// With only tests changed, the form lets one of them be called the fix.
		if len(plan.Files) > 0 {
			return proofForm(h, proposed, plan)
		}
		other := dialog.Text("Base", "HEAD~1", "a commit from before the fix")
		h.Ask(&dialog.Form{
			Title: "Nothing to prove yet", Text: plan.Problem, Verb: "try this base", Fields: []*dialog.Field{other},
			Submit: func() tea.Cmd { return proveWith(h, model.ProveRequest{Base: other.Value()}) },
		})
		return nil
	})
}

func proofForm(h *pane.Host, proposed model.ProveRequest, plan model.ProofPlan) tea.Cmd {
	line := commandField(h, plan.Cmd, plan.Origin)
	repeat := repeatField()
	if proposed.Repeat > 1 {
		rounds := strconv.Itoa(proposed.Repeat)
		repeat = dialog.Choice("Times", rounds, "1", rounds)
	}
	intermittent := dialog.Switch("It fails only sometimes", proposed.Intermittent)
	suite := dialog.Switch("Then the other tests", plan.WithSuite)
	hunks := dialog.Switch("Try without each hunk", false)
	form := &dialog.Form{
		Title: "Prove the fix", Verb: "prove", Problem: plan.Problem, Fields: []*dialog.Field{line},
		Text: fmt.Sprintf("In a scratch checkout: red on %s with only the tests, then green with the fix too.", git.Short(plan.Base)),
	}
	var sideFields []*dialog.Field
	for _, file := range plan.Files {
		sides := []string{string(model.SideTest), string(model.SideFix)}
		if file.Side == model.SideBoth {
			sides = append(sides, string(model.SideBoth))
		}
		sideFields = append(sideFields, dialog.Choice(file.Path, string(file.Side), sides...))
	}
	form.Fields = append(form.Fields, sideFields...)
	form.Fields = append(form.Fields, suite, repeat, intermittent, hunks)
	form.Submit = func() tea.Cmd {
		if line.Value() == "" {
			return h.Refuse(form, "Type the command that runs the test.")
		}
		request := model.ProveRequest{
			Base: proposed.Base, Cmd: line.Value(), Suite: model.WithoutSuite, Repeat: countOf(repeat), Intermittent: intermittent.On(), Hunks: hunks.On(),
		}
		if suite.On() {
			request.Suite = model.WithSuite
		}
		for i, file := range plan.Files {
			switch side := model.Side(sideFields[i].Value()); side {
			case file.Side: // as planned, so the request need not name it
			case model.SideTest:
				request.Test = append(request.Test, file.Path)
			default:
				request.Fix = append(request.Fix, file.Path)
			}
		}
		if request.Cmd == plan.Cmd {
			request.JUnit, request.Timeout = plan.JUnit, plan.Timeout
		}
		h.Drill.RememberCommand(request.Cmd)
		return launch(h, form, model.Work{Prove: &request})
	}
	h.Ask(form)
	return offerTests(h, line)
}
