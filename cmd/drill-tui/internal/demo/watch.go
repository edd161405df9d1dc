package demo

import (
	"cmp"
	"context"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

// watch runs the change's tests on every save, and hands over each run that has ended.
type watch struct {
	cancel context.CancelFunc
	// ended is closed when the watch is over, and err then says why.
	ended chan model.Tryout
	err   error
}

func startWatch(ctx context.Context, d *model.Drill) *watch {
	ctx, cancel := context.WithCancel(ctx)
	w := &watch{cancel: cancel, ended: make(chan model.Tryout)}
	go func() {
		defer close(w.ended)
		err := d.WatchTests(ctx, model.TryRequest{}, func(run model.Tryout) {
			if !run.IsRunning() && run.Outcome != runner.Cancelled {
				w.ended <- run
			}
		})
		w.err = cmp.Or(err, ctx.Err())
	}()
	return w
}

func (w *watch) nextRun() (model.Tryout, error) {
	run, isWatching := <-w.ended
	if !isWatching {
		return run, w.err
	}
	return run, nil
}

// stop returns once nothing is running.
func (w *watch) stop() {
	w.cancel()
	for range w.ended {
		continue // a run that nobody waits for must not hold the watch up
	}
}
