package pane

import (
	"context"

	tea "charm.land/bubbletea/v2"
	"github.com/drill-tui/drill-tui/model"
)

// StreamFunc is slow work that reports as it goes. It runs on another goroutine, as a Func does.
type StreamFunc[T any] func(ctx context.Context, d *model.Drill, report func(T)) error

// Stream is Replace for work that reports as it goes. Each report goes to each, in order, and then the end to ended.
// Once the slot has been cancelled, neither is called.
func Stream[T any](h *Host, slot *Latest, work StreamFunc[T], each func(T) tea.Cmd, ended func(error) tea.Cmd) tea.Cmd {
	slot.Cancel()
	ctx, cancel := context.WithCancel(h.Context)
	slot.cancel = cancel
	drill, giveBack := h.borrowDrill()
	reports := make(chan T)
	var failure error // may be read once reports is closed

	var awaitReport tea.Cmd
	awaitReport = func() tea.Msg {
		report, isOpen := <-reports
		return Done(func() tea.Cmd {
			isWanted := ctx.Err() == nil
			switch {
			case isOpen && isWanted:
				return tea.Batch(each(report), awaitReport)
			case isOpen:
				return awaitReport
			case isWanted:
				cancel()
				return tea.Batch(giveBack(), ended(failure))
			}
			return giveBack()
		})
	}
	h.streams.Go(func() {
		defer close(reports)
		failure = work(ctx, drill, func(report T) {
			select {
			case reports <- report:
			case <-ctx.Done():
			}
		})
	})
	return awaitReport
}
