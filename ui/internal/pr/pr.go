// Package pr is the tab that previews the pull request's body, and records it only when told to.
package pr

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Pane is the PR tab.
type Pane struct {
	host    *pane.Host
	size    pane.Size
	pr      model.PR
	problem error
	loaded  bool
	// destination is where the pull request goes. Its remarks also say why that is not known.
	destination model.Destination
	// raw shows the Markdown as it is written.
	raw bool
	// lines is the rendered body, and rendered is what it was made from.
	lines    []string
	rendered rendering
	scroll   draw.Scroll
	finder   pane.Finder
	// match is the index in lines of the last match, or noMatch.
	match int

	loading, routing, rendering pane.Latest
}

const noMatch = -1

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, match: noMatch} }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
		return p.render()
	case pane.Refreshed:
		if msg.OtherTask {
			p.loading.Cancel()
			p.routing.Cancel()
			p.rendering.Cancel()
			*p = Pane{host: p.host, size: p.size, raw: p.raw, match: noMatch}
		}
		return p.load()
	case pane.Shown:
		return p.load()
	}
	return nil
}

func preview(ctx context.Context, d *model.Drill) (model.PR, error) {
	return d.PreviewPR(ctx, model.PRRequest{})
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.PR {
		return nil
	}
	find := func(ctx context.Context, d *model.Drill) (model.Destination, error) { return d.Destination(ctx) }
	return tea.Batch(pane.Replace(p.host, &p.loading, preview, p.show), pane.Replace(p.host, &p.routing, find, p.showDestination))
}

func (p *Pane) showDestination(destination model.Destination, err error) tea.Cmd {
	p.destination = destination
	if err != nil {
		p.destination.Remarks = []string{p.host.Explain(err)}
	}
	return nil
}

func (p *Pane) show(pr model.PR, err error) tea.Cmd {
	p.pr = pr
	p.problem = err
	p.loaded = true
	return p.render()
}

func (p *Pane) render() tea.Cmd {
	wanted := rendering{markdown: p.pr.Description, width: p.size.Width, theme: p.host.Theme, raw: p.raw}
	p.rendering.Cancel()
	if wanted == p.rendered || p.host.Tab != action.PR {
		return nil
	}
	render := func(context.Context, *model.Drill) ([]string, error) { return wanted.lines(), nil }
	return pane.Replace(p.host, &p.rendering, render, func(lines []string, _ error) tea.Cmd {
		p.lines = lines
		p.rendered = wanted
		p.match = noMatch
		return nil
	})
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.RecordPR:
		return p.withCurrentBody(p.askRecord)
	case action.Reword:
		return p.withCurrentBody(p.askWording)
	case action.CreatePR:
		return p.withCurrentBody(p.askHandover)
	case action.Edit:
		return p.withCurrentBody(p.edit)
	case action.Copy:
		return p.host.Copy(p.pr.Description)
	case action.RawBody:
		p.raw = !p.raw
		return p.render()
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	}
	p.scroll.Move(id.Step(p.size.Height-2) + id.DetailStep())
	return nil
}

// withCurrentBody makes sure of a task, and reads the body again. The palette can ask for an action before the tab has loaded.
func (p *Pane) withCurrentBody(then func() tea.Cmd) tea.Cmd {
	return flow.WithTask(p.host, func() tea.Cmd {
		return pane.Work(p.host, "Rendering the PR", preview, func(pr model.PR) tea.Cmd { return tea.Batch(p.show(pr, nil), then()) })
	})
}

func (p *Pane) searchable() pane.Searchable {
	return pane.Searchable{
		Count:   len(p.lines),
		Current: max(p.match, 0),
		Text:    func(i int) string { return termtext.Strip(p.lines[i]) },
		GoTo: func(i int) tea.Cmd {
			p.match = i
			p.scroll.Top = max(i-2, 0)
			return nil
		},
	}
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	switch id {
	case action.RecordPR, action.CreatePR:
		return flow.When(len(p.host.Status.Uncommitted) > 0, "a PR is about a commit; commit the change with "+p.host.Key(action.Commit))
	case action.Copy:
		return flow.When(p.pr.Description == "", "there is no body yet")
	}
	return ""
}
