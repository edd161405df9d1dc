package ui

import (
	"cmp"
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/themes"
	"github.com/drill-tui/drill-tui/ui/internal/action"
	"github.com/drill-tui/drill-tui/ui/internal/feed"
	"github.com/drill-tui/drill-tui/ui/internal/pane"
)

// apply does what the feed asks for.
func (r *root) apply(effects feed.Effects) tea.Cmd {
	var cmds []tea.Cmd
	if effects.Read {
		cmds = append(cmds, r.startReading())
	}
	if timer := effects.Start; timer != feed.NoTimer {
		cmds = append(cmds, r.after(timer.Duration(), func() tea.Cmd { return r.apply(r.feed.TimerEnded(timer)) }))
	}
	if effects.CaughtUp {
		postponed := r.postponed
		r.postponed = nil
		for _, resume := range postponed {
			cmds = append(cmds, resume())
		}
	}
	return tea.Batch(cmds...)
}

// postpone calls resume once the status is up to date.
func (r *root) postpone(resume func() tea.Cmd) { r.postponed = append(r.postponed, resume) }

// reading is what one look at the disk found.
type reading struct {
	status model.Status
	// settings is nil unless the configuration is new.
	settings *settings
}

// settings is everything that is made from the configuration.
type settings struct {
	drill *model.Drill
	keys  action.Table
	theme *themes.Theme
}

// read runs off the event loop. The drill is nil the first time.
func read(ctx context.Context, drill *model.Drill, options Options) (reading, error) {
	changed, err := readSettings(ctx, drill, options)
	if err != nil {
		return reading{}, err
	}
	if changed != nil {
		drill = changed.drill
	}
	status, err := drill.Status(ctx)
	return reading{status: status, settings: changed}, err
}

// readSettings returns nil if the known drill still has the right configuration.
func readSettings(ctx context.Context, known *model.Drill, options Options) (*settings, error) {
	var drill *model.Drill
	var err error
	if known == nil {
		drill, err = openDrill(ctx, options.Options)
	} else {
		drill, err = known.Reconfigured(ctx)
	}
	if err != nil || drill == known {
		return nil, err
	}
	keys, err := action.Rebound(drill.Config().Keys)
	if err != nil {
		return nil, err
	}
	theme, err := themes.Load(cmp.Or(options.Theme, drill.Config().Theme))
	if err != nil {
		return nil, err
	}
	return &settings{drill: drill, keys: keys, theme: theme}, nil
}

func openDrill(ctx context.Context, options model.Options) (*model.Drill, error) {
	drill, err := model.Open(ctx, options)
	if err != nil || options.Task != "" {
		return drill, err
	}
	return drill.Showing("", false), nil
}

func (r *root) startReading() tea.Cmd {
	options := r.options
	asked := r.host.Drill
	work := func(ctx context.Context, d *model.Drill) (reading, error) { return read(ctx, d, options) }
	return pane.Background(r.host, work, func(got reading, err error) tea.Cmd {
		if r.host.Drill != asked {
			return r.discardReading(got)
		}
		return r.takeReading(got, err)
	})
}

// discardReading drops a reading of a task that the user has left.
func (r *root) discardReading(got reading) tea.Cmd {
	again := r.apply(r.feed.ReadingEnded(feed.Discarded))
	if got.settings == nil {
		return again
	}
	return tea.Batch(again, pane.CloseDrill(got.settings.drill))
}

func (r *root) takeReading(got reading, err error) tea.Cmd {
	if !r.loaded && isFatal(err) {
		r.fatal = err
		return tea.Quit
	}
	var cmds []tea.Cmd
	if got.settings != nil {
		r.host.Keys = got.settings.keys
		r.host.Theme = got.settings.theme
		cmds = append(cmds, r.host.ReplaceDrill(got.settings.drill))
	}
	r.problem = err
	if r.host.Drill == nil {
		return r.apply(r.feed.ReadingEnded(feed.NeverOpened))
	}
	result := feed.Failed
	if err == nil {
		result = feed.Succeeded
		cmds = append(cmds, r.showStatus(got.status))
	}
	if got.settings != nil || r.host.Status.Info.Root != r.watchedRoot {
		cmds = append(cmds, r.restartWatching())
	}
	cmds = append(cmds, r.apply(r.feed.ReadingEnded(result)))
	return tea.Batch(cmds...)
}

// isFatal reports whether there is nothing to open a cockpit on.
func isFatal(err error) bool {
	return errors.Is(err, git.ErrNoRepository) || errors.Is(err, git.ErrNotInstalled) || errors.Is(err, model.ErrNoTask)
}

func (r *root) showStatus(status model.Status) tea.Cmd {
	otherTask := !r.loaded || status.Info.Dir != r.host.Status.Info.Dir
	r.garbage.fit(status.RecordCount)
	followed := r.keepTask(status)
	if otherTask && r.host.Status.Started {
		r.host.ForgetTryouts()
	}
	r.host.Status = status
	r.loaded = true
	if otherTask {
		r.host.NextBug = nil
		r.chooseFirstTab()
	}
	cmds := []tea.Cmd{followed, r.broadcast(pane.Refreshed{OtherTask: otherTask})}
	for _, job := range status.Running {
		cmds = append(cmds, r.awaitJob(job))
	}
	return tea.Batch(cmds...)
}

// keepTask holds the screen on its task while others start theirs, and says when they do. Only a checkout moves it: to
// the task that the branch already has.
func (r *root) keepTask(now model.Status) tea.Cmd {
	before := r.host.Status
	switch {
	case !now.Started:
	case now.Task != r.shownTask:
		r.stayOn(now.Task, false)
	case now.Task != before.Task:
		// The user has just chosen it.
	case now.Active != before.Active && now.Active != now.Task && now.Active != "":
		r.host.Say("Task " + now.Active + " was started elsewhere. " + r.host.Key(action.SwitchTask) + " shows all tasks.")
	case now.CheckedOut != before.CheckedOut && now.BranchTask != nil:
		return pane.Send(pane.UseTask{ID: now.BranchTask.ID})
	}
	return nil
}

func (r *root) stayOn(id string, asItStood bool) {
	r.shownTask = id
	r.host.Drill = r.host.Drill.Showing(id, asItStood)
}

// chooseFirstTab shows someone who joins late the run in progress, or else the brief.
func (r *root) chooseFirstTab() {
	onEmptyFrames := r.host.Tab == action.Frames && r.blocked(action.Copy) != ""
	switch {
	case len(r.host.Status.Running) > 0:
		r.host.Peek(action.Run)
	case r.host.Status.RecordCount > 1 && onEmptyFrames:
		r.host.Peek(action.Ledger)
	}
}

func (r *root) useTask(use pane.UseTask) tea.Cmd {
	r.stayOn(use.ID, use.AsItStood)
	if use.Then != nil {
		r.postpone(use.Then)
	}
	return r.apply(r.feed.UserWrote())
}
