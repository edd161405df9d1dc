package pane

import (
	tea "charm.land/bubbletea/v2"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/ui/internal/action"
)

// Messages from the root.
type (
	// Resized tells the tabs their new size.
	Resized Size
	// Shown tells a tab that it has come into view.
	Shown struct{}
	// Refreshed says that the host has a new status.
	Refreshed struct{ OtherTask bool }
	// LogsGrew says that a log was written to.
	LogsGrew struct{}
	// Tried says that the host's tryouts have changed, or that one of them has gone on.
	Tried struct{}
	// Clicked is a click inside the pane.
	Clicked struct{ Row, Column int }
)

// Messages that any pane may send.
type (
	// Request asks for an action as if its key had been pressed.
	Request action.ID
	// Failure is a panic, a stack trace or test output for Frames to show.
	Failure []byte
	// Symbol is a name or file:line for Blast to show; "" is the branch's diff. With Record it offers to record that.
	Symbol struct {
		Target string
		Record bool
	}
	// Launched is a job that this cockpit started.
	Launched model.Job
	// TryoutStarted says that the user has asked for a tryout, and wants to see it.
	TryoutStarted struct{}
	// Log is a record whose log or artifact Run should show.
	Log struct{ Record *ledger.Record }
	// FileDiff is a changed file for Review to show.
	FileDiff string
	// FileSelected is the changed file that the ladder's cursor has moved to. Review follows it, and takes no focus.
	FileSelected string
	// LedgerLine is a record for Ledger to show.
	LedgerLine int
	// UserWrote says that the user has just written to the ledger, or may have changed the code.
	UserWrote struct{}
	// UseTask switches the cockpit to a task; "" is the active one. Then, if set, follows once it has been read.
	UseTask struct {
		ID string
		// AsItStood shows a finished task at its last commit.
		AsItStood bool
		Then      func() tea.Cmd
	}
	// SkipGate moves the ladder on without recording anything.
	SkipGate struct{}
)

// Send returns the command that delivers a message.
func Send(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }
