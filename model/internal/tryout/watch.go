package tryout

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/watch"
)

// Watch tries a request at once and after every save, until ctx ends. A save cancels the run in progress.
func Watch(ctx context.Context, t *task.Task, r Request, report func(Tryout)) error {
	if err := cmp.Or(t.Workspace.CheckWritable(), t.NeedRepo()); err != nil {
		return err
	}
	p, err := makePlan(ctx, t, r)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	w := &watcher{task: t, plan: p, report: report, saves: watch.SavesIn(ctx, t.Repo), planned: map[string]bool{}}
	var saved []string
	for err == nil && ctx.Err() == nil {
		w.replan(ctx, saved)
		saved, err = w.runUntilSave(ctx, saved)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

type watcher struct {
	task   *task.Task
	plan   plan
	report func(Tryout)
	saves  *watch.Saves
	// planned has the saved files that the plan takes into account.
	planned map[string]bool
}

// replan guesses the command again if the save may have changed it. Another save of the fix cannot, and starts sooner.
func (w *watcher) replan(ctx context.Context, saved []string) {
	mayChangePlan := func(file string) bool { return !w.planned[file] || w.task.Workspace.IsTest(file) }
	if !w.plan.isGuessed || !slices.ContainsFunc(saved, mayChangePlan) {
		return
	}
	// Anything but a guess may be a command that the user has not accepted. Without a new guess, the last one still runs.
	if p, err := makePlan(ctx, w.task, Request{}); err == nil && p.isGuessed {
		w.plan = p
	}
	for _, file := range saved {
		w.planned[file] = true
	}
}

// runUntilSave runs the plan, and returns the files of the next save. That may come before the run's end.
func (w *watcher) runUntilSave(ctx context.Context, saved []string) ([]string, error) {
	runCtx, cancelRun := context.WithCancel(ctx)
	defer cancelRun()
	ended := make(chan error, 1)
	w.saves.RunStarted()
	go func() { ended <- run(runCtx, w.task, w.plan, saved, w.report) }()

	for isRunning := true; ; {
		select {
		case err := <-ended:
			if err != nil {
				return nil, err
			}
			isRunning = false
			w.saves.RunEnded()
		case change, isWatching := <-w.saves.Changes():
			files := w.saves.Take(ctx, change)
			if isWatching && len(files) == 0 {
				continue
			}
			if isRunning {
				cancelRun()
				if err := <-ended; err != nil && !errors.Is(err, context.Canceled) {
					return nil, err
				}
				w.saves.RunEnded()
			}
			return files, nil
		}
	}
}
