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

// checkedAround is how many records on each side of the cursor have their logs hashed.
const checkedAround = 100

// Pane is the Ledger tab.
type Pane struct {
	host   *pane.Host
	size   pane.Size
	filter string
	rows   []*ledger.Record
	list   draw.List
	detail draw.Scroll
	// onBrief is set while the brief stands in the place of the selected record.
	onBrief bool
	brief   string
	// logs has what is wrong with each checked log, or "", by ledger line.
	logs map[int]model.DoubtCode

	briefing, checking pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host} }

func (p *Pane) selected() *ledger.Record {
	if len(p.rows) == 0 {
		return nil
	}
	return p.rows[p.list.Cursor]
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.briefing.Cancel()
			p.checking.Cancel()
			*p = Pane{host: p.host, size: p.size, onBrief: true}
		}
		p.arrange()
		return p.load()
	case pane.Shown, pane.LogsGrew:
		return p.load()
	case pane.LedgerLine:
		p.host.Show(action.Ledger)
		p.filter = ""
		p.arrange()
		p.list.Cursor = max(slices.IndexFunc(p.rows, func(record *ledger.Record) bool { return record.Line() == int(msg) }), 0)
		return p.moved()
	case pane.Clicked:
		if msg.Row < p.listHeight(p.size) && p.list.Pick(msg.Row, len(p.rows)) {
			return p.moved()
		}
	}
	return nil
}

// arrange lists the records that pass the filter. A cursor on the last one stays on the last one.
func (p *Pane) arrange() {
	atEnd := p.list.Cursor >= len(p.rows)-1
	records, words := p.host.Status.Records, strings.Fields(strings.ToLower(p.filter))
	p.rows = p.rows[:0]
	for i := range records {
		if len(words) == 0 || matches(&records[i], words) {
			p.rows = append(p.rows, &records[i])
		}
	}
	if p.list.Move(0, len(p.rows)); atEnd {
		p.list.Move(action.Far, len(p.rows))
	}
}

func matches(record *ledger.Record, words []string) bool {
	gist := model.GistOf(record)
	text := strings.ToLower(strings.Join(append([]string{string(record.Kind), gist.Title, gist.Result, gist.Text, record.By}, record.Files...), " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.Ledger || !p.host.Status.Started {
		return nil
	}
	derive := func(ctx context.Context, d *model.Drill) (model.BriefResult, error) { return d.Brief(ctx) }
	return tea.Batch(p.checkLogs(), pane.Replace(p.host, &p.briefing, derive, func(brief model.BriefResult, err error) tea.Cmd {
		if p.brief = brief.Text; err != nil {
			p.brief = pane.Sentence(err.Error())
		}
		return nil
	}))
}

func (p *Pane) checkLogs() tea.Cmd {
	task, near := p.host.Status.Task, slices.Clone(p.rows[max(p.list.Cursor-checkedAround, 0):min(p.list.Cursor+checkedAround, len(p.rows))])
	check := func(ctx context.Context, d *model.Drill) (map[int]model.DoubtCode, error) {
		logs := map[int]model.DoubtCode{}
		for _, record := range near {
			if record.SHA256 != "" && ctx.Err() == nil {
				logs[record.Line()] = d.CheckLog(task, record)
			}
		}
		return logs, nil
	}
	return pane.Replace(p.host, &p.checking, check, func(logs map[int]model.DoubtCode, _ error) tea.Cmd {
		p.logs = logs
		return nil
	})
}

func (p *Pane) moved() tea.Cmd {
	p.onBrief, p.detail = false, draw.Scroll{}
	if record := p.selected(); record != nil && record.SHA256 != "" {
		if _, checked := p.logs[record.Line()]; !checked {
			return p.checkLogs()
		}
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.OpenLog:
		return pane.Send(pane.Log{Record: p.selected()})
	case action.Brief:
		p.onBrief, p.detail = !p.onBrief, draw.Scroll{}
	case action.AddNote:
		return flow.WithTask(p.host, p.askNote)
	case action.Todo:
		return flow.WithTask(p.host, p.chooseTodo)
	case action.Search:
		p.host.Prompt("Filter the ledger", "filter", dialog.Text("Words", p.filter, "such as red, review or a file's name; empty shows all"), func(text string) tea.Cmd {
			p.filter = text
			p.arrange()
			return p.moved()
		})
	case action.Copy:
		if p.onBrief {
			return p.host.Copy(p.brief)
		}
		return p.host.Copy(p.selected().Raw())
	case action.DetailUp, action.DetailDown:
		p.detail.Move(id.DetailStep())
	default:
		if step := id.Step(p.listHeight(p.size)); step != 0 {
			p.list.Move(step, len(p.rows))
			return p.moved()
		}
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	switch record := p.selected(); id {
	case action.OpenLog:
		return flow.When(record == nil || record.Log == "", "this record cites no log")
	case action.Copy, action.Brief:
		return flow.When(record == nil, "there is no record")
	case action.NextMatch, action.PreviousMatch:
		return "here " + p.host.Key(action.Search) + " filters, and every row matches"
	case action.Edit:
		return "the ledger is append-only; add a note with " + p.host.Key(action.AddNote)
	}
	return ""
}
