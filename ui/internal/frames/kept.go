package frames

import (
	"bytes"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// keptFailure follows the failure that is kept with the task, which the user or a partner may record at any time.
type keptFailure struct {
	// task is the folder of the task that was last looked at, and line is the ledger line of its localize.
	task string
	line int
	// isShown says that the frames in view are the task's. Otherwise they are the user's own paste.
	isShown bool
	reading pane.Latest
}

// followTask reads the task's failure if it may be another one than before.
func (p *Pane) followTask() tea.Cmd {
	status := p.host.Status
	line := 0
	if record := status.Gate(model.GateLocalize).Record; record != nil {
		line = record.Line()
	}
	if status.Info.Dir == p.kept.task && line == p.kept.line {
		return nil
	}
	switched := p.kept.task != "" && status.Info.Dir != p.kept.task
	p.kept.task = status.Info.Dir
	p.kept.line = line
	failure := pane.Replace(p.host, &p.kept.reading, readKept, func(trace graph.Trace, err error) tea.Cmd {
		if err != nil {
			p.host.Say(pane.Sentence(err.Error()))
		}
		return p.showKept(trace, switched)
	})
	return tea.Batch(failure, p.recallSearch())
}

func readKept(ctx context.Context, d *model.Drill) (graph.Trace, error) {
	signal, err := d.Failure(ctx)
	if err != nil || signal == nil {
		return graph.Trace{}, err
	}
	return d.Trace(ctx, signal)
}

// showKept leaves the focus where it is. The user's own paste stays, unless they switched to a task that has a failure.
func (p *Pane) showKept(trace graph.Trace, switched bool) tea.Cmd {
	isOwnPaste := len(p.trace.Frames) > 0 && !p.kept.isShown
	switch {
	case trace.Signal != nil && bytes.Equal(trace.Signal, p.trace.Signal):
		p.kept.isShown = true
		return nil
	case len(trace.Frames)+len(p.trace.Frames) == 0, isOwnPaste && (!switched || len(trace.Frames) == 0):
		return nil
	}
	p.kept.isShown = true
	p.replace(trace)
	p.tree.SelectFirst(func(r row) bool {
		return r.Value.kind == frameItem && placeOf(r.Value.frame).String() == p.host.Status.Suspect()
	})
	return p.showSource()
}
