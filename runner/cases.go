package runner

import (
	"fmt"
	"io"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

// Case is one test in one run.
type Case = testcase.Case

// ReadCases calls onCase for each test that the log of a finished run names. Their ID.Project is empty.
func ReadCases(log io.Reader, exit int, onCase func(Case)) error {
	reader := outcome.NewCaseReader(outcome.Options{OnCase: onCase})
	if _, err := io.Copy(reader, log); err != nil {
		return fmt.Errorf("read the log: %w", err)
	}
	_, err := reader.End(exit)
	return err
}

// inProject returns a function that puts each case in the project and passes it on. It is nil when onCase is.
func inProject(project string, onCase func(Case)) func(Case) {
	if onCase == nil {
		return nil
	}
	return func(c Case) {
		c.ID.Project = project
		onCase(c)
	}
}
