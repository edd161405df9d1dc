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

// Slow work runs off the event loop, and hands its result to a function that runs on the loop again. There are six ways to start it:
//
//	Work        the user waits for it, and an error is shown in a dialog
//	Await         the same, but the caller handles the error
//	Submit      the same, but an error brings a form back
//	Background  nobody waits for it
//	Replace     nobody waits for it, and newer work of the same kind cancels it
//	Stream      the same, and it reports as it goes

// Func is slow work. It runs on another goroutine, so it must not touch the host or a pane.
type Func[T any] func(ctx context.Context, d *model.Drill) (T, error)

// Done is the message that slow work has ended. The root calls it on the event loop.
type Done func() tea.Cmd

func start[T any](ctx context.Context, h *Host, work Func[T], then func(T, error) tea.Cmd) tea.Cmd {
	drill, giveBack := h.borrowDrill()
	return func() tea.Msg {
		result, err := work(ctx, drill)
		return Done(func() tea.Cmd { return tea.Batch(giveBack(), then(result, err)) })
	}
}

// Background runs work that nobody waits for.
func Background[T any](h *Host, work Func[T], then func(T, error) tea.Cmd) tea.Cmd {
	return start(h.Context, h, work, then)
}

// Await runs work that the user waits for. Its label shows as progress, and esc cancels it.
func Await[T any](h *Host, label string, work Func[T], then func(T, error) tea.Cmd) tea.Cmd {
	ctx, cancel := context.WithCancel(h.Context)
	this := &awaited{label: label, since: time.Now(), cancel: cancel}
	h.awaited = append(h.awaited, this)
	return start(ctx, h, work, func(result T, err error) tea.Cmd {
		defer cancel()
		h.awaited = slices.DeleteFunc(h.awaited, func(other *awaited) bool { return other == this })
		if err != nil && ctx.Err() != nil || errors.Is(err, context.Canceled) {
			h.Say("Stopped.")
			return nil
		}
		return then(result, err)
	})
}

// Work is Await with any error shown to the user.
func Work[T any](h *Host, label string, work Func[T], then func(T) tea.Cmd) tea.Cmd {
	return Await(h, label, work, func(result T, err error) tea.Cmd {
		if err != nil {
			h.Fail(err)
			return nil
		}
		return then(result)
	})
}

// Submit is Work for a form's answers. On an error the form comes back, with everything that was typed.
func Submit[T any](h *Host, form *dialog.Form, work Func[T], then func(T) tea.Cmd) tea.Cmd {
	return Await(h, form.Title, work, func(result T, err error) tea.Cmd {
		if err != nil {
			return h.Refuse(form, h.Explain(err))
		}
		return then(result)
	})
}

// Latest is a slot for work of which only the newest matters, such as loading the file that the cursor is on.
type Latest struct{ cancel context.CancelFunc }

// Replace starts work in a slot. The work that was in it is cancelled, and its result is dropped.
func Replace[T any](h *Host, slot *Latest, work Func[T], then func(T, error) tea.Cmd) tea.Cmd {
	slot.Cancel()
	ctx, cancel := context.WithCancel(h.Context)
	slot.cancel = cancel
	return start(ctx, h, work, func(result T, err error) tea.Cmd {
		if ctx.Err() != nil {
			return nil
		}
		cancel()
		return then(result, err)
	})
}

// Cancel stops the work in the slot, if there is any, and drops its result.
func (l *Latest) Cancel() {
	if l.cancel != nil {
		l.cancel()
	}
}

// awaited is work that the user waits for.
type awaited struct {
	label    string
	since    time.Time
	cancel   context.CancelFunc
	progress func() string
}

// Busy reports whether the user is waiting for any work.
func (h *Host) Busy() bool { return len(h.awaited) > 0 }

// Progress describes the oldest work that the user waits for, and says how long it has taken. With none, both are zero.
func (h *Host) Progress() (label string, elapsed time.Duration) {
	if !h.Busy() {
		return "", 0
	}
	oldest := h.awaited[0]
	label = oldest.label
	if oldest.progress != nil {
		label += " " + oldest.progress()
	}
	return label, time.Since(oldest.since)
}

// ReportProgress lets the work that Await has just started say how far it is. The function is called on the event loop.
func (h *Host) ReportProgress(report func() string) { h.awaited[len(h.awaited)-1].progress = report }

// Interrupt cancels all the work that the user waits for.
func (h *Host) Interrupt() {
	for _, work := range h.awaited {
		work.cancel()
	}
}
