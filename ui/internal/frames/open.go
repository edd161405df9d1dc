package frames

import (
	"context"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/clipboard"
	"github.com/drill-tui/drill-tui/internal/textfile"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const readingLabel = "Reading the failure"

// Open reads a failure and shows its frames.
func (p *Pane) Open(label string, read pane.Func[[]byte]) tea.Cmd {
	findFrames := func(ctx context.Context, d *model.Drill) (graph.Trace, error) {
		failure, err := read(ctx, d)
		if err != nil {
			return graph.Trace{}, err
		}
		return d.Trace(ctx, failure)
	}
	return pane.Work(p.host, label, findFrames, func(trace graph.Trace) tea.Cmd {
		return tea.Batch(p.show(trace), flow.Pasted(p.host, trace))
	})
}

func (p *Pane) openFrom(read func(context.Context) ([]byte, error)) tea.Cmd {
	return p.Open(readingLabel, func(ctx context.Context, _ *model.Drill) ([]byte, error) { return read(ctx) })
}

func (p *Pane) askWhereFrom() {
	p.host.Ask(dialog.NewPicker("Open a failure from", []dialog.Item{
		{
			Label:   "The tmux buffer",
			Blocked: flow.When(os.Getenv("TMUX") == "", "this is not tmux"),
			Pick:    func() tea.Cmd { return p.openFrom(clipboard.TmuxBuffer) },
		},
		{Label: "The clipboard", Pick: func() tea.Cmd { return p.openFrom(clipboard.Paste) }},
		{Label: "A file", Pick: p.askFile},
		{
			Label:   "The log in the Run tab",
			Blocked: p.host.Blocked(action.ToFrames),
			Pick:    func() tea.Cmd { return pane.Send(pane.Request(action.ToFrames)) },
		},
	}))
}

func (p *Pane) askFile() tea.Cmd {
	field := dialog.Text("File", "", "relative to the repository's top")
	p.host.Prompt("Open a failure", "open", field, func(file string) tea.Cmd {
		path := p.host.Path(file)
		return p.openFrom(func(ctx context.Context) ([]byte, error) { return readFile(ctx, path) })
	})
	return nil
}

func readFile(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; check the path", err)
	}
	defer file.Close()
	return textfile.ReadUpTo(ctx, file, graph.MaxSignalBytes)
}
