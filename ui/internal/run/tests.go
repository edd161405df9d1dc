package run

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/testtree"
)

// showsTests reports whether the tab shows the tree, and not a log.
func (p *Pane) showsTests() bool { return !p.wantsLog && !p.tests.IsEmpty() && !p.isLive() }

func (p *Pane) isLive() bool { return len(p.columns) > 0 && p.columns[0].run.IsRunning() }

// Source implements pane.WithSource.
func (p *Pane) Source() (pane.Source, bool) {
	code, isKnown := p.tests.Source()
	return code, isKnown && p.showsTests() && !p.showsBisection()
}

// loadTests reads the table of the run in view, and gives it to show.
func (p *Pane) loadTests(show func(testtree.Content) tea.Cmd) tea.Cmd {
	request := model.TestTableRequest{Run: p.current, Reruns: p.reruns}
	filter := p.tests.Filter()
	read := func(ctx context.Context, d *model.Drill) (testtree.Content, error) {
		table, err := d.TestTable(ctx, request)
		content := testtree.Prepare(table, filter)
		if content.IsEmpty() {
			content = testtree.Prepare(table, "")
		}
		return content, err
	}
	return pane.Replace(p.host, &p.loadingTests, read, func(content testtree.Content, err error) tea.Cmd {
		if err != nil {
			p.host.Say("The tests cannot be listed: " + err.Error())
		}
		return show(content)
	})
}

// doOnTests carries out an action in the tree.
func (p *Pane) doOnTests(id action.ID) tea.Cmd {
	selected := p.tests.Selected()
	switch id {
	case action.ToFrames:
		if selected == nil || selected.Status != testcase.Failed {
			p.tests.Toggle()
			return nil
		}
		return p.showFrames(selected)
	case action.RunAgain:
		if selected == nil || p.tests.IsOnBuildError() {
			return p.runAgain()
		}
		return p.rerun(p.tests.Chosen())
	case action.RerunFailed:
		return p.rerun(p.failing())
	case action.Suspects:
		return flow.Suspects(p.host, selected.Test())
	case action.Pin:
		return p.pin(p.tests.Chosen())
	case action.Debug:
		return p.debug(selected)
	case action.Bisect:
		return flow.Bisect(p.host, selected.Test())
	case action.Edit:
		code, _ := p.tests.Source()
		return p.host.Edit(code.Cursor().File, code.Cursor().Line)
	case action.Copy:
		if selected == nil {
			return p.host.Copy(p.tests.Counts())
		}
		return p.host.Copy(phrase.Join("\n", selected.Name, selected.Message))
	case action.NextFailure:
		return p.tests.NextFailure()
	case action.Search:
		p.askFilter()
		return nil
	case action.Follow, action.Wrap, action.NextMatch, action.PreviousMatch:
		p.wantsLog = true
		return p.doOnLog(id)
	}
	return p.tests.Move(id, p.split(p.size))
}

func (p *Pane) failing() (tests []model.ChosenTest) {
	for _, row := range p.tests.Table().RowsOf(model.TestsFailing) {
		tests = append(tests, row.Test())
	}
	return tests
}

func (p *Pane) showFrames(test *model.TestRow) tea.Cmd {
	tree := cmp.Or(test.Tree, p.host.Status.Tree)
	trace := func(ctx context.Context, d *model.Drill) (graph.Trace, error) {
		return d.TraceOn(ctx, []byte(test.ReadOutput()), tree)
	}
	return pane.Work(p.host, "Reading the failure", trace, func(found graph.Trace) tea.Cmd { return pane.Send(found) })
}

// trusting goes on once the user has accepted the commands that ran the tests.
func (p *Pane) trusting(tests []model.ChosenTest, then func() tea.Cmd) tea.Cmd {
	return p.host.Trusting(then, model.CommandsOfTests(tests)...)
}

// rerun runs some tests on the code as it is now, and updates their rows.
func (p *Pane) rerun(tests []model.ChosenTest) tea.Cmd {
	try := func(ctx context.Context, d *model.Drill) (last model.Tryout, err error) {
		err = d.Try(ctx, model.TryRequest{Tests: tests}, func(run model.Tryout) { last = run })
		return last, err
	}
	label := "Running " + phrase.Count(len(tests), "test")
	ofRun := p.current
	return p.trusting(tests, func() tea.Cmd {
		return pane.Work(p.host, label, try, func(run model.Tryout) tea.Cmd {
			p.host.Drill.Trust(run.Commands()...)
			p.host.Say("Ran again, without recording: " + run.Summary + ".")
			if !sameRun(ofRun, p.current) {
				return nil
			}
			p.reruns = append(p.reruns, run)
			return p.loadTests(p.tests.Update)
		})
	})
}

