package timeline

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
)

// row is an event, or one record of an event that is unfolded.
type row struct {
	model.Gist
	// record is the one whose fields and log the row shows. For an event that is its last.
	record *ledger.Record
	// event is the row's own, or the one that it is part of.
	event  model.Event
	isPart bool
}

// canFold reports whether the row stands for several records.
func (r row) canFold() bool { return !r.isPart && len(r.event.Records) > 1 }

// records are those that the row stands for.
func (r row) records() []ledger.Record {
	if r.isPart {
		return []ledger.Record{*r.record}
	}
	return r.event.Records
}

// firstLine names an event, also while it grows.
func firstLine(event model.Event) int { return event.Records[0].Line() }

// listRows lists the events that pass the filter. The cursor stays on its row, and from the last row it follows new ones.
func (p *Pane) listRows() {
	was, _ := p.rows.Selected()
	wasAtEnd := p.rows.Cursor() >= p.rows.Len()-1
	p.rows.SetRows(p.filteredRows())
	if wasAtEnd {
		p.rows.Select(p.rows.Len() - 1)
	} else {
		p.selectRow(func(r row) bool { return r.record.Line() == was.record.Line() && r.isPart == was.isPart })
	}
}

func (p *Pane) filteredRows() []row {
	query := dialog.NewQuery(p.filter)
	events := p.host.Status.Events()
	if !p.listsAll && len(query) == 0 {
		events = slices.Values(p.host.Status.LatestEvents())
	}
	var rows []row
	for event := range events {
		whole := row{Gist: event.Gist, record: event.Last(), event: event}
		var parts []row
		if whole.canFold() && (p.unfolded[firstLine(event)] || len(query) > 0) {
			parts = slices.DeleteFunc(partsOf(event), func(part row) bool { return !part.matches(query) })
		}
		if len(parts) > 0 || whole.matches(query) {
			rows = append(rows, whole)
		}
		if p.unfolded[firstLine(event)] {
			rows = append(rows, parts...)
		}
	}
	return rows
}

func partsOf(event model.Event) []row {
	parts := make([]row, len(event.Records))
	for i := range event.Records {
		record := &event.Records[i]
		parts[i] = row{Gist: model.GistOf(record), record: record, event: event, isPart: true}
	}
	return parts
}

func (r row) matches(query dialog.Query) bool {
	return len(query) == 0 || query.Matches(string(r.record.Kind), r.Title, r.Result, r.Text, r.record.By, strings.Join(r.record.Files, " "))
}

// selectRow moves the cursor to the first row that is wanted, if there is one.
func (p *Pane) selectRow(wanted func(row) bool) {
	if index := slices.IndexFunc(p.rows.Rows(), wanted); index >= 0 {
		p.rows.Select(index)
	}
}

// setUnfolded shows or hides the records of an event, and leaves the cursor on the event.
func (p *Pane) setUnfolded(event model.Event, unfolded bool) {
	p.unfolded[firstLine(event)] = unfolded
	p.rows.SetRows(p.filteredRows())
	p.selectRow(func(r row) bool { return firstLine(r.event) == firstLine(event) })
}

// selectLine moves the cursor to one record, and unfolds its event if it must.
func (p *Pane) selectLine(line int) {
	for _, r := range p.rows.Rows() {
		if r.canFold() && firstLine(r.event) <= line && line <= r.record.Line() {
			p.setUnfolded(r.event, true)
			break
		}
	}
	p.selectRow(func(r row) bool { return !r.canFold() && r.record.Line() == line })
}
