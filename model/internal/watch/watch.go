// Package watch reports changes in a set of folders, in batches, and costs nothing in between.
package watch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime gathers the events of one save or one append. While nobody reads, the kernel merges writes to one file.
	settleTime = 30 * time.Millisecond
	// batchTime bounds the time spent on reading events, which never end while a log is written at full speed.
	batchTime = 2 * time.Millisecond
	// pollInterval is how often everything is reported as changed when the system allows no more watches.
	pollInterval = time.Second
)

// Flags say what has changed. The caller decides what each bit means.
type Flags uint8

// Plan says what to watch.
type Plan struct {
	// Folders lists the folders to watch. It is asked again whenever one appears.
	Folders func() []string
	// Classify says what an event means; zero ignores it. Written is true when a file only got new content.
	Classify func(path string, written bool) Flags
	// Everything is reported when events may have been missed.
	Everything Flags
	// SettleTime replaces the usual time for gathering events, unless it is zero.
	SettleTime time.Duration
}

// Start watches until ctx ends, and then closes the channel. Changes merge while the receiver is busy.
func Start(ctx context.Context, plan Plan) <-chan Flags {
	w := &watcher{plan: plan, out: make(chan Flags)}
	go w.run(ctx)
	return w.out
}

type watcher struct {
	plan     Plan
	out      chan Flags
	notifier *fsnotify.Watcher // nil once the watcher polls
	polling  <-chan time.Time
	pending  Flags
	outdated bool // a folder appeared
}

func (w *watcher) run(ctx context.Context) {
	defer close(w.out)
	defer w.closeNotifier()
	w.notifier, _ = fsnotify.NewWatcher() // without one, addFolders starts to poll
	w.addFolders()
	for {
		var events <-chan fsnotify.Event
		var failures <-chan error
		if w.notifier != nil {
			events = w.notifier.Events
			failures = w.notifier.Errors
		}
		var out chan<- Flags
		if w.pending != 0 {
			out = w.out
		}
		select {
		case <-ctx.Done():
			return
		case out <- w.pending:
			w.pending = 0
		case <-w.polling:
			w.pending = w.plan.Everything
		case <-failures: //nolint:errcheck // whatever went wrong, events were lost
			w.pending = w.plan.Everything
		case event := <-events:
			w.gather(event, events)
		}
	}
}

func (w *watcher) gather(first fsnotify.Event, events <-chan fsnotify.Event) {
	w.note(first)
	time.Sleep(cmp.Or(w.plan.SettleTime, settleTime))
	for over, done := time.After(batchTime), false; !done; {
		select {
		case event := <-events:
			w.note(event)
		case <-over:
			done = true
		}
	}
	if w.outdated {
		w.addFolders()
	}
}

func (w *watcher) note(event fsnotify.Event) {
	change := w.plan.Classify(event.Name, event.Op == fsnotify.Write)
	w.pending |= change
	if change != 0 && event.Has(fsnotify.Create) {
		if info, err := os.Lstat(event.Name); err == nil && info.IsDir() {
			w.outdated = true
		}
	}
}

// addFolders watches every folder of the plan. If that fails, it polls instead.
func (w *watcher) addFolders() {
	w.outdated = false
	w.pending = w.plan.Everything // a change made before the watches were added sent no event
	if w.notifier != nil && w.watchAll() {
		return
	}
	// On macOS a notifier holds a descriptor for each file of each folder. One that has run out of them must
	// give them back, or the rest of the program can open nothing.
	w.closeNotifier()
	w.polling = time.Tick(pollInterval)
}

func (w *watcher) watchAll() bool {
	for _, folder := range w.plan.Folders() {
		err := w.notifier.Add(folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return false
		}
	}
	return true
}

func (w *watcher) closeNotifier() {
	if w.notifier != nil {
		_ = w.notifier.Close()
		w.notifier = nil
	}
}
