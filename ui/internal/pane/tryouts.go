package pane

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

// keptTryouts is fewer than the model keeps logs of, since reruns of single tests leave logs too.
const keptTryouts = 12

// Tryouts are the runs of this cockpit that are no evidence.
type Tryouts struct {
	// Runs are the latest ones, the oldest first. One that was cancelled is left out.
	Runs []model.Tryout
	// IsWatching means that every save starts a run, and Watched has the outcomes of those runs.
	IsWatching bool
	Watched    []runner.Outcome

	// single and watch hold the work. singleLog and watchLog are the logs of their runs in progress, or "".
	single, watch       Latest
	singleLog, watchLog string
}

// IsRunning reports whether any of them is in progress.
func (t *Tryouts) IsRunning() bool { return t.singleLog != "" || t.watchLog != "" }

// take adds or updates a run. It returns its log while it is in progress, and "" afterwards.
func (t *Tryouts) take(run model.Tryout) (logInProgress string) {
	t.drop(run.Log)
	if run.Outcome != runner.Cancelled {
		t.Runs = append(t.Runs[max(len(t.Runs)-keptTryouts+1, 0):], run)
	}
	if run.IsRunning() {
		return run.Log
	}
	return ""
}

func (t *Tryouts) drop(log string) {
	t.Runs = slices.DeleteFunc(t.Runs, func(run model.Tryout) bool { return run.Log == log })
}

// TryOnce runs a request, in place of the one in progress. When the run has ended it goes to then.
func (h *Host) TryOnce(request model.TryRequest, then func(model.Tryout) tea.Cmd) tea.Cmd {
	t := &h.Tryouts
	t.stopSingle()
	work := func(ctx context.Context, d *model.Drill, report func(model.Tryout)) error {
		return d.Try(ctx, request, report)
	}
	each := func(run model.Tryout) tea.Cmd {
		h.Drill.Trust(run.Commands()...) // what has run here is not asked about
		t.singleLog = t.take(run)
		if run.IsRunning() {
			return Send(Tried{})
		}
		return tea.Batch(Send(Tried{}), then(run))
	}
	return Stream(h, &t.single, work, each, func(err error) tea.Cmd {
		t.stopSingle()
		return h.tryoutsEnded(err)
	})
}

// StartWatching runs the pinned tests, or else the change's, now and on every save.
func (h *Host) StartWatching() tea.Cmd {
	t := &h.Tryouts
	t.stopWatching()
	t.IsWatching = true
	watch := h.WatchTests
	work := func(ctx context.Context, d *model.Drill, report func(model.Tryout)) error {
		return watch(d, ctx, model.TryRequest{}, report)
	}
	each := func(run model.Tryout) tea.Cmd {
		h.Drill.Trust(run.Commands()...)
		t.watchLog = t.take(run)
		if !run.IsRunning() && run.Outcome != runner.Cancelled {
			t.Watched = append(t.Watched, run.Outcome)
		}
		return Send(Tried{})
	}
	return Stream(h, &t.watch, work, each, func(err error) tea.Cmd {
		t.stopWatching()
		return h.tryoutsEnded(err)
	})
}

func (h *Host) tryoutsEnded(err error) tea.Cmd {
	if err != nil {
		h.Fail(err)
	}
	return Send(Tried{})
}

// StopWatching ends the watch, and its run in progress.
func (h *Host) StopWatching() tea.Cmd {
	h.Tryouts.stopWatching()
	return Send(Tried{})
}

// StopTryouts cancels the run in progress. If that is the watch's, the watch ends too.
func (h *Host) StopTryouts() tea.Cmd {
	if h.Tryouts.singleLog != "" {
		h.Tryouts.stopSingle()
		return Send(Tried{})
	}
	return h.StopWatching()
}

// ForgetTryouts stops and drops all of them, when the cockpit turns to another task.
func (h *Host) ForgetTryouts() {
	h.Tryouts.stopSingle()
	h.Tryouts.stopWatching()
	h.Tryouts.Runs = nil
}

func (t *Tryouts) stopSingle() {
	t.single.Cancel()
	t.drop(t.singleLog)
	t.singleLog = ""
}

func (t *Tryouts) stopWatching() {
	t.watch.Cancel()
	t.drop(t.watchLog)
	t.watchLog = ""
	t.IsWatching = false
	t.Watched = nil
}
