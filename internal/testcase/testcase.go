// Package testcase describes one test and what happened to it in a run. Parsers produce these values; the counts,
// the `tests` command and the audit consume them.
package testcase

import "time"

// ID tells a test from every other test of the repository.
type ID struct {
	// Project is the folder of the test's project, relative to the repository's top; "" is the top itself.
	// Two projects may both have a test_total.
	Project string `json:"project,omitempty"`
	// Path leads from the outermost group to the test, such as a package, a test function and a subtest.
	Path []string `json:"path"`
}

// Status is how a test ended.
type Status string

// The ways in which a test can end.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// PassedOnRetry means that the test failed, and passed when its runner tried it again.
	PassedOnRetry Status = "passed-on-retry"
)

// Span is a part of a log, in bytes. End is the first byte after it.
type Span struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

// Case is one test in one run.
type Case struct {
	ID ID `json:"id"`
	// Name is what records and messages call the test. It is unique only within a project.
	Name   string `json:"name"`
	Status Status `json:"status"`
	// File is spelled as the runner spells it. Line is where in it the test failed, or else where it is declared.
	// Both are zero when the runner does not say.
	File     string        `json:"file,omitempty"`
	Line     int           `json:"line,omitempty"`
	Duration time.Duration `json:"duration,omitempty"`
	// Message says why the test failed or was skipped. Of a long one, only the start and the end are kept.
	Message string `json:"message,omitempty"`
	// Output is where the test's own text is in the log. Tests that run in parallel have several spans.
	// A test that was read from JUnit XML has none.
	Output []Span `json:"output,omitempty"`
}
