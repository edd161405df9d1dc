package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/feed"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// longRun is how long a run must take for its end to ring the bell.
const longRun = 10 * time.Second

func (r *root) restartWatching() tea.Cmd {
	if r.stopWatching != nil {
		r.stopWatching()
	}
	ctx, stop := context.WithCancel(r.host.Context)
	r.stopWatching = stop
	r.watchedRoot = r.host.Status.Info.Root
	return r.awaitChange(r.watch(r.host.Drill, ctx))
}

// awaitChange takes one change from the channel, and then waits for the next.
func (r *root) awaitChange(changes <-chan model.Change) tea.Cmd {
	return func() tea.Msg {
		change, open := <-changes
		if !open {
			return nil
		}
		return pane.Done(func() tea.Cmd { return tea.Batch(r.awaitChange(changes), r.changed(change)) })
	}
}

func (r *root) changed(change model.Change) tea.Cmd {
	var cmds []tea.Cmd
	if change&model.LogsChanged != 0 {
		shown := feed.Shown{Ready: r.host.Status.Ready, Running: len(r.host.Status.Running) > 0}
		cmds = append(cmds, r.broadcast(pane.LogsGrew{}), r.apply(r.feed.LogsGrew(shown)))
	}
	if change&model.StatusChanged != 0 {
		cmds = append(cmds, r.apply(r.feed.Changed()))
	}
	return tea.Batch(cmds...)
}

// jobLaunched takes a job that this cockpit started. Only such a job has its result reported here.
func (r *root) jobLaunched(launched pane.Launched) tea.Cmd {
	r.ownJobs[launched.ID] = true
	if launched.Task != r.host.Status.Task { // the run has started a task
		r.stayOn(launched.Task, false)
	}
	return tea.Batch(r.awaitJob(model.Job(launched)), r.broadcast(launched), r.apply(r.feed.UserWrote()))
}

// awaitJob waits for the end of a job. Watching files is not enough, since a supervisor that is killed changes none.
func (r *root) awaitJob(job model.Job) tea.Cmd {
	if r.awaitedJobs[job.ID] {
		return nil
	}
	r.awaitedJobs[job.ID] = true
	wait := func(ctx context.Context, d *model.Drill) (model.Job, error) { return d.AwaitJob(ctx, job.ID) }
	return pane.Background(r.host, wait, func(ended model.Job, err error) tea.Cmd {
		if err != nil {
			ended.Error = err.Error()
		}
		if r.ownJobs[job.ID] {
			r.postpone(func() tea.Cmd { return flow.Finished(r.host, ended) })
		}
		delete(r.ownJobs, job.ID)
		delete(r.awaitedJobs, job.ID)
		refresh := r.apply(r.feed.UserWrote())
		if time.Since(job.StartedAt) < longRun {
			return refresh
		}
		return tea.Batch(refresh, tea.Raw(string(rune(ansi.BEL))))
	})
}
