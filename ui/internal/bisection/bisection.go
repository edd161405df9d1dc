// Package bisection shows the search for the commit that brought a failure: the probes as they narrow, and then that
// commit's diff. The Run tab embeds it. The search is a job, so it shows whoever started it.
package bisection

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/diff"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/diffview"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// View follows one search.
type View struct {
	host *pane.Host
	// job is the search as it was last read. Its Bisecting is never nil.
	job     model.Job
	reading pane.Latest
	// answer is nil until the search has ended with one.
	answer *model.BisectResult
	diff   *diffview.View
}

// New returns a view of a job that is a bisection.
func New(host *pane.Host, job model.Job) *View {
	return &View{host: host, job: job, diff: diffview.New(host)}
}

// IsRunning reports whether the search was still going on when it was last read.
func (v *View) IsRunning() bool { return v.job.State == runner.JobRunning }

// HasFailed reports whether the search has ended without an answer.
func (v *View) HasFailed() bool { return !v.IsRunning() && v.answer == nil }

// state is a search, and the diff of the commit that it has named.
type state struct {
	job     model.Job
	changes []diff.File
}

// Refresh reads the search again, until it has ended.
func (v *View) Refresh() tea.Cmd {
	if !v.IsRunning() {
		return nil
	}
	id := v.job.ID
	read := func(ctx context.Context, d *model.Drill) (now state, err error) {
		if now.job, err = d.Job(id); err != nil {
			return now, err
		}
		if answer := answerOf(now.job); answer != nil && answer.Commit != "" {
			now.changes, err = d.CommitDiff(ctx, answer.Commit)
		}
		return now, err
	}
	return pane.Replace(v.host, &v.reading, read, func(now state, err error) tea.Cmd {
		if err != nil {
			v.host.Say("The search cannot be shown: " + err.Error())
		}
		now.job.Bisecting = cmp.Or(now.job.Bisecting, v.job.Bisecting) // the job's file has it only from the first run on
		v.job = now.job
		v.answer = answerOf(now.job)
		return v.diff.Show(now.changes)
	})
}

func answerOf(job model.Job) *model.BisectResult {
	if job.Result == nil {
		return nil
	}
	return job.Result.Bisect
}

// Blocked implements pane.Actor.
func (v *View) Blocked(id action.ID) string {
	file, _ := v.diff.Selected()
	switch id {
	case action.Copy:
		return flow.When(v.answer == nil, "the search has no answer yet")
	case action.Edit:
		return flow.When(file == nil || file.Status == diff.Deleted, "no file of a commit is selected")
	}
	return ""
}

// Do implements pane.Actor, for the motions.
func (v *View) Do(id action.ID) tea.Cmd {
	switch id {
	case action.Copy:
		return v.host.Copy(v.answer.Line)
	case action.Edit:
		return v.edit()
	}
	return v.diff.Do(id)
}

// edit opens the line of the commit where it is today.
func (v *View) edit() tea.Cmd {
	_, place := v.diff.Selected()
	commit := v.answer.Commit
	follow := func(ctx context.Context, d *model.Drill) (graph.Place, error) {
		return d.LineNow(ctx, graph.Place{File: place.File, Line: max(place.Line, 1)}, commit)
	}
	return pane.Work(v.host, "Finding the line", follow, func(now graph.Place) tea.Cmd { return v.host.Edit(now.File, now.Line) })
}

// Click moves the diff's cursor to a row of the pane.
func (v *View) Click(row int, size pane.Size) {
	const rule = 1
	if line := row - len(v.top(size)) - rule; line >= 0 && v.showsDiff() {
		v.diff.Click(line)
	}
}

func (v *View) showsDiff() bool { return v.answer != nil && v.answer.Commit != "" }

// Sections draws the view.
func (v *View) Sections(size pane.Size, focused bool) []draw.Section {
	top := draw.Section{Lines: v.top(size)}
	if !v.showsDiff() {
		return []draw.Section{top}
	}
	return []draw.Section{top, v.diffSection(pane.Size{Width: size.Width, Height: max(size.Height-len(top.Lines)-1, 1)}, focused)}
}
