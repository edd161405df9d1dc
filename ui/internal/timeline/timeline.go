// Package timeline is the Ledger tab: every record in order, the selected one in full, and the brief.
package timeline

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// checkedAround is how many records on each side of the cursor have their logs checked against their hashes.
const checkedAround = 100

// Pane is the Ledger tab.
type Pane struct {
	host    *pane.Host
	size    pane.Size
	filter  string
	records draw.List[*ledger.Record]
	detail  draw.Scroll
	// showBrief puts the brief in the place of the selected record's fields.
	showBrief bool
	brief     string
	// logProblems has an entry for each log that was checked, by ledger line. It is "" for a log that is as recorded.
	logProblems map[int]model.DoubtCode

	loadingBrief, checkingLogs pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.loadingBrief.Cancel()
			p.checkingLogs.Cancel()
			*p = Pane{host: p.host, size: p.size, showBrief: true}
		}
		p.listRecords()
		return p.load()
	case pane.Shown, pane.LogsGrew:
		return p.load()
	case pane.LedgerLine:
		return p.goToLine(int(msg))
	case pane.Clicked:
		if p.records.Click(msg.Row) {
			return p.showSelected()
		}
	}
	return nil
}

func (p *Pane) goToLine(line int) tea.Cmd {
	p.host.Show(action.Ledger)
	p.filter = ""
	p.listRecords()
	p.records.Select(slices.IndexFunc(p.records.Rows(), func(record *ledger.Record) bool { return record.Line() == line }))
	return p.showSelected()
}

// listRecords lists those that pass the filter. A cursor on the last record stays on the last record.
func (p *Pane) listRecords() {
	wasAtEnd := p.records.Cursor() >= p.records.Len()-1
	words := strings.Fields(strings.ToLower(p.filter))
	var rows []*ledger.Record
	for i := range p.host.Status.Records {
		record := &p.host.Status.Records[i]
		if len(words) == 0 || hasWords(record, words) {
			rows = append(rows, record)
		}
	}
	p.records.SetRows(rows)
	if wasAtEnd {
		p.records.Select(len(rows) - 1)
	}
}

func hasWords(record *ledger.Record, words []string) bool {
	gist := model.GistOf(record)
	parts := append([]string{string(record.Kind), gist.Title, gist.Result, gist.Text, record.By}, record.Files...)
	text := strings.ToLower(strings.Join(parts, " "))
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.Ledger || !p.host.Status.Started {
		return nil
	}
	return tea.Batch(p.checkLogs(), p.loadBrief())
}

func (p *Pane) loadBrief() tea.Cmd {
	read := func(ctx context.Context, d *model.Drill) (model.BriefResult, error) { return d.Brief(ctx) }
	return pane.Replace(p.host, &p.loadingBrief, read, func(brief model.BriefResult, err error) tea.Cmd {
		p.brief = brief.Text
		if err != nil {
			p.brief = pane.Sentence(err.Error())
		}
		return nil
	})
}

func (p *Pane) checkLogs() tea.Cmd {
	task := p.host.Status.Task
	from := max(p.records.Cursor()-checkedAround, 0)
	to := min(p.records.Cursor()+checkedAround, p.records.Len())
	near := p.records.Rows()[from:to]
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
	record, ok := p.records.Selected()
	if !ok || record.SHA256 == "" {
		return nil
	}
	if _, checked := p.logProblems[record.Line()]; checked {
		return nil
	}
	return p.checkLogs()
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	record, _ := p.records.Selected()
	switch id {
	case action.OpenLog:
		return pane.Send(pane.Log{Record: record})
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
		return p.host.Copy(record.Raw())
	case action.DetailUp, action.DetailDown:
		p.detail.Move(id.DetailStep())
	default:
		if step := id.Step(p.listHeight(p.size)); step != 0 {
			p.records.Move(step)
			return p.showSelected()
		}
	}
	return nil
}

func (p *Pane) askFilter() {
	field := dialog.Text("Words", p.filter, "such as red, review or a file's name; empty shows all")
	p.host.Prompt("Filter the ledger", "filter", field, func(text string) tea.Cmd {
		p.filter = text
		p.listRecords()
		return p.showSelected()
	})
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	record, ok := p.records.Selected()
	switch id {
	case action.OpenLog:
		return flow.When(!ok || record.Log == "", "this record has no log")
	case action.Copy, action.Brief:
		return flow.When(!ok, "there is no record")
	case action.NextMatch, action.PreviousMatch:
		return "here " + p.host.Key(action.Search) + " filters, and every row matches"
	case action.Edit:
		return "the ledger is append-only; add a note with " + p.host.Key(action.AddNote)
	}
	return ""
}
