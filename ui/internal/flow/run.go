package flow

import (
	"context"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

var runTexts = map[model.GateID]struct{ title, text string }{
	model.GateRed:     {"Run red", "Runs here, on the code as it is. Write the test but not yet the fix: it should fail."},
	model.GateGreen:   {"Run green", "Runs here, on the code as it is. With the fix, the test that failed in red should pass."},
	model.GateHygiene: {"Run hygiene", "Runs here, on the code as it is. The linter should find nothing."},
}

func askRun(h *pane.Host, id model.GateID) tea.Cmd {
	propose := func(ctx context.Context, d *model.Drill) (model.Command, error) { return d.CommandFor(ctx, id) }
	return pane.Work(h, "Choosing a command", propose, func(command model.Command) tea.Cmd { return runForm(h, id, command) })
}

func runForm(h *pane.Host, id model.GateID, command model.Command) tea.Cmd {
	text := runTexts[id].text
	// Many repositories fail their own linter, and running it again as it was could only fail again.
	last := h.Status.Gate(id).Record
	failedOnThisCode := last != nil && last.Outcome == string(runner.Failed) && last.Tree == h.Status.Tree
	if id == model.GateHygiene && failedOnThisCode {
		text = "It failed on this code. Fix its findings, or count only those that the base does not have too."
		command.NewOnly = true
	}
	line := commandField(h, command.Line, command.Origin)
	newOnly := dialog.Switch("New findings only", command.NewOnly)
	repeat := repeatField()
	form := &dialog.Form{Title: runTexts[id].title, Text: text, Verb: "run", Fields: []*dialog.Field{line, repeat}}
	if id == model.GateHygiene {
		form.Fields[1] = newOnly
	}
	form.Submit = func() tea.Cmd {
		if line.Value() == "" {
			return h.Refuse(form, "Type the command to run.")
		}
		h.Drill.RememberCommand(line.Value())
		request := model.RunRequest{Gate: id, Cmd: line.Value(), NewOnly: newOnly.On(), Repeat: countOf(repeat)}
		if request.Cmd == command.Line {
			request.JUnit, request.Timeout = command.JUnit, command.Timeout
		}
		return launch(h, form, model.Work{Run: &request})
	}
	h.Ask(form)
	if id == model.GateHygiene {
		return nil
	}
	return offerTests(h, line)
}

func commandField(h *pane.Host, line string, origin model.CommandOrigin) *dialog.Field {
	label := "Command"
	if line != "" && origin != "" {
		label += " (" + string(origin) + ")"
	}
	return dialog.Text(label, line, "a shell line, run at the repository's top").Recall(h.Drill.CommandHistory())
}

func repeatField() *dialog.Field { return dialog.Choice("Times", "1", "1", "3", "10") }

func countOf(field *dialog.Field) int {
	count, _ := strconv.Atoi(field.Value())
	return count
}

// RunAgain repeats a recorded run, in the way that it was made.
func RunAgain(h *pane.Host, record *ledger.Record) tea.Cmd {
	plan := func(ctx context.Context, d *model.Drill) (model.Work, error) { return d.WorkToRepeat(ctx, record) }
	return pane.Work(h, "Choosing a command", plan, func(work model.Work) tea.Cmd {
		run := work.Run
		switch {
		case work.Edge != nil:
			return edgeForm(h, work.Edge.Text, work.Edge.Cmd)
		case work.Prove != nil:
			return prove(h)
		case run.Gate == model.GateRed || run.Cmd == "": // red in place is right only before the fix, so that is always asked
			return runForm(h, run.Gate, model.Command{Line: run.Cmd, Origin: model.FromLedger, JUnit: run.JUnit, Timeout: run.Timeout})
		}
		return launch(h, nil, work)
	})
}

// runSuite runs the other tests. A command that is not "" comes from the ledger.
func runSuite(h *pane.Host, command string) tea.Cmd {
	return WithTask(h, func() tea.Cmd { return launch(h, nil, model.Work{Suite: &model.SuiteRequest{Cmd: command}}) })
}

// StartReviewer has the configured program review HEAD.
func StartReviewer(h *pane.Host) tea.Cmd {
	command := h.Drill.Config().ReviewCommand
	form := &dialog.Form{Title: "Start the reviewer", Verb: "start", Text: "Runs this in a scratch checkout of HEAD, and records its verdict:\n\n" + termtext.Visible(command)}
	form.Submit = func() tea.Cmd {
		h.Drill.Trust(command)
		return launch(h, form, model.Work{Review: &model.ReviewRequest{}})
	}
	h.Ask(form)
	return nil
}

// launch starts work in a process of its own and shows its log. The form, if there is one, comes back on an error.
func launch(h *pane.Host, form *dialog.Form, work model.Work) tea.Cmd {
	if mayBeOtherCode(h) {
		return askIfNewBug(h, func() tea.Cmd { return launch(h, form, work) })
	}
	detach := func(ctx context.Context, d *model.Drill) (model.Job, error) { return d.Detach(ctx, work) }
	started := func(job model.Job) tea.Cmd {
		switch {
		case work.Suspects != nil:
			showResults(h, action.Frames)
		case work.Bisect != nil:
			h.Peek(action.Run)
		default:
			h.Peek(action.Run)
			h.FocusLadder()
		}
		return pane.Send(pane.Launched(job))
	}
	run := func() tea.Cmd {
		if form == nil {
			return pane.Work(h, "Starting", detach, started)
		}
		return pane.Submit(h, form, detach, started)
	}
	return h.Trusting(run, h.Drill.CommandsOf(work)...)
}

func cancel(h *pane.Host) tea.Cmd {
	if len(h.Status.Running) == 0 { // a tryout is no evidence, so nothing is lost
		h.Say("Stopped.")
		return h.StopTryouts()
	}
	job := h.Status.Running[len(h.Status.Running)-1]
	form := &dialog.Form{Title: "Cancel the run?", Verb: "cancel the run", Text: job.Cmd + "\n\nIt will prove nothing, and earlier evidence stays valid."}
	form.Submit = func() tea.Cmd {
		stop := func(ctx context.Context, d *model.Drill) (model.Job, error) { return d.CancelJob(ctx, job.ID) }
		return pane.Work(h, "Stopping the run", stop, func(model.Job) tea.Cmd { return h.Recorded("Cancelled.") })
	}
	h.Ask(form)
	return nil
}
