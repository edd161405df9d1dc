package flow

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

func planProof(h *pane.Host, base string, then func(model.ProofPlan) tea.Cmd) tea.Cmd {
	plan := func(ctx context.Context, d *model.Drill) (model.ProofPlan, error) {
		return d.PlanProof(ctx, model.ProveRequest{Base: base})
	}
	return pane.Try(h, "Splitting the change", plan, func(plan model.ProofPlan, err error) tea.Cmd {
		if err != nil {
			plan.Problem = pane.Sentence(err.Error())
		}
		return then(plan)
	})
}

// askRed runs the test on the code as it is. If the fix is already written the test would pass there, so it offers a proof.
func askRed(h *pane.Host) tea.Cmd {
	return planProof(h, "", func(plan model.ProofPlan) tea.Cmd {
		if plan.Problem != "" {
			return askRun(h, model.GateRed)
		}
		return proofForm(h, "", plan)
	})
}

func prove(h *pane.Host) tea.Cmd { return proveFrom(h, "") }

func proveFrom(h *pane.Host, base string) tea.Cmd {
	return planProof(h, base, func(plan model.ProofPlan) tea.Cmd {
		// With only tests changed, the form lets one of them be called the fix.
		if len(plan.Files) > 0 {
			return proofForm(h, base, plan)
		}
		other := dialog.Text("Base", "HEAD~1", "a commit from before the fix")
		h.Ask(&dialog.Form{
			Title: "Nothing to prove yet", Text: plan.Problem, Verb: "try this base", Fields: []*dialog.Field{other},
			Submit: func() tea.Cmd { return proveFrom(h, other.Value()) },
		})
		return nil
	})
}

func proofForm(h *pane.Host, base string, plan model.ProofPlan) tea.Cmd {
	line := commandField(plan.Cmd, plan.Origin)
	repeat := repeatField()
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
	form.Fields = append(form.Fields, repeat, hunks)
	form.Submit = func() tea.Cmd {
		if line.Value() == "" {
			return h.Refuse(form, "Type the command that runs the test.")
		}
		request := model.ProveRequest{Base: base, Cmd: line.Value(), Repeat: countOf(repeat), Hunks: hunks.On()}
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
		h.Drill.Trust(request.Cmd)
		return launch(h, form, model.Work{Prove: &request})
	}
	h.Ask(form)
	return offerTests(h, line)
}

// Finished reports how a job that this cockpit launched has ended.
func Finished(h *pane.Host, job model.Job) tea.Cmd {
	switch result := job.Result; {
	case job.Cancelled():
		h.Say("Cancelled.")
	case result == nil:
		h.Fail(fmt.Errorf("%s: %s", phrase.Cut(job.Cmd, 60), job.Error))
	case result.Prove != nil:
		if result.Prove.Red != nil && h.Tab == action.Run {
			return tea.Batch(pane.Send(pane.Proved{}), proofEnded(h, *result.Prove))
		}
		return proofEnded(h, *result.Prove)
	case result.Review != nil:
		h.Say(fmt.Sprintf("Review: %s. %s", result.Review.Verdict, result.Review.Summary))
		h.Peek(action.Review)
	case result.Run != nil:
		h.Say(fmt.Sprintf("Recorded %s: %s.", job.Step, result.Run.Summary))
	}
	return nil
}

func proofEnded(h *pane.Host, proof model.ProveResult) tea.Cmd {
	if !proof.Proven {
		h.Ask(dialog.Message("Not proven", strings.Join(proof.Hints, "\n\n")))
		return nil
	}
	parts := []string{"Red failed on base, and green passed with the fix."}
	if len(proof.FailToPass) > 0 {
		parts[0] = "From failing to passing: " + phrase.List(proof.FailToPass, 5) + "."
	}
	if proof.Red.Excerpt != "" {
		parts = append(parts, "Is this the bug? On base it failed with:\n"+proof.Red.Excerpt)
	}
	if proof.FailureMatch != nil {
		parts = append(parts, proof.FailureMatch.Sentence)
	}
	if len(proof.Hunks) > 0 {
		parts = append(parts, model.DescribeHunks(proof.Hunks))
	}
	parts = append(parts, proof.Hints...)
	if proof.Trace == nil {
		h.Ask(dialog.Message("Proven", strings.Join(parts, "\n\n")))
		return nil
	}
	h.Ask(&dialog.Form{
		Title: "Proven", Text: strings.Join(parts, "\n\n"), Verb: "see red's frames, to record them as localize",
		Submit: func() tea.Cmd { return pane.Send(*proof.Trace) },
	})
	return nil
}
