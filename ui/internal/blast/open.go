package blast

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const findingLabel = "Finding callers"

// open looks a target up, and gives the tab the focus.
func (p *Pane) open(target string) tea.Cmd {
	return pane.Work(p.host, findingLabel, lookUp(target), p.showAndFocus)
}

func (p *Pane) showAndFocus(found answer) tea.Cmd {
	p.host.Show(action.Blast)
	return p.showAsked(found)
}

// showAsked shows an answer that the user asked for.
func (p *Pane) showAsked(found answer) tea.Cmd {
	p.asked = true
	p.suspect = p.host.Status.Suspect()
	p.following.Cancel()
	return p.show(found)
}

// followTask opens the tab on the code that was recorded as faulty, or else on the change. What the user asked for stays
// until other code is recorded as faulty. They did not ask for this look-up, so no error is shown.
func (p *Pane) followTask() tea.Cmd {
	suspect := p.host.Status.Suspect()
	isCurrent := !p.isEmpty() && suspect == p.suspect && (p.asked || suspect != theChange)
	if isCurrent || p.host.Busy() {
		return nil
	}
	p.suspect = suspect
	find := func(ctx context.Context, d *model.Drill) (answer, error) {
		found, err := lookUp(suspect)(ctx, d)
		if suspect != theChange && (err != nil || found.record == nil) {
			return lookUpDiff(ctx, d)
		}
		return found, err
	}
	return pane.Replace(p.host, &p.following, find, func(found answer, err error) tea.Cmd {
		if err != nil || found.record == nil {
			return nil
		}
		p.asked = false
		return p.show(found)
	})
}

// openToRecord is the ladder's step. It tries the target, then the change, and then asks for a symbol.
func (p *Pane) openToRecord(target string) tea.Cmd {
	return pane.Await(p.host, findingLabel, lookUp(target), func(found answer, err error) tea.Cmd {
		switch {
		case err == nil && found.record != nil:
			p.host.Peek(action.Blast)
			return tea.Batch(p.showAsked(found), p.record())
		case target != theChange:
			return p.openToRecord(theChange)
		case err != nil:
			p.host.Fail(err)
		default:
			p.askSymbolToRecord()
		}
		return nil
	})
}

func (p *Pane) askSymbolToRecord() {
	field := dialog.Text("Symbol", "", "a name, Type.method or file:line")
	form := &dialog.Form{
		Title: "Go to a symbol", Verb: "look it up", Fields: []*dialog.Field{field},
		Text: "Nothing is changed or named yet, so give a symbol; leave it empty to skip.",
	}
	form.Submit = func() tea.Cmd {
		if field.Value() == "" {
			return pane.Send(pane.SkipGate{})
		}
		return p.openToRecord(field.Value())
	}
	p.host.Ask(form)
}

func (p *Pane) askText() {
	text := dialog.Text("Text", "", "")
	isPattern := dialog.Switch("Regular expression", false)
	form := &dialog.Form{Title: "Search the repository", Verb: "search", Fields: []*dialog.Field{text, isPattern}}
	form.Submit = func() tea.Cmd {
		query := graph.Query{Pattern: text.Value(), Fixed: !isPattern.On()}
		return pane.Submit(p.host, form, lookUpText(query), p.showAndFocus)
	}
	p.host.Ask(form)
}
