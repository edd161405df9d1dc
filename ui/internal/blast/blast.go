// Package blast is the tab that shows what depends on a symbol or on the change, as a tree with a source preview.
package blast

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Pane is the Blast tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	answer answer
	rows   []*node
	list   draw.List
	code   *codeview.View
	finder pane.Finder
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, code: codeview.New(host)} }

func (p *Pane) selected() *node {
	if len(p.rows) == 0 {
		return &node{known: true}
	}
	return p.rows[p.list.Cursor]
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Symbol:
		return p.open(msg)
	case pane.Shown:
		// The faulty code is known, so there is no reason to ask for it again.
		if p.answer.title == "" && !p.host.Busy() && p.host.Status.Suspect() != "" {
			return pane.Try(p.host, "Finding callers", lookUpSymbol(p.host.Status.Suspect()), func(found answer, err error) tea.Cmd {
				if err != nil {
					return nil
				}
				return p.show(found)
			})
		}
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.answer, p.rows = answer{}, nil
		} else if len(p.rows) > 0 {
			return p.code.Reload()
		}
	case pane.Clicked:
		if row := msg.Row - len(p.heading(p.size.Width)); row < p.listHeight(p.size) && p.list.Pick(row, len(p.rows)) {
			return p.preview()
		}
	}
	return nil
}

func (p *Pane) open(symbol pane.Symbol) tea.Cmd {
	lookUp := lookUpDiff
	if symbol.Target != "" {
		lookUp = lookUpSymbol(symbol.Target)
	}
	return pane.Try(p.host, "Finding callers", lookUp, func(found answer, err error) tea.Cmd {
		switch {
		case symbol.Record && (err != nil || found.record == nil) && symbol.Target != "":
			return p.open(pane.Symbol{Record: true})
		case err != nil:
			p.host.Fail(err)
			return nil
		case !symbol.Record:
			p.host.Show(action.Blast)
			return p.show(found)
		case found.record == nil:
			p.askSymbol("Nothing is changed or named yet, so give a symbol; leave it empty to skip.", true)
			return nil
		}
		p.host.Peek(action.Blast)
		return tea.Batch(p.show(found), p.record())
	})
}

func (p *Pane) askSymbol(text string, record bool) {
	field := dialog.Text("Symbol", "", "a name, Type.method or file:line")
	p.host.Ask(&dialog.Form{Title: "Go to a symbol", Text: text, Verb: "look it up", Fields: []*dialog.Field{field}, Submit: func() tea.Cmd {
		switch {
		case field.Value() != "":
			return p.open(pane.Symbol{Target: field.Value(), Record: record})
		case record:
			return pane.Send(pane.SkipGate{})
		}
		return nil
	}})
}

func (p *Pane) askText() {
	text, pattern := dialog.Text("Text", "", ""), dialog.Switch("Regular expression", false)
	form := &dialog.Form{Title: "Search the repository", Verb: "search", Fields: []*dialog.Field{text, pattern}}
	form.Submit = func() tea.Cmd {
		return pane.Submit(p.host, form, lookUpText(graph.Query{Pattern: text.Value(), Fixed: !pattern.On()}), func(found answer) tea.Cmd {
			p.host.Show(action.Blast)
			return p.show(found)
		})
	}
	p.host.Ask(form)
}

func (p *Pane) show(found answer) tea.Cmd {
	p.answer, p.rows = found, visible(nil, found.tree, 0)
	p.list = draw.List{Cursor: max(slices.IndexFunc(p.rows, func(n *node) bool { return !n.group }), 0)}
	return p.preview()
}

func (p *Pane) preview() tea.Cmd {
	place := p.selected().place
	if place.File == "" {
		return nil
	}
	place.Path = p.host.Path(place.File)
	return p.code.Show(place)
}

func (p *Pane) record() tea.Cmd {
	return flow.RecordLookup(p.host, model.GateBlast, p.answer.title+": "+p.answer.summary, p.answer.record)
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch at := p.selected(); id {
	case action.GoToSymbol:
		p.askSymbol("", false)
	case action.SearchCode:
		p.askText()
	case action.BlastDiff:
		return p.open(pane.Symbol{})
	case action.Reroot:
		return p.open(pane.Symbol{Target: at.target})
	case action.RecordBlast:
		return p.record()
	case action.EdgeFromRow:
		if at.group || at.place.File != "" {
			return flow.AddEdge(p.host, "")
		}
		return flow.AddEdge(p.host, at.label)
	case action.Expand, action.Left, action.Right:
		return p.expand(at, id == action.Right || id == action.Expand && !at.open)
	case action.Edit:
		return p.host.Edit(at.place.File, at.place.Line)
	case action.Copy:
		return p.host.Copy(cmp.Or(at.place.String(), at.label))
	case action.DetailUp, action.DetailDown:
		p.code.Scroll(id.DetailStep())
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	default:
		if p.list.Move(id.Step(p.listHeight(p.size)), len(p.rows)) {
			return p.preview()
		}
	}
	return nil
}

func (p *Pane) searchable() pane.Rows {
	return pane.Rows{
		Count: len(p.rows), Current: p.list.Cursor,
		Text: func(i int) string { return p.rows[i].label + " " + p.rows[i].place.String() },
		GoTo: func(i int) tea.Cmd {
			p.list.Cursor = i
			return p.preview()
		},
	}
}

func (p *Pane) expand(at *node, open bool) tea.Cmd {
	if at.known || at.target == "" || !open {
		at.open = open
		p.rows = visible(nil, p.answer.tree, 0)
		return nil
	}
	target := at.target
	callers := func(ctx context.Context, d *model.Drill) (graph.Blast, error) { return d.Blast(ctx, target, 1) }
	return pane.Work(p.host, "Finding callers", callers, func(blast graph.Blast) tea.Cmd {
		if at.children, at.known = each(blast.Callers, callerNode), true; len(at.children) == 0 {
			p.host.Say("Nothing calls " + at.label + ".")
		}
		return p.expand(at, true)
	})
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	switch at := p.selected(); id {
	case action.Reroot:
		return flow.When(at.target == "", "the row is no symbol")
	case action.RecordBlast:
		return flow.When(p.answer.record == nil, "look up a symbol or the change first")
	case action.Edit:
		return flow.When(at.place.File == "", "the row is no place in the code")
	case action.Expand:
		return cmp.Or(p.Blocked(action.Copy), flow.When(len(at.children) == 0 && (at.known || at.target == ""), "nothing is folded here"))
	case action.Copy:
		return flow.When(len(p.rows) == 0, "look up a symbol or the change first")
	}
	return ""
}
