package ui

import (
	"cmp"
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/flow"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

const (
	// rest keeps a build that writes files all the time from keeping git busy all the time.
	rest = 100 * time.Millisecond
	// retry is how often a configuration that cannot be read is tried again; without one nothing is watched.
	retry = time.Second
	// recheck is how often a status is read again only because logs were written to.
	recheck = time.Second
	// slowReading is how long READY may stand once something is known to have changed.
	slowReading = 300 * time.Millisecond
	// longRun is when the end of a run is worth a bell.
	longRun = 10 * time.Second
)

// feed keeps the host's status up to date, with one reading under way at most.
type feed struct {
	loaded bool
	// problem is why the status could not be read. The last one is then not shown, since it may no longer be true.
	problem error

	reading, outdated bool
	// began is when the reading under way was asked for.
	began time.Time
	// rechecking is set while a reading for the logs' sake is pending.
	rechecking bool
	// behind is set from the user's own write until a status that has it arrives.
	behind bool
	// waiting is what follows the next good reading.
	waiting []func() tea.Cmd

	watchedRoot  string
	stopWatching context.CancelFunc
}

// overdue reports whether the status in hand has been in question for longer than a blink.
func (f *feed) overdue() bool { return f.reading && time.Since(f.began) >= slowReading }

// reading is the cockpit's whole state, as read off the event loop.
type reading struct {
	drill  *model.Drill
	status model.Status
	// keys and theme are set when the configuration is new.
	keys  action.Table
	theme *themes.Theme
}

func read(ctx context.Context, known *model.Drill, options Options) (got reading, err error) {
	if known == nil {
		got.drill, err = model.Open(ctx, options.Options)
	} else {
		got.drill, err = known.Reconfigured(ctx)
	}
	if err != nil {
		return reading{}, err
	}
	if got.drill != known {
		if got.keys, err = action.Rebound(got.drill.Config().Keys); err != nil {
			return reading{}, err
		}
		if got.theme, err = themes.Load(cmp.Or(options.Theme, got.drill.Config().Theme)); err != nil {
			return reading{}, err
		}
	}
	got.status, err = got.drill.Status(ctx)
	return got, err
}

func (r *root) refresh() tea.Cmd {
	if r.feed.reading {
		r.feed.outdated = true
		return nil
	}
	r.feed.reading, r.feed.outdated, r.feed.began = true, false, time.Now()
	options, asked := r.options, r.host.Drill
	job := func(ctx context.Context, known *model.Drill) (reading, error) { return read(ctx, known, options) }
	return pane.Background(r.host, job, func(got reading, err error) tea.Cmd {
		if r.feed.reading = false; r.host.Drill != asked { // the user switched tasks meanwhile
			return r.refresh()
		}
		return r.take(got, err)
	})
}

// catchUp refreshes after something that the user did. Enter waits for that, or it would repeat the step.
func (r *root) catchUp() tea.Cmd {
	r.feed.behind = true
	return r.refresh()
}

func (r *root) take(got reading, err error) tea.Cmd {
	if !r.feed.loaded && (errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNotInstalled) || errors.Is(err, model.ErrNoTask)) {
		r.fatal = err
		return tea.Quit
	}
	var cmds []tea.Cmd
	if got.keys != nil {
		r.host.Drill, r.host.Keys, r.host.Theme = got.drill, got.keys, got.theme
	}
	if r.feed.problem = err; err == nil {
		cmds = append(cmds, r.show(got.status))
	}
	if r.host.Drill != nil && (got.keys != nil || r.host.Status.Info.Root != r.feed.watchedRoot) {
		cmds = append(cmds, r.watch())
	}
	switch {
	case r.feed.outdated && r.feed.behind:
		return tea.Batch(append(cmds, r.refresh())...)
	case r.feed.outdated:
		cmds = append(cmds, r.refreshAfter(rest))
	case err != nil && r.host.Drill == nil:
		cmds = append(cmds, r.refreshAfter(retry))
	}
	if r.feed.behind = false; err == nil {
		for _, next := range r.feed.waiting {
			cmds = append(cmds, next())
		}
		r.feed.waiting = nil
	}
	return tea.Batch(cmds...)
}

