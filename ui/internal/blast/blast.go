// Package blast is the tab that shows what depends on a symbol or on the change, as a tree with a source preview.
package blast

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

const lookUpFirst = "look up a symbol or the change first"

// Pane is the Blast tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	answer answer
	tree   *tree.Tree[item]
	code   *codeview.View
	finder pane.Finder
	picker symbolPicker
	// asked says that the user asked for the answer. Otherwise it follows the task; see followTask.
	asked bool
	// suspect is the task's faulty code when the tab was last shown.
	suspect string

	findingTests, following pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane {
	return &Pane{host: host, tree: tree.New[item](), code: codeview.New(host), picker: symbolPicker{host: host}}
}

func (p *Pane) isEmpty() bool { return p.answer.title == "" }

// selected is the row at the cursor. In an empty tree it is a row with nothing in it.
func (p *Pane) selected() row {
	if selected, ok := p.tree.Selected(); ok {
		return selected
	}
	return row{Node: &node{}}
}

// Source implements pane.WithSource.
func (p *Pane) Source() (pane.Source, bool) {
	return p.code, p.selected().Value.place.File != ""
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Symbol:
		if msg.Record {
			return p.openToRecord(msg.Target)
		}
		return p.open(msg.Target)
	case pane.Shown:
		return p.followTask()
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		return p.refresh(msg)
	case pane.Clicked:
		if p.tree.Click(p.split(p.size).ListRow(msg)) {
			return p.showSource()
		}
	}
	return nil
}

func (p *Pane) refresh(msg pane.Refreshed) tea.Cmd {
	var cmds []tea.Cmd
	if msg.OtherTask {
		p.asked = false
		p.following.Cancel()
		cmds = append(cmds, p.show(answer{}))
	}
	if p.tree.Len() > 0 {
		cmds = append(cmds, p.code.Reload())
	}
	if p.host.Tab == action.Blast && !p.asked && !p.host.SourceFocused && (p.isEmpty() || p.suspect != p.host.Status.Suspect()) {
		cmds = append(cmds, p.followTask())
	}
	return tea.Batch(cmds...)
}

func (p *Pane) show(found answer) tea.Cmd {
	p.answer = found
	p.tree = tree.New(numbered("", found.nodes())...)
	p.tree.SelectFirst(func(r row) bool { return !r.Value.isGroup && len(r.Children) == 0 })
	return tea.Batch(p.showSource(), p.findAllTests())
}

// findAllTests looks further than the answer did, and adds what it finds to the tree.
func (p *Pane) findAllTests() tea.Cmd {
	p.findingTests.Cancel()
	tests := p.answer.tests
	if tests == nil {
		return nil
	}
	target := tests.target
	find := func(ctx context.Context, d *model.Drill) (model.ReachingTests, error) {
		return d.TestsReaching(ctx, target)
	}
	return pane.Replace(p.host, &p.findingTests, find, func(found model.ReachingTests, err error) tea.Cmd {
		tests.isComplete = true
		if err != nil {
			p.answer.warnings = append(p.answer.warnings, "more tests may reach it: "+err.Error())
			return nil
		}
		tests.ReachingTests = found
		before := p.selected().Value.place
		p.tree.Reload(numbered("", p.answer.nodes())...)
		if p.selected().Value.place == before {
			return nil
		}
		return p.showSource()
	})
}

// showSource also flags each line on which the selected caller makes its call.
func (p *Pane) showSource() tea.Cmd {
	it := p.selected().Value
	if it.place.File == "" {
		return nil
	}
	it.place.Path = p.host.Path(it.place.File)
	p.code.Mark(map[string][]int{it.place.File: it.calls})
	return p.code.Show(it.place)
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	selected := p.selected()
	it := selected.Value
	switch id {
	case action.GoToSymbol:
		return p.picker.ask(p.open)
	case action.SearchCode:
		p.askText()
	case action.BlastDiff:
		return p.open(theChange)
	case action.Reroot:
		return p.open(it.target)
	case action.RecordBlast:
		return p.record()
	case action.RunReaching:
		request := model.TryRequest{Cmd: p.answer.tests.Command, Invocations: p.answer.tests.Invocations}
		return p.host.Trusting(func() tea.Cmd { return flow.Try(p.host, request) }, request.Cmd)
	case action.EdgeFromRow:
		if it.isText() {
			return flow.AddEdge(p.host, it.label)
		}
		return flow.AddEdge(p.host, "")
	case action.Expand:
		return p.setOpen(selected, !selected.Open)
	case action.Right:
		return p.setOpen(selected, true)
	case action.Left:
		p.tree.FoldOrAscend()
		return p.showSource()
	case action.Edit:
		return p.host.Edit(it.place.File, it.place.Line)
	case action.Copy:
		return p.host.Copy(cmp.Or(it.place.String(), it.label))
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	case action.DetailUp, action.DetailDown:
		p.code.Scroll(id.DetailStep())
	default:
		if p.tree.Move(id.Step(p.split(p.size).List.Height)) {
			return p.showSource()
		}
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	selected := p.selected()
	noRows := flow.When(p.tree.Len() == 0, lookUpFirst)
	switch id {
	case action.Reroot:
		return flow.When(selected.Value.target == "", "this row is not a symbol")
	case action.RecordBlast:
		return flow.When(p.answer.record == nil, lookUpFirst)
	case action.RunReaching:
		return p.whyNoTestsToRun()
	case action.Edit:
		return flow.When(selected.Value.place.File == "", "this row is not a place in the code")
	case action.Expand:
		return cmp.Or(noRows, flow.When(!selected.Foldable(), "nothing is folded here"))
	case action.Copy:
		return noRows
	}
	return ""
}

func (p *Pane) whyNoTestsToRun() string {
	tests := p.answer.tests
	switch {
	case tests == nil:
		return lookUpFirst
	case !tests.isComplete:
		return "the tests are still being found"
	case len(tests.Tests) == 0:
		return "no test is known to reach it"
	case tests.Command == "":
		return "no way to run these tests is known"
	}
	return flow.WhileRunning(p.host)
}

// setOpen folds or unfolds a row. What is below a symbol is looked up when it is first unfolded.
func (p *Pane) setOpen(r row, open bool) tea.Cmd {
	if !open || !r.Unloaded {
		p.tree.SetOpen(r.ID, open)
		return p.showSource()
	}
	owner := p.tree // another look-up may have replaced p.tree by the time that this one ends
	return pane.Work(p.host, findingLabel, lookUpChildren(r.Value), func(children []*node) tea.Cmd {
		switch {
		case len(children) > 0:
		case r.Value.isCallee:
			p.host.Say(r.Value.label + " calls nothing in this repository.")
		default:
			p.host.Say("Nothing calls " + r.Value.label + ".")
		}
		owner.SetChildren(r.ID, numbered(r.ID, children))
		return nil
	})
}

func (p *Pane) searchable() pane.Searchable {
	rows := p.tree.Rows()
	return pane.Searchable{
		Count:   len(rows),
		Current: p.tree.Cursor(),
		Text:    func(i int) string { return rows[i].Value.label + " " + rows[i].Value.place.String() },
		GoTo: func(i int) tea.Cmd {
			p.tree.Select(i)
			return p.showSource()
		},
	}
}

func (p *Pane) record() tea.Cmd {
	return flow.RecordLookup(p.host, model.GateBlast, p.answer.title+": "+p.answer.summary, p.answer.record)
}
