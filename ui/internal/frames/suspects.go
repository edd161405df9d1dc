package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/codeview"
	"github.com/drill-tui/drill-tui/ui/internal/draw"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	listedSuspects = 10
	// lookEvery is how often a search in progress is asked for its ranking.
	lookEvery = 150 * time.Millisecond
)

// search is the task's latest search for suspects, whoever started it.
type search struct {
	// job is the zero value if there has been none.
	job       model.Job
	following pane.Latest
	recalling pane.Latest
}

func (s *search) isRunning() bool { return s.job.State == runner.JobRunning }

// followSearch turns to a search among the jobs, unless it is followed already.
func (p *Pane) followSearch(jobs ...model.Job) tea.Cmd {
	at := slices.IndexFunc(jobs, func(job model.Job) bool { return job.Suspects != nil && job.ID != p.search.job.ID })
	if at < 0 {
		return nil
	}
	p.search.recalling.Cancel()
	watch := func(ctx context.Context, d *model.Drill, report func(model.Job)) error {
		return watchJob(ctx, d, jobs[at].ID, report)
	}
	ended := func(err error) tea.Cmd {
		if err != nil {
			p.host.Fail(err)
			return p.showSearch(model.Job{})
		}
		return nil
	}
	return tea.Batch(p.showSearch(jobs[at]), pane.Stream(p.host, &p.search.following, watch, p.showSearch, ended))
}

// watchJob reports a job at each new step, and at its end.
func watchJob(ctx context.Context, d *model.Drill, id string, report func(model.Job)) error {
	for step := ""; ctx.Err() == nil; {
		moment, cancel := context.WithTimeout(ctx, lookEvery)
		job, err := d.AwaitJob(moment, id)
		cancel()
		switch {
		case err == nil:
			report(job)
			return nil
		case !errors.Is(err, context.DeadlineExceeded):
			return err
		case job.Step != step:
			step = job.Step
			report(job)
		}
	}
	return ctx.Err()
}

// recallSearch shows the task's last search, which may have ended before this cockpit saw it.
func (p *Pane) recallSearch() tea.Cmd {
	task := p.host.Status.Task
	latest := func(_ context.Context, d *model.Drill) (model.Job, error) {
		jobs, err := d.Jobs(true)
		for _, job := range slices.Backward(jobs) {
			if job.Task == task && job.Suspects != nil && job.Suspects.Recorded {
				return job, err
			}
		}
		return model.Job{}, err
	}
	return pane.Replace(p.host, &p.search.recalling, latest, func(job model.Job, _ error) tea.Cmd { // the ledger has the first five
		if !job.StartedAt.After(p.search.job.StartedAt) {
			return nil
		}
		return p.showSearch(job)
	})
}

func (p *Pane) forgetSearch() {
	p.search.following.Cancel()
	p.search.job = model.Job{}
	p.tree.Reload(p.nodes()...)
}

// showSearch lists a ranking. The cursor keeps to the first suspect until the user moves it, and then to its function.
func (p *Pane) showSearch(job model.Job) tea.Cmd {
	wasOnFirst := job.ID != p.search.job.ID || len(p.suspects()) == 0 || p.isOnFirstSuspect()
	p.search.job = job
	p.tree.Reload(p.nodes()...)
	if wasOnFirst && !p.host.SourceFocused {
		p.tree.SelectFirst(func(r row) bool { return r.Value.suspect != nil && r.Value.kind == frameItem })
	}
	if p.host.SourceFocused && p.host.Tab == action.Frames {
		return nil // the user is walking the source
	}
	return p.showSource()
}

func (p *Pane) isOnFirstSuspect() bool {
	selected, ok := p.tree.Selected()
	return ok && selected.Value.suspect == &p.suspects()[0]
}

func (p *Pane) suspects() []model.Suspect {
	if p.search.job.Suspects == nil {
		return nil
	}
	all := p.search.job.Suspects.Suspects
	return all[:min(len(all), listedSuspects)]
}

