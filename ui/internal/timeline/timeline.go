// Package timeline is the Ledger tab: every record in order with the repeats folded, the selected one in full, and the brief.
package timeline

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// checkedAround is how many rows on each side of the cursor have their logs checked against their hashes.
const checkedAround = 100

// Pane is the Ledger tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	filter string
	rows   draw.List[row]
	// listsAll is set once the user has reached the top. Until then a very long ledger has only its end listed.
	listsAll bool
	// unfolded has the events whose records are listed, by their first line.
	unfolded map[int]bool
	detail   draw.Scroll
	// showBrief puts the brief in the place of the selected record's fields.
	showBrief bool
	brief     string
	// logProblems has an entry for each log that was checked, by ledger line. It is "" for a log that is as recorded.
	logProblems map[int]model.DoubtCode

	loadingBrief, checkingLogs pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, unfolded: map[int]bool{}} }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.loadingBrief.Cancel()
			p.checkingLogs.Cancel()
			*p = Pane{host: p.host, size: p.size, showBrief: true, unfolded: map[int]bool{}}
		}
		p.listRows()
		return p.load()
	case pane.Shown, pane.LogsGrew:
		return p.load()
	case pane.LedgerLine:
		return p.goToLine(int(msg))
	case pane.Clicked:
		if p.rows.Click(msg.Row) {
			return p.showSelected()
		}
	}
	return nil
}

func (p *Pane) goToLine(line int) tea.Cmd {
	p.host.Show(action.Ledger)
	p.filter = ""
	p.listsAll = true
	p.listRows()
	p.selectLine(line)
	return p.showSelected()
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.Ledger || !p.host.Status.Started {
		return nil
	}
	return tea.Batch(p.checkLogs(), p.loadBrief())
}

func (p *Pane) loadBrief() tea.Cmd {
	read := func(ctx context.Context, d *model.Drill) (model.BriefResult, error) { return d.BriefBesideLadder(ctx) }
	return pane.Replace(p.host, &p.loadingBrief, read, func(brief model.BriefResult, err error) tea.Cmd {
		p.brief = brief.Text
		if err != nil {
			p.brief = p.host.Explain(err)
		}
		return nil
	})
}

func (p *Pane) checkLogs() tea.Cmd {
	task := p.host.Status.Task
	from := max(p.rows.Cursor()-checkedAround, 0)
	to := min(p.rows.Cursor()+checkedAround, p.rows.Len())
	var near []*ledger.Record
	for _, r := range p.rows.Rows()[from:to] {
		records := r.records()
		for i := range records {
			near = append(near, &records[i])
		}
	}
	check := func(ctx context.Context, d *model.Drill) (map[int]model.DoubtCode, error) {
		problems := map[int]model.DoubtCode{}
		for _, record := range near {
			if record.SHA256 != "" && ctx.Err() == nil {
				problems[record.Line()] = d.CheckLog(task, record)
			}
		}
		return problems, nil
	}
	return pane.Replace(p.host, &p.checkingLogs, check, func(problems map[int]model.DoubtCode, _ error) tea.Cmd {
		p.logProblems = problems
		return nil
	})
}

// showSelected shows the fields of the record that the cursor has moved to.
func (p *Pane) showSelected() tea.Cmd {
	p.showBrief = false
	p.detail = draw.Scroll{}
	selected, ok := p.rows.Selected()
	isUnchecked := func(record ledger.Record) bool {
		_, checked := p.logProblems[record.Line()]
		return record.SHA256 != "" && !checked
	}
	if !ok || !slices.ContainsFunc(selected.records(), isUnchecked) {
		return nil
	}
	return p.checkLogs()
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	selected, ok := p.rows.Selected()
	switch id {
	case action.OpenLog:
		if selected.record.Log == "" {
			return p.Do(action.FoldRepeats)
		}
		return pane.Send(pane.Log{Record: selected.record})
	case action.FoldRepeats:
		p.setUnfolded(selected.event, !p.unfolded[firstLine(selected.event)])
	case action.Left, action.Right:
		if ok {
			p.setUnfolded(selected.event, id == action.Right)
		}
	case action.Brief:
		p.showBrief = !p.showBrief
		p.detail = draw.Scroll{}
	case action.AddNote:
		return flow.WithTask(p.host, p.askNote)
	case action.Todo:
		return flow.WithTask(p.host, p.chooseTodo)
	case action.Search:
		p.askFilter()
	case action.Copy:
		if p.showBrief {
			return p.host.Copy(p.brief)
		}
		return p.host.Copy(selected.record.Raw())
	case action.DetailUp, action.DetailDown:
		p.detail.Move(id.DetailStep())
	default:
		if step := id.Step(p.listHeight(p.size)); step != 0 {
			if p.rows.Cursor()+step <= 0 && !p.listsAll {
				p.listsAll = true
				p.listRows()
			}
			p.rows.Move(step)
			return p.showSelected()
		}
	}
	return nil
}

func (p *Pane) askFilter() {
	field := dialog.Text("Words", p.filter, "such as red, review or a file's name; empty shows all")
	p.host.Prompt("Filter the ledger", "filter", field, func(text string) tea.Cmd {
		p.filter = text
		p.listRows()
		return p.showSelected()
	})
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	selected, ok := p.rows.Selected()
	switch id {
	case action.OpenLog:
		return flow.When(!ok || selected.record.Log == "" && !selected.canFold(), "this record has no log")
	case action.FoldRepeats:
		return flow.When(len(selected.event.Records) < 2, "this row is a single record")
	case action.Copy, action.Brief:
		return flow.When(!ok, "there is no record")
	case action.NextMatch, action.PreviousMatch:
		return "here " + p.host.Key(action.Search) + " filters, and every row matches"
	case action.Edit:
		return "the ledger is append-only; add a note with " + p.host.Key(action.AddNote)
	}
	return ""
}