func (p *Pane) pin(tests []model.ChosenTest) tea.Cmd {
	toggle := func(ctx context.Context, d *model.Drill) (string, error) { return d.TogglePins(ctx, tests) }
	pinned := func(command string) tea.Cmd {
		p.host.Say("The proof now runs: " + cmp.Or(command, "the change's tests"))
		if p.host.Tryouts.IsWatching {
			return tea.Batch(p.loadTests(p.tests.Update), flow.RestartWatch(p.host))
		}
		return p.loadTests(p.tests.Update)
	}
	return flow.WithTask(p.host, func() tea.Cmd { return pane.Work(p.host, "Pinning", toggle, pinned) })
}

func (p *Pane) debug(test *model.TestRow) tea.Cmd {
	request := model.DebugRequest{Test: test.Test()}
	if code, isKnown := p.tests.Source(); isKnown {
		request.File = code.Cursor().File
		request.Line = code.Cursor().Line
	}
	plan := func(ctx context.Context, d *model.Drill) (model.DebugSession, error) {
		return d.PlanDebugging(ctx, request)
	}
	return pane.Work(p.host, "Preparing the debugger", plan, func(session model.DebugSession) tea.Cmd {
		start := func() tea.Cmd {
			line := shell.Join("echo", "Starting the debugger on "+termtext.Line(test.ShortName())+"…") + "\n" + session.Line // a build may take long
			return p.host.InTerminal(pane.HoldOnFailure(line), func(error) tea.Cmd { return nil })                            // the user has read any error
		}
		return p.host.Trusting(start, session.Commands...)
	})
}

// askFilter lists only the tests with a text in their names. A text that no name has is looked for in the log.
func (p *Pane) askFilter() {
	field := dialog.Text("Text", "", "part of a test's name, or text of the log; empty lists all")
	p.host.Prompt("Filter the tests", "filter", field, func(text string) tea.Cmd {
		content := testtree.Prepare(p.tests.Table(), text)
		if content.IsEmpty() {
			p.wantsLog = true
			return p.searchFor(text)
		}
		return p.tests.Update(content)
	})
}

// toggleLog goes from the tree to the selected test's part of its log, and back.
func (p *Pane) toggleLog() tea.Cmd {
	if !p.showsTests() {
		p.wantsLog = false
		return p.openLogs(p.current)
	}
	p.wantsLog = true
	test := p.tests.Selected()
	if test == nil {
		return nil
	}
	opened := p.openLogs(p.runWithLog(test.Log))
	if len(test.Output) == 0 {
		return tea.Batch(opened, p.columns[0].log.RevealFailure())
	}
	p.columns[0].log.GoTo(test.Output[0].Start)
	return opened
}

func (p *Pane) runWithLog(path string) model.RunLog {
	for _, run := range slices.Concat(p.runs(), logsOf(p.reruns)) {
		if run.Path == path {
			return run
		}
	}
	return model.RunLog{Path: path}
}

// whyNoTestList is "" if the run in view has one.
func (p *Pane) whyNoTestList() string {
	if p.isLive() {
		return "the tests are listed once the run has ended"
	}
	return flow.When(p.tests.IsEmpty(), "this run lists no tests")
}

// blockedOnFailingTest is for a job that starts from the selected test's failure.
func (p *Pane) blockedOnFailingTest() string {
	if !p.showsTests() {
		return p.blockedOnTests(action.Suspects)
	}
	selected := p.tests.Selected()
	if selected == nil || selected.Status != testcase.Failed || p.tests.IsOnBuildError() {
		return "select a failing test first"
	}
	return flow.WhileRunning(p.host)
}

func (p *Pane) blockedOnTests(id action.ID) string {
	switch {
	case !p.showsTests():
		return cmp.Or(p.whyNoTestList(), "this needs the list of tests; press "+p.host.Key(action.RawLog))
	case id == action.RerunFailed:
		return flow.When(len(p.tests.Table().RowsOf(model.TestsFailing)) == 0, "no test is failing")
	case id == action.Debug:
		return flow.When(p.tests.Selected() == nil || p.tests.IsOnBuildError(), "select a test first")
	}
	return flow.When(p.tests.IsOnBuildError(), "select a test first")
}
