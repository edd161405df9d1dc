// Package guide describes the edits that the demo makes for the user. The cockpit offers each one when its gate comes up.
package guide

// Guide is the demo's part in a drill.
type Guide struct {
	// Before returns the step that has to come before the named gate, or nil.
	Before func(gate string) *Step
	// EdgeCase and CommitMessage fill in their prompts.
	EdgeCase      string
	CommitMessage string
}

// Step is one edit of the project.
type Step struct {
	// Label completes "Enter will …".
	Label string
	// Text shows the edit before it is made.
	Text string
	Do   func() error
}
