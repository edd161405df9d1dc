// Package guide describes the steps that the demo takes for the user. The cockpit offers each one when its gate comes up.
package guide

// Guide is the demo's part in a drill.
type Guide struct {
	// Before returns the step that has to come before the named gate, or nil.
	Before func(gate string) *Step
	// EdgeCase and CommitMessage fill in their prompts.
	EdgeCase      string
	CommitMessage string
}

// Step is an edit of the project, a tool that is started, or one after the other.
type Step struct {
	// Label completes "Enter will …".
	Label string
	// Text explains the step before it is taken.
	Text string
	Do   func() error
	// Then, if set, is started after Do.
	Then Tool
}

// Tool is something that the user could start with a key.
type Tool int

// The tools that a step can start. Each chooses its tests as it does on the command line.
const (
	NoTool Tool = iota
	Suspects
	Bisect
	Prove
	Watch
)
