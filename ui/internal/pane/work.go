package pane

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/dialog"
)

// Done is background work that has finished. The root calls it on the event loop.
type Done func() tea.Cmd

// Workers keeps track of the slow work that the user is waiting for.
type Workers struct {
	// Context ends with the cockpit.
	Context context.Context
	waiting []*worker
}

type worker struct {
	label    string
	since    time.Time
	cancel   context.CancelFunc
	progress func() string
}

// Progress lets the work that was started last say how far it is. It is asked on the event loop.
func (w *Workers) Progress(report func() string) { w.waiting[len(w.waiting)-1].progress = report }

// Busy names the oldest work that the user is waiting for, and how long it has taken. The label is "" when there is none.
func (w *Workers) Busy() (label string, elapsed time.Duration) {
	if len(w.waiting) == 0 {
		return "", 0
	}
	oldest := w.waiting[0]
	if label = oldest.label; oldest.progress != nil {
		label += " " + oldest.progress()
	}
	return label, time.Since(oldest.since)
}

// Interrupt cancels all such work, and reports whether there was any.
func (w *Workers) Interrupt() bool {
	for _, waiting := range w.waiting {
		waiting.cancel()
	}
	return len(w.waiting) > 0
}

// Job is work that runs off the event loop. It must not touch the host or a pane.
type Job[T any] func(ctx context.Context, d *model.Drill) (T, error)

// Background runs a job that nobody is waiting for, and then hands on its result or its error.
func Background[T any](h *Host, job Job[T], then func(T, error) tea.Cmd) tea.Cmd {
	return launch(h.Context, h.Drill, job, then)
}

func launch[T any](ctx context.Context, d *model.Drill, job Job[T], then func(T, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		result, err := job(ctx, d)
		return Done(func() tea.Cmd { return then(result, err) })
	}
}

// Try runs a job that the user waits for: it shows as progress, and esc cancels it.
func Try[T any](h *Host, label string, job Job[T], then func(T, error) tea.Cmd) tea.Cmd {
	ctx, cancel := context.WithCancel(h.Context)
	self := &worker{label: label, since: time.Now(), cancel: cancel}
	h.waiting = append(h.waiting, self)
	return launch(ctx, h.Drill, job, func(result T, err error) tea.Cmd {
		defer cancel()
		h.waiting = slices.DeleteFunc(h.waiting, func(w *worker) bool { return w == self })
		if err != nil && ctx.Err() != nil || errors.Is(err, context.Canceled) {
			h.Say("Stopped.")
			return nil
		}
		return then(result, err)
	})
}

// Work is Try with any error shown to the user.
func Work[T any](h *Host, label string, job Job[T], then func(T) tea.Cmd) tea.Cmd {
	return Try(h, label, job, func(result T, err error) tea.Cmd {
		if err != nil {
			h.Fail(err)
			return nil
		}
		return then(result)
	})
}

// Submit is Work for a form's answers. On an error the form comes back, with everything that was typed.
func Submit[T any](h *Host, form *dialog.Form, job Job[T], then func(T) tea.Cmd) tea.Cmd {
	return Try(h, form.Title, job, func(result T, err error) tea.Cmd {
		if err != nil {
			return h.Refuse(form, Sentence(err.Error()))
		}
		return then(result)
	})
}

// Refuse brings a form back with the reason.
func (h *Host) Refuse(form *dialog.Form, problem string) tea.Cmd {
	form.Problem = problem
	h.Ask(form)
	return nil
}

// Latest runs jobs of which only the newest matters, such as loading what the cursor is on. Each cancels the one before.
type Latest struct{ cancel context.CancelFunc }

// Replace starts a job in the place of the last one, whose result is then dropped.
func Replace[T any](h *Host, latest *Latest, job Job[T], then func(T, error) tea.Cmd) tea.Cmd {
	latest.Drop()
	ctx, cancel := context.WithCancel(h.Context)
	latest.cancel = cancel
	return launch(ctx, h.Drill, job, func(result T, err error) tea.Cmd {
		if ctx.Err() != nil {
			return nil
		}
		cancel()
		return then(result, err)
	})
}

// Drop cancels the job in progress, if there is one.
func (l *Latest) Drop() {
	if l.cancel != nil {
		l.cancel()
	}
}
