// Package review is the tab where a person reads the change, marks blockers, ticks the checklist and records a verdict.
package review

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/diffview"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// Pane is the Review tab.
type Pane struct {
	host *pane.Host
	size pane.Size

	sheet   model.ReviewSheet
	problem error
	loaded  bool
	loading pane.Latest
	// sinceFailed narrows the diff to what changed after the last failed review.
	sinceFailed bool
	diff        *diffview.View
	// wantedFile is where the cursor goes once the diff has been read.
	wantedFile string

	checklist draw.List[checkLine]
	// inChecklist says that the keys go to the checklist, and not to the diff.
	inChecklist bool

	// drafts has each task's draft, by the task's folder. That is "" until there is a task.
	drafts  map[string]*draft
	taskDir string
}

// New returns the tab.
func New(host *pane.Host) *Pane {
	return &Pane{host: host, diff: diffview.New(host), drafts: map[string]*draft{"": {}}}
}

func (p *Pane) draft() *draft { return p.drafts[p.taskDir] }

// Unrecorded counts the marks that quitting would lose.
func (p *Pane) Unrecorded() int {
	count := 0
	for _, each := range p.drafts {
		count += len(each.blockers) + len(each.resolved)
	}
	return count
}

// Update implements pane.Pane.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pane.Resized:
		p.size = pane.Size(msg)
	case pane.Refreshed:
		if msg.OtherTask {
			p.loading.Cancel()
			*p = Pane{host: p.host, size: p.size, diff: diffview.New(p.host), drafts: p.drafts, taskDir: p.taskDir}
		}
		p.takeDraft()
		return p.load()
	case pane.Shown:
		return p.load()
	case pane.FileDiff:
		p.host.Show(action.Review)
		p.inChecklist = false
		p.sinceFailed = false
		p.wantedFile = string(msg)
		return p.load()
	case pane.FileSelected:
		p.diff.GoTo(diffview.Place{File: string(msg)})
	case pane.Clicked:
		p.click(msg.Row - headingLines)
	}
	return nil
}

// takeDraft finds the draft of the task in view. Marks made before there was a task belong to the one that is started.
func (p *Pane) takeDraft() {
	p.taskDir = ""
	if p.host.Status.Started {
		p.taskDir = p.host.Status.Info.Dir
	}
	if p.draft() == nil {
		p.drafts[p.taskDir] = p.drafts[""]
		p.drafts[""] = &draft{}
	}
}

func (p *Pane) click(row int) {
	const rule = 1
	height := p.diffHeight(p.size)
	p.inChecklist = p.checklist.Click(row-height-rule) && p.checklistHeight(p.size) > 0
	p.diff.Click(row)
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

func (p *Pane) show(sheet model.ReviewSheet, err error) tea.Cmd {
	sameDiff := p.loaded && p.problem == nil && sheet.From == p.sheet.From && sheet.Tree == p.sheet.Tree
	p.sheet = sheet
	p.problem = err
	p.loaded = true
	p.diff.SetWidth(p.size.Width)
	var highlight tea.Cmd
	if !sameDiff {
		highlight = p.diff.Show(sheet.Files)
	}
	if err == nil {
		p.draft().forgetClosed(sheet.Blockers)
	}
	p.annotate()
	if p.wantedFile != "" {
		p.diff.GoTo(diffview.Place{File: p.wantedFile})
		p.wantedFile = ""
	}
	return highlight
}

// Do implements pane.Pane.
func (p *Pane) Do(id action.ID) tea.Cmd {
	_, place := p.diff.Selected()
	place.Line = max(place.Line, 1)
	switch id {
	case action.Verdict:
		seen := p.sheet // starting a task clears p.sheet
		return flow.WithTask(p.host, func() tea.Cmd { return p.askVerdict(seen) })
	case action.StartReviewer:
		return flow.StartReviewer(p.host)
	case action.MarkBlocker:
		p.askBlocker(place)
	case action.Edit:
		return p.host.Edit(place.File, place.Line)
	case action.Copy:
		return p.host.Copy(place.String())
	case action.Tick:
		return p.tick()
	case action.Checklist:
		p.switchPart()
	case action.DiffColumns:
		p.diff.SwitchColumns()
	case action.SinceReview:
		p.sinceFailed = !p.sinceFailed
		p.diff.Do(action.Top)
		return p.load()
	default:
		return p.move(id)
	}
	return nil
}

// move gives a motion to the part that has the keys. The keys that scroll a detail always go to the checklist.
func (p *Pane) move(id action.ID) tea.Cmd {
	step := id.Step(p.checklistHeight(p.size))
	switch {
	case id.DetailStep() != 0:
		p.checklist.Move(id.DetailStep())
	case p.inChecklist && step != 0:
		p.checklist.Move(step)
		p.showSelectedBlocker()
	default:
		p.inChecklist = false
		return p.diff.Do(id)
	}
	return nil
}

// Blocked implements pane.Pane.
func (p *Pane) Blocked(id action.ID) string {
	file, _ := p.diff.Selected()
	uncommitted := flow.When(len(p.host.Status.Uncommitted) > 0, "a review is of a commit; commit the change with "+p.host.Key(action.Commit))
	unread := flow.When(!p.loaded || p.problem != nil, "read the change first, in the Review tab")
	noDiff := cmp.Or(unread, flow.When(file == nil, "there is no change to look at"))
	switch id {
	case action.Verdict:
		return cmp.Or(uncommitted, unread)
	case action.StartReviewer:
		noReviewer := flow.When(p.host.Drill.Config().ReviewCommand == "", "no reviewer is configured; set review.command")
		return cmp.Or(noReviewer, uncommitted, flow.WhileRunning(p.host))
	case action.SinceReview:
		return flow.When(p.sheet.FailedAt == "" && !p.sinceFailed, "nothing has changed since a failed review")
	case action.Edit:
		return cmp.Or(noDiff, flow.When(file != nil && file.Status == diff.Deleted, "this file was deleted"))
	case action.Tick:
		nothing := "there is nothing to tick here; " + p.host.Key(action.Checklist) + " goes to the checklist and back"
		return cmp.Or(unread, flow.When(p.selectedCheck() == check{}, nothing), flow.WithoutTask(p.host))
	case action.MarkBlocker, action.Copy, action.Checklist, action.DiffColumns:
		return noDiff
	case action.Left, action.Right:
		return "long lines are wrapped, so there is nothing to scroll to"
	}
	return ""
}
