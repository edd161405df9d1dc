package blast

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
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
	return p.show(found)
}

// openSuspect fills an empty tab with the code that was recorded as faulty. The user did not ask for that, so no error is shown.
func (p *Pane) openSuspect() tea.Cmd {
	suspect := p.host.Status.Suspect()
	if !p.isEmpty() || p.host.Busy() || suspect == "" {
		return nil
	}
	return pane.Try(p.host, findingLabel, lookUp(suspect), func(found answer, err error) tea.Cmd {
		if err != nil {
			return nil
		}
		return p.show(found)
	})
}

// openToRecord is the ladder's step. It tries the target, then the change, and then asks for a symbol.
func (p *Pane) openToRecord(target string) tea.Cmd {
	return pane.Try(p.host, findingLabel, lookUp(target), func(found answer, err error) tea.Cmd {
		switch {
		case err == nil && found.record != nil:
			p.host.Peek(action.Blast)
			return tea.Batch(p.show(found), p.record())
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

func (p *Pane) askSymbol() {
	p.symbolForm("", func(symbol string) tea.Cmd {
		if symbol == "" {
			return nil
		}
		return p.open(symbol)
	})
}

func (p *Pane) askSymbolToRecord() {
	p.symbolForm("Nothing is changed or named yet, so give a symbol; leave it empty to skip.", func(symbol string) tea.Cmd {
		if symbol == "" {
			return pane.Send(pane.SkipGate{})
		}
		return p.openToRecord(symbol)
	})
}

func (p *Pane) symbolForm(text string, then func(symbol string) tea.Cmd) {
	field := dialog.Text("Symbol", "", "a name, Type.method or file:line")
	p.host.Ask(&dialog.Form{
		Title:  "Go to a symbol",
		Text:   text,
		Verb:   "look it up",
		Fields: []*dialog.Field{field},
		Submit: func() tea.Cmd { return then(field.Value()) },
	})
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
