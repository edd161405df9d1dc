// Package uitest runs the cockpit, or one of its panes, without a terminal and without goroutines. Git, the ledger and
// test runs are real.
package uitest

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// Loop stands in for Bubble Tea's event loop. Commands wait in a queue until the test runs them, so the test decides
// what arrives late.
type Loop struct {
	// Update takes each message.
	Update func(tea.Msg) tea.Cmd
	queue  []pending
}

// pending is a command that has not run, or else the message that it returned.
type pending struct {
	cmd tea.Cmd
	msg tea.Msg
}

// Deliver gives a message to Update, and queues the command that it returns.
func (l *Loop) Deliver(msg tea.Msg) {
	batch, isBatch := msg.(tea.BatchMsg)
	if !isBatch {
		l.Queue(l.Update(msg))
	}
	for _, cmd := range batch {
		l.Queue(cmd)
	}
}

// Queue adds a command, which may be nil.
func (l *Loop) Queue(cmd tea.Cmd) {
	if cmd != nil {
		l.queue = append(l.queue, pending{cmd: cmd})
	}
}

// Pending is the length of the queue.
func (l *Loop) Pending() int { return len(l.queue) }

// Step advances one entry of the queue. The first step runs its command, and the second delivers the message.
func (l *Loop) Step(index int) {
	entry := l.queue[index]
	if entry.cmd != nil {
		l.queue[index] = pending{msg: entry.cmd()}
		return
	}
	l.queue = slices.Delete(l.queue, index, index+1)
	if entry.msg != nil {
		l.Deliver(entry.msg)
	}
}

// Settle steps in order until the queue is empty.
func (l *Loop) Settle() {
	for l.Pending() > 0 {
		l.Step(0)
	}
}

// Send delivers each message and settles after it.
func (l *Loop) Send(messages ...tea.Msg) {
	for _, msg := range messages {
		l.Deliver(msg)
		l.Settle()
	}
}

// Press sends keys, by their names in the action table.
func (l *Loop) Press(names ...string) {
	for _, name := range names {
		l.Send(Key(name))
	}
}

// Paste sends text as a terminal sends a paste.
func (l *Loop) Paste(text string) { l.Send(tea.PasteMsg{Content: text}) }
