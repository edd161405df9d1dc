// Package frames is the tab that turns a pasted failure into frames, with the source of the selected one.
// It also lists the suspects of a failing test.
package frames

import (
	"context"
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
	"github.com/drill-tui/drill-tui/ui/internal/tree"
)

// Pane is the Frames tab.
type Pane struct {
	host     *pane.Host
	size     pane.Size
	trace    graph.Trace
	openedAt time.Time
	tree     *tree.Tree[item]
	code     *codeview.View
	// shown is the place that code was last given.
	shown  codeview.Place
	finder pane.Finder
	kept   keptFailure
	search search
}

// New returns the tab.
func New(host *pane.Host) *Pane {
	return &Pane{host: host, tree: tree.New[item](), code: codeview.New(host)}
}

// Source implements pane.WithSource.
func (p *Pane) Source() (pane.Source, bool) { return p.code, p.tree.Len() > 0 }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Failure:
		return p.Open(readingLabel, func(context.Context, *model.Drill) ([]byte, error) { return msg, nil })
	case graph.Trace:
		return p.show(msg)
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask && p.search.job.Task != p.host.Status.Task {
			p.forgetSearch()
		}
		return tea.Batch(p.followTask(), p.followSearch(p.host.Status.Running...), p.reloadSource())
	case pane.Launched:
		return p.followSearch(model.Job(msg))
	case pane.Clicked:
		if p.tree.Click(p.split(p.size).ListRow(msg)) {
			return p.showSource()
		}
	}
	return nil
}

// show replaces the frames. Those from before stay if the new trace has none.
func (p *Pane) show(trace graph.Trace) tea.Cmd {
	if len(trace.Frames) == 0 {
		p.host.Fail(errors.New("that text has no frames, and no string in the source fits it; paste a panic, a stack trace, test output or anything else with file:line in it"))
		return nil
	}
	p.kept.isShown = false
	p.replace(trace)
	p.host.Show(action.Frames)
	return p.showSource()
}

func (p *Pane) replace(trace graph.Trace) {
	p.trace = trace
	p.openedAt = time.Now()
	p.tree = tree.New(p.nodes()...)
	p.tree.SelectFirst(func(r row) bool { return r.Value.frame == trace.Top && r.Value.kind != headingItem })
}

func (p *Pane) nodes() []*node { return append(p.suspectNodes(), nodesOf(p.trace)...) }

// reloadSource follows an edit. That turns a suspect's source into the code that failed.
func (p *Pane) reloadSource() tea.Cmd {
	selected, ok := p.tree.Selected()
	switch {
	case !ok:
		return nil
	case selected.Value.suspect != nil && p.sourceOfSuspect(selected.Value) != p.shown:
		return p.showSource()
	}
	return p.code.Reload()
}

func (p *Pane) showSource() tea.Cmd {
	selected, ok := p.tree.Selected()
	if !ok {
		return nil
	}
	p.shown = sourceOf(selected.Value.frame)
	p.code.Mark(nil)
	if selected.Value.suspect != nil {
		p.shown = p.sourceOfSuspect(selected.Value)
		p.code.Mark(p.search.job.Suspects.OnlyFailing)
	}
	return p.code.Show(p.shown)
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	if id == action.OpenSignal {
		p.askWhereFrom()
		return nil
	}
	selected, ok := p.tree.Selected()
	if !ok {
		return nil
	}
	frame := selected.Value.frame
	if (id == action.Unfold || id == action.Right) && selected.Value.kind == frameItem && len(frame.Choices) > 0 {
		p.askWhichFile(frame)
		return nil
	}
	switch id {
	case action.RecordFrames, action.BlastFrame, action.Edit, action.Copy:
		return p.withTodaysPlace(selected.Value, func(it item) tea.Cmd { return p.usePlace(id, it) })
	case action.Unfold:
		return p.setOpen(selected, selected.Foldable() && !selected.Open)
	case action.Right:
		return p.setOpen(selected, true)
	case action.Left:
		p.tree.FoldOrAscend()
		return p.showSource()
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

// usePlace carries out an action on an item's line.
func (p *Pane) usePlace(id action.ID, it item) tea.Cmd {
	place := placeOf(it.frame)
	switch id {
	case action.RecordFrames:
		return p.record(it)
	case action.BlastFrame:
		return pane.Send(pane.Symbol{Target: place.String()})
	case action.Edit:
		return p.host.Edit(place.Path, place.Line)
	}
	return p.host.Copy(place.String())
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	if id == action.OpenSignal {
		return ""
	}
	selected, ok := p.tree.Selected()
	if !ok {
		return "paste a failure first"
	}
	frame := selected.Value.frame
	switch id {
	case action.RecordFrames:
		return flow.When(p.trace.Top == nil && frame.Origin != graph.OriginRepo, "no frame is in this repository")
	case action.BlastFrame:
		return flow.When(frame.Origin != graph.OriginRepo, "this frame is not in the repository")
	case action.Edit:
		return flow.When(frame.Path == "", "this frame's file is not on this machine")
	case action.Unfold:
		return flow.When(foldOf(selected) == nil && len(frame.Choices) == 0, "nothing is folded here")
	}
	return ""
}

// setOpen unfolds or folds a thread, or the external frames that a row belongs to.
func (p *Pane) setOpen(r row, open bool) tea.Cmd {
	fold := foldOf(r)
	if fold == nil {
		return nil
	}
	p.tree.SetOpen(fold.ID, open)
	return p.showSource()
}

// askWhichFile is for a frame whose name fits several files.
func (p *Pane) askWhichFile(frame *graph.Frame) {
	var choices []dialog.Item
	for _, file := range frame.Choices {
		failure := fmt.Sprintf("%s:%d: %s", p.host.Path(file), frame.Line, p.trace.Message)
		choices = append(choices, dialog.Item{Label: file, Pick: func() tea.Cmd { return pane.Send(pane.Failure(failure)) }})
	}
	p.host.Ask(dialog.NewPicker("Which file is "+frame.File+"?", choices))
}

func (p *Pane) searchable() pane.Searchable {
	rows := p.tree.Rows()
	return pane.Searchable{
		Count:   len(rows),
		Current: p.tree.Cursor(),
		Text: func(i int) string {
			it := rows[i].Value
			return it.title + " " + placeOf(it.frame).String() + " " + it.frame.Qualified
		},
		GoTo: func(i int) tea.Cmd {
			p.tree.Select(i)
			return p.showSource()
		},
	}
}

// record offers to record the trace. A selected frame of the repository is taken as the faulty one.
func (p *Pane) record(selected item) tea.Cmd {
	trace := p.trace
	if selected.suspect != nil {
		trace = graph.Trace{Message: "A suspect: " + selected.suspect.Reason, Frames: []graph.Frame{*selected.frame}}
	}
	faulty := trace.Top
	if selected.frame.Origin == graph.OriginRepo {
		faulty = selected.frame
	}
	where := phrase.Join("  ", "at "+placeOf(faulty).String(), faulty.Qualified)
	localize := func(ctx context.Context, d *model.Drill) (bool, error) { return d.LocalizeFrame(ctx, trace, faulty) }
	return flow.RecordLookup(p.host, model.GateLocalize, phrase.Join("\n", trace.Message, where), localize)
}
