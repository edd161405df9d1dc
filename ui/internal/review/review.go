// Package review is the tab where a person reads the change, marks blockers and records a verdict.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const sideways = 16

// Pane is the Review tab.
type Pane struct {
	host    *pane.Host
	size    pane.Size
	sheet   model.ReviewSheet
	problem error
	loaded  bool
	since   bool
	rows    []row
	list    draw.List
	column  int
	finder  pane.Finder
	// blockers are the user's own, not recorded yet.
	blockers []model.Mark
	// task is the folder of the task that they are about, and parked has those of the others.
	task   string
	parked map[string][]model.Mark
	// toggled turns the checklist the other way from what the window's height suggests.
	toggled bool
	notes   draw.Scroll

	loading, painting pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, parked: map[string][]model.Mark{}} }

// Unrecorded counts the blockers that quitting would lose.
func (p *Pane) Unrecorded() int {
	count := len(p.blockers)
	for _, marks := range p.parked {
		count += len(marks)
	}
	return count
}

// turnTo starts afresh on another task. Blockers wait for the return to theirs.
func (p *Pane) turnTo(task string) {
	p.loading.Cancel()
	p.painting.Cancel()
	// Marks made before there was a task go to the one that is started for their verdict.
	if p.task != "" {
		p.parked[p.task], p.blockers = p.blockers, nil
	}
	*p = Pane{host: p.host, size: p.size, toggled: p.toggled, parked: p.parked, blockers: append(p.blockers, p.parked[task]...)}
	delete(p.parked, task)
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.turnTo(p.host.Status.Info.Dir)
		}
		if p.host.Status.Started {
			p.task = p.host.Status.Info.Dir
		}
		return p.load()
	case pane.Shown:
		return p.load()
	case pane.Clicked:
		if row := msg.Row - len(p.heading(p.size.Width)); row < p.diffHeight(p.size) {
			p.list.Pick(row, len(p.rows))
		}
	}
	return nil
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.Review {
		return nil
	}
	request := model.ReviewSheetRequest{SinceFailed: p.since}
	read := func(ctx context.Context, d *model.Drill) (model.ReviewSheet, error) {
		return d.ReviewSheet(ctx, request)
	}
	return pane.Replace(p.host, &p.loading, read, func(sheet model.ReviewSheet, err error) tea.Cmd {
		sameDiff := p.loaded && sheet.From == p.sheet.From && sheet.Tree == p.sheet.Tree
		if p.sheet, p.problem, p.loaded = sheet, err, true; sameDiff {
			return nil
		}
		p.rows = rowsOf(p.host.Context, sheet.Files, false)
		p.list.Move(0, len(p.rows))
		paint := func(ctx context.Context, _ *model.Drill) ([]row, error) { return rowsOf(ctx, sheet.Files, true), nil }
		return pane.Replace(p.host, &p.painting, paint, func(rows []row, _ error) tea.Cmd {
			p.rows = rows
			return nil
		})
	})
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Verdict:
		seen := p.sheet // starting a task clears it
		return flow.WithTask(p.host, func() tea.Cmd { return p.askVerdict(seen) })
	case action.StartReviewer:
		return flow.StartReviewer(p.host)
	case action.MarkBlocker:
		p.askBlocker(p.rows[p.list.Cursor])
	case action.Checklist:
		p.toggled = !p.toggled
	case action.SinceReview:
		p.since, p.list = !p.since, draw.List{}
		return p.load()
	case action.NextFile, action.PreviousFile:
		p.toFile(map[action.ID]int{action.NextFile: 1, action.PreviousFile: -1}[id])
	case action.Edit:
		return p.host.Edit(p.rows[p.list.Cursor].file.Path, p.rows[p.list.Cursor].number)
	case action.Copy:
		return p.host.Copy(fmt.Sprintf("%s:%d", p.rows[p.list.Cursor].file.Path, p.rows[p.list.Cursor].number))
	case action.Left:
		p.column = max(p.column-sideways, 0)
	case action.Right:
		if slices.ContainsFunc(p.rows, func(r row) bool { return draw.Width(r.code.Text()) > p.column+sideways }) {
			p.column += sideways
		}
	case action.DetailUp, action.DetailDown:
		p.notes.Move(id.DetailStep())
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	default:
		p.list.Move(id.Step(p.diffHeight(p.size)), len(p.rows))
	}
	return nil
}

func (p *Pane) searchable() pane.Rows {
	return pane.Rows{
		Count: len(p.rows), Current: p.list.Cursor,
		Text: func(i int) string {
			if p.rows[i].kind == fileRow {
				return p.rows[i].file.Path
			}
			return p.rows[i].line.Text
		},
		GoTo: func(i int) tea.Cmd {
			p.list.Cursor = i
			return nil
		},
	}
}

func (p *Pane) toFile(step int) {
	for i := p.list.Cursor + step; i >= 0 && i < len(p.rows); i += step {
		if p.rows[i].kind == fileRow {
			p.list.Lead(i)
			return
		}
	}
	p.host.Say("There are no more files that way.")
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	uncommitted := flow.When(len(p.host.Status.Uncommitted) > 0, "a review is of a commit; commit the change with "+p.host.Key(action.Commit))
	unread := flow.When(!p.loaded || p.problem != nil, "read the change first, in the Review tab")
	noDiff := cmp.Or(unread, flow.When(len(p.rows) == 0, "there is no change to look at"))
	switch id {
	case action.Verdict:
		return cmp.Or(uncommitted, unread)
	case action.StartReviewer:
		return cmp.Or(flow.When(p.host.Drill.Config().ReviewCommand == "", "no reviewer is configured; set review.command"), uncommitted, flow.WhileRunning(p.host))
	case action.SinceReview:
		return flow.When(p.sheet.FailedAt == "" && !p.since, "nothing has changed since a failed review")
	case action.Edit:
		return cmp.Or(noDiff, flow.When(noDiff == "" && p.rows[p.list.Cursor].file.Status == diff.Deleted, "this file was deleted"))
	case action.MarkBlocker, action.Copy:
		return noDiff
	}
	return ""
}

func markAt(marks []model.Mark, at row) int {
	return slices.IndexFunc(marks, func(mark model.Mark) bool { return mark.File == at.file.Path && mark.Line == at.number })
}
