// Package review is the tab where a person reads the change, marks blockers and records a verdict.
package review

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// sidewaysStep is how many columns Left and Right scroll.
const sidewaysStep = 16

// Pane is the Review tab.
type Pane struct {
	host *pane.Host
	size pane.Size

	sheet   model.ReviewSheet
	problem error
	loaded  bool
	// sinceFailed narrows the diff to what changed after the last failed review.
	sinceFailed bool
	diff        draw.List[row]
	column      int
	finder      pane.Finder

	// blockers are the user's marks on this task. They are not recorded yet.
	blockers []model.Mark
	// taskDir is the folder of this task, and "" until there is one.
	taskDir string
	// otherBlockers has the marks on other tasks, by folder.
	otherBlockers map[string][]model.Mark

	// notesToggled hides the notes in a tall window, and shows them in a short one.
	notesToggled bool
	notes        draw.Scroll

	loading, highlighting pane.Latest
}

// New returns the tab.
func New(host *pane.Host) *Pane { return &Pane{host: host, otherBlockers: map[string][]model.Mark{}} }

// Unrecorded counts the blockers that quitting would lose.
func (p *Pane) Unrecorded() int {
	count := len(p.blockers)
	for _, marks := range p.otherBlockers {
		count += len(marks)
	}
	return count
}

// switchTask forgets the diff. The blockers are kept for when the user returns to their task.
func (p *Pane) switchTask(dir string) {
	p.loading.Cancel()
	p.highlighting.Cancel()
	blockers := p.otherBlockers[dir]
	delete(p.otherBlockers, dir)
	switch p.taskDir {
	case "", dir:
		// Marks made before there was a task belong to the one that is started for their verdict.
		blockers = append(p.blockers, blockers...)
	default:
		p.otherBlockers[p.taskDir] = p.blockers
	}
	*p = Pane{host: p.host, size: p.size, notesToggled: p.notesToggled, otherBlockers: p.otherBlockers, blockers: blockers}
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.switchTask(p.host.Status.Info.Dir)
		}
		if p.host.Status.Started {
			p.taskDir = p.host.Status.Info.Dir
		}
		return p.load()
	case pane.Shown:
		return p.load()
	case pane.Clicked:
		p.diff.Click(msg.Row - headingLines)
	}
	return nil
}

func (p *Pane) load() tea.Cmd {
	if p.host.Tab != action.Review {
		return nil
	}
	request := model.ReviewSheetRequest{SinceFailed: p.sinceFailed}
	read := func(ctx context.Context, d *model.Drill) (model.ReviewSheet, error) {
		return d.ReviewSheet(ctx, request)
	}
	return pane.Replace(p.host, &p.loading, read, p.show)
}

// show lays the diff out at once, and highlights it in the background.
func (p *Pane) show(sheet model.ReviewSheet, err error) tea.Cmd {
	sameDiff := p.loaded && sheet.From == p.sheet.From && sheet.Tree == p.sheet.Tree
	p.sheet = sheet
	p.problem = err
	p.loaded = true
	if sameDiff {
		return nil
	}
	p.diff.SetRows(rowsOf(sheet.Files, plainCode))
	highlight := func(ctx context.Context, _ *model.Drill) ([]row, error) {
		return rowsOf(sheet.Files, highlightedCode(ctx)), nil
	}
	return pane.Replace(p.host, &p.highlighting, highlight, func(rows []row, _ error) tea.Cmd {
		p.diff.SetRows(rows)
		return nil
	})
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Verdict:
		seen := p.sheet // starting a task clears p.sheet
		return flow.WithTask(p.host, func() tea.Cmd { return p.askVerdict(seen) })
	case action.StartReviewer:
		return flow.StartReviewer(p.host)
	case action.MarkBlocker, action.Edit, action.Copy:
		return p.doOnRow(id)
	case action.Checklist:
		p.notesToggled = !p.notesToggled
	case action.SinceReview:
		p.sinceFailed = !p.sinceFailed
		p.diff.SelectAtTop(0)
		return p.load()
	case action.NextFile:
		p.goToFile(1)
	case action.PreviousFile:
		p.goToFile(-1)
	case action.Left:
		p.column = max(p.column-sidewaysStep, 0)
	case action.Right:
		p.scrollRight()
	case action.DetailUp, action.DetailDown:
		p.notes.Move(id.DetailStep())
	case action.Search, action.NextMatch, action.PreviousMatch:
		return p.finder.Do(p.host, id, p.searchable)
	default:
		p.diff.Move(id.Step(p.diffHeight(p.size)))
	}
	return nil
}

func (p *Pane) doOnRow(id action.ID) tea.Cmd {
	selected, ok := p.diff.Selected()
	switch {
	case !ok:
		return nil
	case id == action.Edit:
		return p.host.Edit(selected.file.Path, selected.number)
	case id == action.Copy:
		return p.host.Copy(selected.place())
	}
	p.askBlocker(selected)
	return nil
}

func (p *Pane) scrollRight() {
	next := p.column + sidewaysStep
	if slices.ContainsFunc(p.diff.Rows(), func(r row) bool { return draw.Width(r.code.Text()) > next }) {
		p.column = next
	}
}

func (p *Pane) goToFile(direction int) {
	rows := p.diff.Rows()
	for i := p.diff.Cursor() + direction; i >= 0 && i < len(rows); i += direction {
		if rows[i].kind == fileRow {
			p.diff.SelectAtTop(i)
			return
		}
	}
	p.host.Say("There are no more files that way.")
}

func (p *Pane) searchable() pane.Searchable {
	rows := p.diff.Rows()
	return pane.Searchable{
		Count:   len(rows),
		Current: p.diff.Cursor(),
		Text: func(i int) string {
			if rows[i].kind == fileRow {
				return rows[i].file.Path
			}
			return rows[i].line.Text
		},
		GoTo: func(i int) tea.Cmd {
			p.diff.Select(i)
			return nil
		},
	}
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	selected, hasRows := p.diff.Selected()
	uncommitted := flow.When(len(p.host.Status.Uncommitted) > 0, "a review is of a commit; commit the change with "+p.host.Key(action.Commit))
	unread := flow.When(!p.loaded || p.problem != nil, "read the change first, in the Review tab")
	noDiff := cmp.Or(unread, flow.When(!hasRows, "there is no change to look at"))
	switch id {
	case action.Verdict:
		return cmp.Or(uncommitted, unread)
	case action.StartReviewer:
		noReviewer := flow.When(p.host.Drill.Config().ReviewCommand == "", "no reviewer is configured; set review.command")
		return cmp.Or(noReviewer, uncommitted, flow.WhileRunning(p.host))
	case action.SinceReview:
		return flow.When(p.sheet.FailedAt == "" && !p.sinceFailed, "nothing has changed since a failed review")
	case action.Edit:
		return cmp.Or(noDiff, flow.When(hasRows && selected.file.Status == diff.Deleted, "this file was deleted"))
	case action.MarkBlocker, action.Copy:
		return noDiff
	}
	return ""
}