// suspectNodes is the suspects as frames. They get a heading if there are other frames to tell them from.
func (p *Pane) suspectNodes() []*node {
	var nodes []*node
	suspects := p.suspects()
	for i := range suspects {
		s := &suspects[i]
		frame := &graph.Frame{
			File: s.File, Line: s.Line, Symbol: s.Symbol, Qualified: s.Qualified, Origin: graph.OriginRepo, Path: p.host.Path(s.File),
		}
		id := "suspect " + s.File + " " + s.Qualified
		if slices.ContainsFunc(nodes, func(n *node) bool { return n.ID == id }) {
			id += fmt.Sprint(" ", s.Line)
		}
		nodes = append(nodes, &node{ID: id, Value: item{frame: frame, suspect: s}})
	}
	if len(nodes) == 0 || len(p.trace.Frames) == 0 {
		return nodes
	}
	heading := nodes[0].Value
	heading.kind = headingItem
	heading.title = "Suspects"
	return []*node{{ID: "suspects", Value: heading, Children: nodes, StartsOpen: true}}
}

// isEditedSinceFailure reports whether the working tree is no longer the code that the suspects were found in.
func (p *Pane) isEditedSinceFailure() bool { return p.search.job.Suspects.Tree != p.host.Status.Tree }

// sourceOfSuspect is the file on disk while that is the code that failed. Afterwards the lines fit only that code.
func (p *Pane) sourceOfSuspect(it item) codeview.Place {
	if !p.isEditedSinceFailure() {
		return placeOf(it.frame)
	}
	failed := p.search.job.Suspects.Tree
	was := cmp.Or(it.suspect.Was, &graph.OldPlace{File: it.suspect.File, Line: it.suspect.Line})
	return codeview.Place{File: was.File, Line: was.Line, Symbol: it.suspect.Qualified, Revision: failed, RevisionName: "the failing run"}
}

// withTodaysPlace calls use with the item. A suspect's line is first followed through the edits since its test failed.
func (p *Pane) withTodaysPlace(it item, use func(item) tea.Cmd) tea.Cmd {
	if it.suspect == nil || !p.isEditedSinceFailure() {
		return use(it)
	}
	failed := p.sourceOfSuspect(it)
	follow := func(ctx context.Context, d *model.Drill) (graph.Place, error) {
		return d.LineNow(ctx, graph.Place{File: failed.File, Line: failed.Line}, failed.Revision)
	}
	return pane.Work(p.host, "Finding the line", follow, func(today graph.Place) tea.Cmd {
		frame := *it.frame
		frame.File = today.File
		frame.Line = today.Line
		frame.Path = p.host.Path(today.File)
		it.frame = &frame
		return use(it)
	})
}

// searchHeading says what the suspects are for, how far the search is, and what speaks against the selected one.
func (p *Pane) searchHeading(width int) []string {
	result := p.search.job.Suspects
	if result == nil {
		return nil
	}
	theme := p.host.Theme
	const title = "Suspects for "
	subject := draw.CutLeft(termtext.Line(result.Subject()), max(width-len(title), 1)) // a test's own name comes last
	lines := []string{draw.Cut(theme.Strong.Paint(title+subject), width)}
	ink := theme.Muted
	state := result.Method
	switch {
	case p.search.isRunning():
		ink = theme.Accent
		state = draw.Dotted(cmp.Or(p.search.job.Step, "starting"), p.host.Key(action.Cancel)+" stops it")
	case result.Problem != "":
		ink = theme.Warn
		state = pane.Sentence(result.Problem)
	case p.search.job.Result == nil:
		ink = theme.Warn
		state = phrase.Join(" ", "Stopped early.", result.Method)
	case !result.Coverage:
		ink = theme.Warn
	}
	lines = append(lines, draw.Clip(draw.Wrap(ink, state, width), width, 2)...)
	if len(result.OnlyFailing) > 0 {
		lines = append(lines, draw.Cut(theme.Warn.Paint(themes.Running)+theme.Muted.Paint(" marks the lines that only failing tests ran."), width))
	}
	if selected, ok := p.tree.Selected(); ok && selected.Value.suspect != nil {
		why := selected.Value.suspect.Symbol + ": " + selected.Value.suspect.Reason
		lines = append(lines, draw.Cut(termtext.Line(why), width))
	}
	return lines
}
