package gate

import "github.com/drill-tui/drill-tui/model/internal/advice"

// Code names a kind of doubt.
type Code string

// The doubts that no waiver covers.
const (
	LogMissing    Code = "log-missing"
	LogAltered    Code = "log-altered"
	LogReused     Code = "log-reused"
	LedgerAltered Code = "ledger-altered"
	Stale         Code = "stale"
)

// The doubts that a person may waive.
const (
	NotRun           Code = "not-run"
	BuildError       Code = "build-error"
	TimedOut         Code = "timed-out"
	NoTests          Code = "no-tests"
	NotBase          Code = "not-base"
	DifferentTest    Code = "different-test"
	TestChanged      Code = "test-changed"
	NoFix            Code = "no-fix"
	Contradicted     Code = "contradicted"
	OtherCheckFailed Code = "other-check-failed"
	BreaksTests      Code = "breaks-tests"
	TestWeakened     Code = "test-weakened"
	SuiteNotRun      Code = "suite-not-run"
	OtherBase        Code = "other-base"
)

// Waivable reports whether a person may accept a doubt of this kind.
func (c Code) Waivable() bool {
	return c != LogMissing && c != LogAltered && c != LogReused && c != LedgerAltered && c != Stale
}

// Remedy is the action that clears a doubt.
type Remedy string

// The remedies.
const (
	// Redo makes the gate's record again: the run, the review or the PR body.
	Redo     Remedy = "redo"
	Prove    Remedy = "prove"
	Commit   Remedy = "commit"
	RunSuite Remedy = "suite"
	// Waive is offered where repeating the step on the same code cannot help.
	Waive Remedy = "waive"
)

// Doubt is a reason not to trust the record that closes a gate.
type Doubt struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Next is how to clear it. Fix is the same, worded for the command line, and Remedy is its kind.
	Next   *advice.Advice `json:"next"`
	Fix    string         `json:"fix"`
	Remedy Remedy         `json:"remedy"`
	// Advice is the part of Fix that only the user can do, for a front end that offers the remedy itself.
	Advice string `json:"-"`
	// Waiver is the reason given for accepting the doubt, if someone has; WaivedBy is who.
	Waiver   string `json:"waiver,omitempty"`
	WaivedBy string `json:"waivedBy,omitempty"`
	// Against is the log of the other record, in a doubt about two.
	Against string `json:"against,omitempty"`
}