func (r *root) refreshAfter(pause time.Duration) tea.Cmd {
	r.feed.reading, r.feed.began = true, time.Now()
	return after(pause, func() tea.Cmd {
		r.feed.reading = false
		return r.refresh()
	})
}

func (r *root) show(status model.Status) tea.Cmd {
	otherTask := !r.feed.loaded || status.Info.Dir != r.host.Status.Info.Dir
	r.host.Status, r.feed.loaded = status, true
	// Someone who joins late sees the run in progress, or else the brief.
	if otherTask && len(status.Running) > 0 {
		r.host.Peek(action.Run)
	} else if otherTask && status.RecordCount > 1 && r.host.Tab == action.Frames && r.blocked(action.Copy) != "" {
		r.host.Peek(action.Ledger)
	}
	cmds := []tea.Cmd{r.broadcast(pane.Refreshed{OtherTask: otherTask})}
	for _, job := range status.Running {
		cmds = append(cmds, r.watchJob(job, false))
	}
	return tea.Batch(cmds...)
}

func (r *root) watch() tea.Cmd {
	if r.feed.stopWatching != nil {
		r.feed.stopWatching()
	}
	ctx, stop := context.WithCancel(r.host.Context)
	r.feed.stopWatching, r.feed.watchedRoot = stop, r.host.Status.Info.Root
	return r.await(r.host.Drill.Watch(ctx))
}

func (r *root) await(changes <-chan model.Change) tea.Cmd {
	return func() tea.Msg {
		change, open := <-changes
		if !open {
			return nil
		}
		return pane.Done(func() tea.Cmd {
			cmds := []tea.Cmd{r.await(changes)}
			if change&model.LogsChanged != 0 {
				cmds = append(cmds, r.broadcast(pane.LogsGrew{}), r.recheckLogs())
			}
			if change&model.StatusChanged != 0 {
				cmds = append(cmds, r.refresh())
			}
			return tea.Batch(cmds...)
		})
	}
}

// recheckLogs reads the status soon, since the log that was written to may be evidence and not a run's.
func (r *root) recheckLogs() tea.Cmd {
	// The end of a job brings a reading anyway.
	if r.feed.rechecking || len(r.host.Status.Running) > 0 && !r.host.Status.Ready {
		return nil
	}
	r.feed.rechecking = true
	later := after(recheck, func() tea.Cmd {
		r.feed.rechecking = false
		return r.refresh()
	})
	if r.host.Status.Ready {
		return tea.Batch(r.refresh(), later)
	}
	return later
}

func (r *root) useTask(use pane.UseTask) tea.Cmd {
	r.host.Drill = r.host.Drill.WithTask(use.ID)
	if use.Then != nil {
		r.feed.waiting = append(r.feed.waiting, use.Then)
	}
	return r.catchUp()
}

// watchedJob is a job whose end the cockpit waits for: a supervisor that is killed changes no file.
type watchedJob struct{ own bool }

func (r *root) watchJob(job model.Job, own bool) tea.Cmd {
	before, watched := r.jobs[job.ID]
	if r.jobs[job.ID] = (watchedJob{own: own || before.own}); watched {
		return nil
	}
	wait := func(ctx context.Context, d *model.Drill) (model.Job, error) { return d.AwaitJob(ctx, job.ID) }
	return pane.Background(r.host, wait, func(ended model.Job, err error) tea.Cmd {
		cmds := []tea.Cmd{r.catchUp()}
		if err != nil {
			ended.Error = err.Error()
		}
		if r.jobs[job.ID].own {
			r.feed.waiting = append(r.feed.waiting, func() tea.Cmd { return flow.Finished(r.host, ended) })
		}
		delete(r.jobs, job.ID)
		if time.Since(job.StartedAt) >= longRun {
			cmds = append(cmds, tea.Raw(string(rune(ansi.BEL))))
		}
		return tea.Batch(cmds...)
	})
}
