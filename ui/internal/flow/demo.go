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

// offerDemoStep explains a step of the demo, and takes it once the user agrees.
func offerDemoStep(h *pane.Host, step *guide.Step) tea.Cmd {
	form := &dialog.Form{Title: "Demo: " + step.Label, Text: step.Text, Verb: step.Label}
	form.Submit = func() tea.Cmd {
		do := func(context.Context, *model.Drill) (struct{}, error) { return struct{}{}, step.Do() }
		return pane.Submit(h, form, do, func(struct{}) tea.Cmd { return startTool(h, step.Then) })
	}
	h.Ask(form)
	return nil
}

func startTool(h *pane.Host, tool guide.Tool) tea.Cmd {
	switch tool {
	case guide.Suspects:
		return launch(h, nil, model.Work{Suspects: &model.SuspectsRequest{}})
	case guide.Bisect:
		return launch(h, nil, model.Work{Bisect: &model.BisectRequest{}})
	case guide.Prove:
		return launch(h, nil, model.Work{Prove: &model.ProveRequest{Suite: model.WithSuite}})
	case guide.Watch:
		return tea.Batch(pane.Send(pane.UserWrote{}), startWatch(h))
	}
	return h.Recorded("Edited. In your own drill, you would do that in your editor.")
}

// showResults brings a tab into view, with the focus. In the demo the ladder keeps the focus, so that Enter goes on
// with the story.
func showResults(h *pane.Host, tab action.Scope) {
	h.Show(tab)
	if h.Guide != nil {
		h.FocusLadder()
	}
}
