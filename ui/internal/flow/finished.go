package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// namedTests is how many tests a message names before it only counts the rest.
const namedTests = 5

// Finished reports how a job that this cockpit launched has ended.
func Finished(h *pane.Host, job model.Job) tea.Cmd {
	h.Drill.Trust(job.Commands()...) // what has run here is not asked about
	switch result := job.Result; {
	case job.Cancelled():
		h.Say("Cancelled.")
	case result == nil:
		h.Fail(fmt.Errorf("%s: %s", phrase.Cut(job.Cmd, 60), job.Error))
	case result.Suspects != nil && result.Suspects.Recorded:
		h.Say("Recorded the first suspects as localize.")
	case result.Prove != nil && result.Prove.Proven:
		showProven(h, *result.Prove)
	case result.Prove != nil:
		showNotProven(h, *result.Prove)
	case result.Suite != nil:
		h.Say("The other tests: " + result.Suite.Line + ".")
	case result.Bisect != nil:
		h.Say("Bisect: " + result.Bisect.Line + ".")
	case result.Review != nil:
		h.Say(fmt.Sprintf("Review: %s. %s", result.Review.Verdict, result.Review.Summary))
		h.Peek(action.Review)
	case result.Run != nil:
		h.Say(fmt.Sprintf("Recorded %s: %s.", job.Step, result.Run.Summary))
	}
	return nil
}

func showProven(h *pane.Host, proof model.ProveResult) {
	parts := []string{"Red failed on base, and green passed with the fix."}
	if len(proof.FailToPass) > 0 {
		parts[0] = "From failing to passing: " + phrase.List(testcase.ShortNames(proof.FailToPass), namedTests) + "."
	}
	if proof.Rate != "" {
		parts = append(parts, "It "+proof.Rate+".")
	}
	if len(proof.AlsoPassOnBase) > 0 {
		parts = append(parts, "New, and passing on the base too: "+phrase.List(testcase.ShortNames(proof.AlsoPassOnBase), namedTests)+".")
	}
	if proof.Suite != nil {
		parts = append(parts, "The other tests: "+proof.Suite.Line+".")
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
	text := strings.Join(parts, "\n\n")
	if proof.Trace == nil {
		h.Ask(dialog.Message("Proven", text))
		return
	}
	h.Ask(&dialog.Form{
		Title: "Proven", Text: text, Verb: "see red's frames, to record them as localize",
		Submit: func() tea.Cmd { return pane.Send(*proof.Trace) },
	})
}

// showNotProven gives the reasons. Enter takes the first step that another proof can take, and otherwise goes to the tests.
func showNotProven(h *pane.Host, proof model.ProveResult) {
	look := showRun(h, "look at the tests")
	form := &dialog.Form{Title: "Not proven", Verb: look.Label, Submit: look.Do}
	var reasons []string
	for _, advice := range slices.Backward(proof.Advice) {
		reasons = slices.Insert(reasons, 0, h.Advise(advice))
		for _, step := range slices.Backward(advice.Steps) {
			if request, isProof := proofFor(step, proof.Cmd); isProof {
				form.Verb = step.Why
				form.Submit = func() tea.Cmd { return proveWith(h, request) }
			}
		}
	}
	form.Text = strings.Join(reasons, "\n\n")
	h.Ask(form)
}

// proofFor turns a step into the proof that takes it.
func proofFor(step model.Next, failedCommand string) (request model.ProveRequest, isProof bool) {
	switch step.Action {
	case model.ActionProveNarrowed:
		return model.ProveRequest{Cmd: step.Args[0], Suite: model.WithSuite}, true
	case model.ActionUseBase:
		return model.ProveRequest{Cmd: failedCommand, Base: step.Args[0]}, true
	case model.ActionProveByRate:
		rounds, _ := strconv.Atoi(step.Args[0]) // zero asks for the usual number
		return model.ProveRequest{Cmd: failedCommand, Intermittent: true, Repeat: rounds}, true
	}
	return request, false
}
