package ledger

// Suite is how the tests that a change can affect did with the fix, compared with the base.
type Suite struct {
	// Given means that the command was named for this run, so it may leave out tests that the change affects.
	Given  bool `json:"given,omitempty"`
	Passed int  `json:"passed"`
	// Broken tests fail with the fix, twice, and not on the base. BrokenRuns are builds and commands that do.
	Broken     []TestName `json:"broken,omitempty"`
	BrokenRuns []string   `json:"brokenRuns,omitempty"`
	// FailingNew tests were added or altered by the change, and fail with it.
	FailingNew []TestName `json:"failingNew,omitempty"`
	// The old version of a Weakened or a Rewritten test fails with the fix. Only the new version of a Rewritten one
	// fails on the base.
	Weakened      []TestName `json:"weakened,omitempty"`
	Rewritten     []TestName `json:"rewritten,omitempty"`
	FailingOnBase []TestName `json:"failingOnBase,omitempty"`
	// Flaky tests failed with the fix, and then passed.
	Flaky []TestName `json:"flaky,omitempty"`
	// NotCompiling has the test files whose old versions no longer build.
	NotCompiling []string `json:"notCompiling,omitempty"`
	// Unfinished says what did not run to its end, and why. It is empty for a complete suite.
	Unfinished []string `json:"unfinished,omitempty"`
	// ExitCodeOnly means that a command named no tests, so only its exit codes were compared.
	ExitCodeOnly bool `json:"exitCodeOnly,omitempty"`
	// WithFix has the base names of the logs of its runs with the fix, those of the old tests included.
	WithFix []string `json:"withFix,omitempty"`
}

// TestName is a test's name, and what tells it from others of that name.
type TestName struct {
	Name    string `json:"name"`
	Project string `json:"project,omitempty"`
	// Package is a Go test's.
	Package string `json:"package,omitempty"`
}

// Rate is how often each arm of a proof failed.
type Rate struct {
	Rounds      int `json:"rounds"`
	RedFailed   int `json:"redFailed"`
	GreenFailed int `json:"greenFailed"`
}
