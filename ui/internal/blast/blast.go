// Package blast is the tab that shows what depends on a symbol or on the change, as a tree with a source preview.
package blast

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

// Pane is the Blast tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	answer answer
	tree   *tree.Tree[item]
	code   *codeview.View
	finder pane.Finder
}

// New returns the tab.
func New(host *pane.Host) *Pane {
	return &Pane{host: host, tree: tree.New[item](), code: codeview.New(host)}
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
	return p.code, p.tree.Len() > 0 && !p.selected().Value.isText()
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
		return p.openSuspect()
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			return p.show(answer{})
		}
		if p.tree.Len() > 0 {
			return p.code.Reload()
		}
	case pane.Clicked:
		if p.tree.Click(msg.Row - len(p.heading(p.size.Width))) {
			return p.showSource()
		}
	}
	return nil
}

func (p *Pane) show(found answer) tea.Cmd {
	p.answer = found
	p.tree = tree.New(numbered("", found.nodes)...)
	p.tree.SelectFirst(func(r row) bool { return !r.Value.isGroup })
	return p.showSource()
}

func (p *Pane) showSource() tea.Cmd {
	place := p.selected().Value.place
	if place.File == "" {
		return nil
	}
	place.Path = p.host.Path(place.File)
	return p.code.Show(place)
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	selected := p.selected()
	it := selected.Value
	switch id {
	case action.GoToSymbol:
		p.askSymbol()
	case action.SearchCode:
		p.askText()
	case action.BlastDiff:
		return p.open(theChange)
	case action.Reroot:
		return p.open(it.target)
	case action.RecordBlast:
		return p.record()
	case action.EdgeFromRow:
		if it.isText() {
			return flow.AddEdge(p.host, it.label)
		}
		return flow.AddEdge(p.host, "")
	case action.Expand:
		return p.setOpen(selected, !selected.Open)
	case action.Left, action.Right:
		return p.setOpen(selected, id == action.Right)
	case action.Edit:
		return p.host.Edit(it.place.File, it.place.Line)
	case action.Copy:
		return p.host.Copy(cmp.Or(it.place.String(), it.label))
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	case action.DetailUp, action.DetailDown:
		p.code.Scroll(id.DetailStep())
	default:
		if p.tree.Move(id.Step(p.treeHeight(p.size))) {
			return p.showSource()
		}
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	const lookUpFirst = "look up a symbol or the change first"
	selected := p.selected()
	noRows := flow.When(p.tree.Len() == 0, lookUpFirst)
	switch id {
	case action.Reroot:
		return flow.When(selected.Value.target == "", "this row is not a symbol")
	case action.RecordBlast:
		return flow.When(p.answer.record == nil, lookUpFirst)
	case action.Edit:
		return flow.When(selected.Value.place.File == "", "this row is not a place in the code")
	case action.Expand:
		return cmp.Or(noRows, flow.When(!selected.Foldable(), "nothing is folded here"))
	case action.Copy:
		return noRows
	}
	return ""
}

// setOpen folds or unfolds a row. A symbol's callers are looked up when it is first unfolded.
func (p *Pane) setOpen(r row, open bool) tea.Cmd {
	if !open || !r.Unloaded {
		p.tree.SetOpen(r.ID, open)
		return nil
	}
	owner := p.tree // another look-up may have replaced p.tree by the time that this one ends
	symbol := r.Value
	findCallers := func(ctx context.Context, d *model.Drill) (graph.Blast, error) { return d.Blast(ctx, symbol.target, 1) }
	return pane.Work(p.host, findingLabel, findCallers, func(blast graph.Blast) tea.Cmd {
		if len(blast.Callers) == 0 {
			p.host.Say("Nothing calls " + symbol.label + ".")
		}
		owner.SetChildren(r.ID, numbered(r.ID, nodesOf(blast.Callers, callerNode)))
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
