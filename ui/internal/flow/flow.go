// Package flow has the steps of a drill that belong to no one tab. Each asks what it needs in a form that comes filled
// in, and then calls the model.
package flow

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/board"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Do carries out an action of the Drill scope.
func Do(h *pane.Host, id action.ID) tea.Cmd {
	switch id {
	case action.Prove:
		return unlessFinished(h, prove)
	case action.RunSuite:
		return runSuite(h, "")
	case action.Watch:
		return toggleWatch(h)
	case action.TryCommand:
		return askTry(h)
	case action.RunRed:
		return unlessFinished(h, func(h *pane.Host) tea.Cmd { return askRun(h, model.GateRed) })
	case action.RunGreen:
		return unlessFinished(h, func(h *pane.Host) tea.Cmd { return askRun(h, model.GateGreen) })
	case action.RunHygiene:
		return askRun(h, model.GateHygiene)
	case action.SuggestTests:
		return suggestTests(h)
	case action.Cancel:
		return cancel(h)
	case action.StartTask:
		return start(h, nil)
	case action.RestoreTasks:
		return restore(h)
	case action.SwitchTask:
		return board.Open(h)
	case action.AddEdge:
		return AddEdge(h, "")
	case action.CheckEdges:
		return checkEdge(h)
	case action.Commit:
		return unlessFinished(h, commit)
	case action.Index:
		return index(h)
	case action.Verify:
		return verify(h)
	case action.Report:
		return report(h)
	}
	return nil
}

// Blocked says why an action of the Drill scope is unavailable.
func Blocked(h *pane.Host, id action.ID) string {
	switch id {
	case action.Prove, action.RunSuite, action.RunRed, action.RunGreen, action.RunHygiene:
		return WhileRunning(h)
	case action.Cancel:
		return When(len(h.Status.Running) == 0 && !h.Tryouts.IsRunning(), "nothing is running")
	case action.CheckEdges:
		return When(len(h.Status.EdgeCases) == 0, "no edge case is listed yet")
	case action.Commit:
		return When(len(h.Status.Uncommitted) == 0 && !h.Status.AsItStood, "everything is committed")
	case action.Verify, action.Report:
		return WithoutTask(h)
	}
	return ""
}

// When returns the reason if the condition holds, and otherwise "". It is for writing a Blocked method.
func When(condition bool, reason string) string {
	if condition {
		return reason
	}
	return ""
}

// WhileRunning blocks a second run, which would disturb the first.
func WhileRunning(h *pane.Host) string {
	return When(len(h.Status.Running) > 0, fmt.Sprintf("a run is in progress; wait, or cancel it with %s", h.Key(action.Cancel)))
}

// WithoutTask blocks what needs a ledger.
func WithoutTask(h *pane.Host) string { return When(!h.Status.Started, "there is no task yet") }
