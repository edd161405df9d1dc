package run

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/logview"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// column is a run and the view of its log.
type column struct {
	run model.RunLog
	log *logview.View
}

// openLogs gives each run a column.
func (p *Pane) openLogs(runs ...model.RunLog) tea.Cmd {
	for len(p.columns) < len(runs) {
		p.columns = append(p.columns, &column{log: logview.New(p.host)})
	}
	p.columns = p.columns[:len(runs)]
	p.lastOutput = time.Time{}
	var cmds []tea.Cmd
	for i, run := range runs {
		c := p.columns[i]
		c.run = run
		c.log.Highlight(p.query)
		hasNoResultYet := run.Record == nil && (run.Tryout == nil || run.IsRunning())
		cmds = append(cmds, c.log.Open(run.Path, hasNoResultYet))
	}
	p.resizeLogs()
	return tea.Batch(cmds...)
}

func (p *Pane) onEachLog(do func(*logview.View) tea.Cmd) tea.Cmd {
	var cmds []tea.Cmd
	for _, c := range p.columns {
		cmds = append(cmds, do(c.log))
	}
	return tea.Batch(cmds...)
}

func (p *Pane) resizeLogs() {
	size := pane.Size{Width: p.columnWidth(p.size.Width), Height: max(logHeight(p.size), 1)}
	for _, c := range p.columns {
		c.log.Resize(size)
	}
}

// doOnLog carries out an action in the log.
func (p *Pane) doOnLog(id action.ID) tea.Cmd {
	first := p.columns[0]
	switch id {
	case action.ToFrames:
		return p.traceLog(func(trace graph.Trace) tea.Cmd { return pane.Send(trace) })
	case action.Edit:
		return p.traceLog(p.editTop)
	case action.RunAgain:
		return p.runAgain()
	case action.NextFailure:
		return first.log.NextFailure()
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.search(id)
	case action.Copy:
		return p.host.Copy(first.log.Text())
	}
	for _, c := range p.columns {
		c.log.Do(id)
	}
	return nil
}

// traceLog finds the frames of the failure at the marked line, or else of the log's first.
func (p *Pane) traceLog(then func(graph.Trace) tea.Cmd) tea.Cmd {
	first := p.columns[0]
	readFailure := first.log.Failure()
	tree := p.host.Status.Tree
	if first.run.Record != nil {
		tree = first.run.Record.Tree
	}
	trace := func(ctx context.Context, d *model.Drill) (graph.Trace, error) {
		text, err := readFailure(ctx, d)
		if err != nil {
			return graph.Trace{}, err
		}
		return d.TraceOn(ctx, text, tree)
	}
	return pane.Work(p.host, "Reading the failure", trace, then)
}

func (p *Pane) editTop(trace graph.Trace) tea.Cmd {
	if trace.Top == nil || trace.Top.Origin != graph.OriginRepo {
		p.host.Say("The log names no line of this repository from here on.")
		return nil
	}
	return p.host.Edit(trace.Top.File, trace.Top.Line)
}

func (p *Pane) search(id action.ID) tea.Cmd {
	if id != action.Search && p.query != "" {
		return p.onEachLog(func(log *logview.View) tea.Cmd { return log.Next(id == action.PreviousMatch) })
	}
	p.host.Prompt("Search the log", "search", dialog.Text("Text", "", "a capital makes it exact; empty clears the search"), p.searchFor)
	return nil
}

func (p *Pane) searchFor(text string) tea.Cmd {
	p.query = text
	return p.onEachLog(func(log *logview.View) tea.Cmd {
		log.Highlight(text)
		return log.Next(false)
	})
}
