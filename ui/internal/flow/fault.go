package flow

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Suspects ranks the functions that may hold a failing test's fault. Frames shows the ranking as it improves.
func Suspects(h *pane.Host, test model.ChosenTest) tea.Cmd {
	request := model.SuspectsRequestFor(test)
	return launchForTest(h, test, request.Cmd, model.Work{Suspects: &request})
}

// Bisect looks for the commit that brought a test's failure. The focus stays on the tab, for that commit's diff.
func Bisect(h *pane.Host, test model.ChosenTest) tea.Cmd {
	request := model.BisectRequestFor(test)
	return launchForTest(h, test, request.Cmd, model.Work{Bisect: &request})
}

// launchForTest starts work whose command is the one that ran the test, narrowed to it.
func launchForTest(h *pane.Host, test model.ChosenTest, narrowed string, work model.Work) tea.Cmd {
	start := func() tea.Cmd {
		h.Drill.Trust(narrowed) // the wider command is accepted
		return WithTask(h, func() tea.Cmd { return launch(h, nil, work) })
	}
	return h.Trusting(start, model.CommandsOfTests([]model.ChosenTest{test})...)
}
