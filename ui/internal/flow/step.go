package flow

import (
	"strings"

	tea "charm.land/bubbletea/v2"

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
	next := h.Status.NextFor(gate)
	switch {
	case len(h.Status.Running) > 0:
		return showRun(h, "watch the run")
	case h.Drill.ReadOnly() || next.Action == "":
		return showEvidence(h, gate)
	}
	if h.Guide != nil && h.Status.Started && !gate.OK {
		if guided := h.Guide.Before(string(gate.ID)); guided != nil {
			return Step{guided.Label, func() tea.Cmd { return offerDemoStep(h, guided) }}
		}
	}
	step := stepFor(h, gate, next)
	if next.Action == h.Status.WorkFor(gate).Action && h.Status.WouldRepeat(gate) {
		return Step{"see why, or run it another way", func() tea.Cmd { return readOrRerun(h, gate, step) }}
	}
	return step
}

// readOrRerun keeps Enter alone from repeating a run whose result is known.
func readOrRerun(h *pane.Host, gate model.Gate, rerun Step) tea.Cmd {
	h.Ask(dialog.NewPicker("Nothing has changed since "+string(gate.ID)+" ran", []dialog.Item{
		{Label: "Read its result, and edit the code", Detail: gate.Summary, Pick: showEvidence(h, gate).Do},
		{Label: "Change the command, or run it again", Detail: gate.Record.Cmd, Pick: rerun.Do},
	}))
	return nil
}

// stepFor turns the model's advice into what Enter does.
func stepFor(h *pane.Host, gate model.Gate, next model.Next) Step {
	var do func() tea.Cmd
	switch next.Action {
	case model.ActionRestore, model.ActionStart:
		do = func() tea.Cmd { return chooseTask(h, nil) }
	case model.ActionReadFailure:
		if h.Blocked(action.RecordFrames) == "" {
			return Step{"record the frames", func() tea.Cmd { return pane.Send(pane.Request(action.RecordFrames)) }}
		}
		do = func() tea.Cmd { return localize(h) }
	case model.ActionBlast:
		do = func() tea.Cmd { return pane.Send(pane.Symbol{Target: h.Status.Suspect(), Record: true}) }
	case model.ActionListEdge:
		do = func() tea.Cmd { return AddEdge(h, "") }
	case model.ActionProve:
		do = func() tea.Cmd { return prove(h) }
	case model.ActionRunSuite:
		do = func() tea.Cmd { return runSuite(h, strings.Join(next.Args, "")) }
	case model.ActionRunRed:
		do = func() tea.Cmd { return askRed(h) }
	case model.ActionRunGreen, model.ActionRunHygiene:
		do = func() tea.Cmd { return askRun(h, gate.ID) }
	case model.ActionRepeat:
		do = func() tea.Cmd { return RunAgain(h, gate.Record) }
	case model.ActionCommit:
		do = func() tea.Cmd { return commit(h) }
	case model.ActionRunReviewer:
		do = func() tea.Cmd { return chooseReviewer(h) }
	case model.ActionGiveVerdict:
		return showTab(h, next.Why, action.Review)
	case model.ActionWritePR:
		return showTab(h, next.Why, action.PR)
	case model.ActionWaive:
		do = func() tea.Cmd { return redoOrWaive(h, gate) }
	default:
		return showEvidence(h, gate)
	}
	return Step{next.Why, do}
}

func showTab(h *pane.Host, label string, tab action.Scope) Step {
	return Step{label, func() tea.Cmd {
		h.Show(tab)
		return nil
	}}
}

func showRun(h *pane.Host, label string) Step {
	return Step{label, func() tea.Cmd {
		showResults(h, action.Run)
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

func redoOrWaive(h *pane.Host, gate model.Gate) tea.Cmd {
	if h.Status.OnlyWaiverHelps(gate) {
		return Waive(h, gate)
	}
	redo := stepFor(h, gate, h.Status.WorkFor(gate))
	h.Ask(dialog.NewPicker(string(gate.ID)+": "+string(gate.OpenDoubt().Code), []dialog.Item{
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
