// Package frames is the tab that turns a pasted failure into frames, with the selected one's source.
package frames

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/clipboard"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const reading = "Reading the failure"

// Pane is the Frames tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	trace  graph.Trace
	opened time.Time
	rows   []row
	list   draw.List
	code   *codeview.View
	finder pane.Finder
	// unfolded has the first frame of each run of external frames that the user has opened.
	unfolded map[*graph.Frame]bool
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, code: codeview.New(host)} }

// frame is the selected frame, or nil.
func (p *Pane) frame() *graph.Frame {
	if len(p.rows) == 0 {
		return nil
	}
	return p.rows[p.list.Cursor].frame
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Failure:
		return p.Open(reading, func(context.Context, *model.Drill) ([]byte, error) { return msg, nil })
	case graph.Trace:
		return p.show(msg)
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if p.frame() != nil {
			return p.code.Reload()
		}
	case pane.Clicked:
		if len(p.rows) > 0 && msg.Row-len(p.heading(p.size.Width)) < p.listHeight(p.size) && p.list.Pick(msg.Row-len(p.heading(p.size.Width)), len(p.rows)) {
			return p.showSource()
		}
	}
	return nil
}

// Open reads a failure and shows its frames. What was shown stays if the new text has none.
func (p *Pane) Open(label string, read pane.Func[[]byte]) tea.Cmd {
	resolve := func(ctx context.Context, d *model.Drill) (graph.Trace, error) {
		signal, err := read(ctx, d)
		if err != nil {
			return graph.Trace{}, err
		}
		return d.Trace(ctx, signal)
	}
	return pane.Work(p.host, label, resolve, p.show)
}

func (p *Pane) show(trace graph.Trace) tea.Cmd {
	if len(trace.Frames) == 0 {
		p.host.Fail(errors.New("that text has no frames; paste a panic, a stack trace, test output or anything else with file:line in it"))
		return nil
	}
	p.trace, p.opened, p.unfolded, p.list = trace, time.Now(), map[*graph.Frame]bool{}, draw.List{}
	p.arrange(trace.Top)
	p.host.Show(action.Frames)
	return p.showSource()
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch {
	case id == action.OpenSignal:
		p.chooseSource()
		return nil
	case len(p.rows) == 0:
		return nil
	case pane.Searches(id):
		return p.finder.Do(p.host, id, p.searchable)
	}
	switch place := p.code.Place(); id {
	case action.RecordFrames:
		return p.record()
	case action.BlastFrame:
		return pane.Send(pane.Symbol{Target: place.String()})
	case action.Unfold, action.Left, action.Right:
		return p.unfold(id)
	case action.Edit:
		return p.host.Edit(place.Path, place.Line)
	case action.Copy:
		return p.host.Copy(place.String())
	case action.DetailUp, action.DetailDown:
		p.code.Scroll(id.DetailStep())
	default:
		if p.list.Move(id.Step(p.listHeight(p.size)), len(p.rows)) {
			return p.showSource()
		}
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	frame := p.frame()
	switch {
	case id == action.OpenSignal:
		return ""
	case frame == nil:
		return "paste a failure first"
	case id == action.RecordFrames:
		return flow.When(p.trace.Top == nil && frame.Origin != graph.OriginRepo, "no frame is in this repository")
	case id == action.BlastFrame:
		return flow.When(frame.Origin != graph.OriginRepo, "this frame is not in the repository")
	case id == action.Edit:
		return flow.When(frame.Path == "", "this frame's file is not on this machine")
	case id == action.Unfold:
		return flow.When(p.rows[p.list.Cursor].fold == nil && len(frame.Choices) == 0, "nothing is folded here")
	}
	return ""
}

func (p *Pane) searchable() pane.Rows {
	return pane.Rows{
		Count: len(p.rows), Current: p.list.Cursor,
		Text: func(i int) string {
			return p.rows[i].title + " " + placeOf(p.rows[i].frame).String() + " " + p.rows[i].frame.Qualified
		},
		GoTo: func(i int) tea.Cmd {
			p.list.Cursor = i
			return p.showSource()
		},
	}
}

func (p *Pane) showSource() tea.Cmd { return p.code.Show(placeOf(p.frame())) }

func (p *Pane) record() tea.Cmd {
	trace := p.trace
	if frame := p.frame(); frame.Origin == graph.OriginRepo {
		trace.Top = frame
	}
	summary := phrase.Join("\n", trace.Message, phrase.Join("  ", "at "+placeOf(trace.Top).String(), trace.Top.Qualified))
	localize := func(ctx context.Context, d *model.Drill) (bool, error) { return d.Localize(ctx, trace) }
	return flow.RecordLookup(p.host, model.GateLocalize, summary, localize)
}

func (p *Pane) chooseSource() {
	from := func(read func(context.Context) ([]byte, error)) func() tea.Cmd {
		return func() tea.Cmd {
			return p.Open(reading, func(ctx context.Context, _ *model.Drill) ([]byte, error) { return read(ctx) })
		}
	}
	p.host.Ask(dialog.NewPicker("Open a failure from", []dialog.Item{
		{Label: "The tmux buffer", Blocked: flow.When(os.Getenv("TMUX") == "", "this is not tmux"), Pick: from(clipboard.TmuxBuffer)},
		{Label: "The clipboard", Pick: from(clipboard.Paste)},
		{Label: "A file", Pick: func() tea.Cmd {
			p.host.Prompt("Open a failure", "open", dialog.Text("File", "", "relative to the repository's top"), func(file string) tea.Cmd {
				path := p.host.Path(file)
				return from(func(ctx context.Context) ([]byte, error) { return readSignal(ctx, path) })()
			})
			return nil
		}},
		{Label: "The log in the Run tab", Blocked: p.host.Blocked(action.ToFrames), Pick: func() tea.Cmd { return pane.Send(pane.Request(action.ToFrames)) }},
	}))
}

func readSignal(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; check the path", err)
	}
	defer file.Close()
	return textfile.ReadUpTo(ctx, file, graph.MaxSignalBytes)
}
