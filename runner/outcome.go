package runner

import (
	"io"

	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

type (
	// Outcome is what a run showed, which its exit code alone does not say.
	Outcome = outcome.Kind
	// Counts are the numbers of tests that passed, failed and were skipped.
	Counts = outcome.Counts
	// Failure is one failing test.
	Failure = outcome.Failure
	// Report is what a log says about its tests. Its Runner is empty when the run is judged by its exit code only.
	Report = outcome.Report
	// LogReader is a writer that reads a log into a Report as it streams.
	LogReader = outcome.Reader
)

// The outcomes.
const (
	Passed     = outcome.Passed
	Failed     = outcome.Failed
	Crashed    = outcome.Crashed
	BuildError = outcome.BuildError
	NoTests    = outcome.NoTests
	NotRun     = outcome.NotRun
	TimedOut   = outcome.TimedOut
	Cancelled  = outcome.Cancelled
)

// NewLogReader returns a reader whose report shows each watched test that passed, however many others do.
func NewLogReader(watch ...string) *LogReader { return outcome.NewReader(watch...) }

// ReadJUnit reads a JUnit XML file that a run with the given exit code wrote.
func ReadJUnit(file io.Reader, exit int, watch ...string) (Report, error) {
	return outcome.ReadJUnit(file, exit, watch...)
}

// Mark is Passed or Failed when one line of plain text announces a test's result or a crash, and otherwise "".
func Mark(line string) Outcome { return outcome.Mark(line) }
