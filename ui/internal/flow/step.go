package flow

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/guide"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Step is what Enter does on a gate.
type Step struct {
	Label string
	Do    func() tea.Cmd
}

// Next returns the step that the gate needs. On a gate that holds, and for someone who only watches, it shows the evidence.
func Next(h *pane.Host, gate model.Gate) Step {
	step := func(label string, do func(*pane.Host) tea.Cmd) Step {
		return Step{label, func() tea.Cmd { return do(h) }}
	}
	switch {
	case len(h.Status.Running) > 0:
		return showTab(h, "watch the run", action.Run)
	case h.Drill.ReadOnly():
		return showEvidence(h, gate)
	case !h.Status.Started || h.Status.LeftBehind:
		return step("start a task", func(h *pane.Host) tea.Cmd { return start(h, nil) })
	case gate.ID == model.GateEdge:
		return step("add an edge case", func(h *pane.Host) tea.Cmd { return AddEdge(h, "") })
	case gate.OK:
		return showEvidence(h, gate)
	}
	if h.Guide != nil {
		if edit := h.Guide.Before(string(gate.ID)); edit != nil {
			return step(edit.Label, func(h *pane.Host) tea.Cmd { return offerDemoEdit(h, edit) })
		}
	}
	if doubt := gate.Standing(); doubt != nil {
		switch doubt.Remedy {
		case model.RemedyProve:
			return step("prove it", prove)
		case model.RemedyWaive:
			return step("run it again, or waive", func(h *pane.Host) tea.Cmd { return redoOrWaive(h, gate) })
		}
	}
	return recordingStep(h, gate)
}

// recordingStep is the step that makes a gate's record.
func recordingStep(h *pane.Host, gate model.Gate) Step {
	switch gate.ID {
	case model.GateLocalize:
		if h.Blocked(action.RecordFrames) == "" {
			return Step{"record the frames", func() tea.Cmd { return pane.Send(pane.Request(action.RecordFrames)) }}
		}
		return Step{"name the faulty code", func() tea.Cmd { return localize(h) }}
	case model.GateBlast:
		return Step{"find what depends on it", func() tea.Cmd { return pane.Send(pane.Symbol{Target: h.Status.Suspect(), Record: true}) }}
	case model.GateRed:
		return Step{"run the test on base", func() tea.Cmd { return askRed(h) }}
	case model.GateGreen, model.GateHygiene:
		if gate.Record != nil && gate.State == model.StateDoubted && gate.Standing().Code == model.DoubtStale {
			return Step{"run it again", func() tea.Cmd { return RunAgain(h, gate.Record) }}
		}
		label := "run the test on the fix"
		if gate.ID == model.GateHygiene {
			label = "run the linter"
		}
		return Step{label, func() tea.Cmd { return askRun(h, gate.ID) }}
	}
	if len(h.Status.Uncommitted) > 0 {
		return Step{"commit the change", func() tea.Cmd { return commit(h) }}
	}
	if gate.ID == model.GatePR {
		return showTab(h, "preview the PR", action.PR)
	}
	if h.Drill.Config().ReviewCommand != "" {
		return Step{"have it reviewed", func() tea.Cmd { return chooseReviewer(h) }}
	}
	return showTab(h, "review the change", action.Review)
}

func showTab(h *pane.Host, label string, tab action.Scope) Step {
	return Step{label, func() tea.Cmd {
		h.Show(tab)
		return nil
	}}
}

func showEvidence(h *pane.Host, gate model.Gate) Step {
	switch {
	case gate.ID == model.GateReview:
		return showTab(h, "show the review", action.Review)
	case gate.ID == model.GatePR:
		return showTab(h, "show the PR", action.PR)
	case gate.Record == nil:
		return showTab(h, "show the ledger", action.Ledger)
	case model.GateOf(gate.Record) != "":
		return Step{"show its log", func() tea.Cmd { return pane.Send(pane.Log{Record: gate.Record}) }}
	}
	return Step{"show the record", func() tea.Cmd { return pane.Send(pane.LedgerLine(gate.Record.Line())) }}
}

func offerDemoEdit(h *pane.Host, edit *guide.Step) tea.Cmd {
	form := &dialog.Form{Title: "Demo: " + edit.Label, Text: edit.Text, Verb: edit.Label}
	form.Submit = func() tea.Cmd {
		do := func(context.Context, *model.Drill) (struct{}, error) { return struct{}{}, edit.Do() }
		return pane.Submit(h, form, do, func(struct{}) tea.Cmd {
			return h.Recorded("Edited. In your own drill, you would do that in your editor.")
		})
	}
	h.Ask(form)
	return nil
}

func redoOrWaive(h *pane.Host, gate model.Gate) tea.Cmd {
	redo := recordingStep(h, gate)
	h.Ask(dialog.NewPicker(string(gate.ID)+": "+string(gate.Standing().Code), []dialog.Item{
		{Label: "I have fixed the cause: " + redo.Label, Pick: redo.Do},
		{Label: "Waive the doubt, with a reason that the PR will show", Pick: func() tea.Cmd { return Waive(h, gate) }},
	}))
	return nil
}

func chooseReviewer(h *pane.Host) tea.Cmd {
	h.Ask(dialog.NewPicker("Who reviews?", []dialog.Item{
		{Label: "The configured reviewer", Detail: h.Drill.Config().ReviewCommand, Pick: func() tea.Cmd { return StartReviewer(h) }},
		{Label: "A person, here", Pick: showTab(h, "", action.Review).Do},
	}))
	return nil
}
