package runlog

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

var errNoCasesKept = errors.New("the run kept no list of its tests")

// CasesCitation is a record that cites the run's list of tests as its log, so that the list is found and checked by
// the same rules. It cites nothing if the run kept none.
func CasesCitation(run *ledger.Record) *ledger.Record {
	if run.Cases == nil {
		return &ledger.Record{}
	}
	return &ledger.Record{Log: run.Cases.Name, SHA256: run.Cases.SHA256}
}

// EachKeptCase shows each test that the run kept to visit: those in its list, or in a log that is too long to have one.
func EachKeptCase(t *task.Task, run *ledger.Record, visit func(testcase.Case)) error {
	if run.Cases == nil {
		log, err := os.Stat(t.Folder.FindLog(run))
		if err != nil || run.Tests == nil || run.JUnit != "" || log.Size() <= trial.LongestListedLog {
			return errNoCasesKept
		}
		return eachLoggedCase(t, run, visit)
	}
	file, err := OpenCited(t, CasesCitation(run), runAgain)
	if err != nil {
		return err
	}
	defer file.Close()
	return testcase.Each(file, visit)
}

const runAgain = "run the tests again"

// OpenCited opens the file that a record cites. If that is gone or has changed, the error ends in the remedy.
func OpenCited(t *task.Task, record *ledger.Record, remedy string) (*os.File, error) {
	path := t.Folder.FindLog(record)
	if path == "" {
		return nil, advice.Error(fmt.Errorf("%s is gone", record.LogName()), advice.Do(advice.Restore, "bring it back"), advice.ByHand(remedy))
	}
	if record.SHA256 != "" && t.Workspace.Digests().Of(path) != record.SHA256 {
		return nil, fmt.Errorf("%s changed after it was recorded; %s", record.LogName(), remedy)
	}
	return os.Open(path)
}

// EachCase shows each test of a run to visit. A run that kept no list, as the plugin's, has its tests read from its log.
func EachCase(t *task.Task, run *ledger.Record, visit func(testcase.Case)) error {
	if run.Cases != nil {
		return EachKeptCase(t, run, visit)
	}
	return eachLoggedCase(t, run, visit)
}

func eachLoggedCase(t *task.Task, run *ledger.Record, visit func(testcase.Case)) error {
	log, err := OpenCited(t, run, runAgain)
	if err != nil {
		return err
	}
	defer log.Close()
	return runner.ReadCases(log, exitOf(run), func(c testcase.Case) {
		c.File = trial.RelativeTo(t.Root, c.File)
		visit(c)
	})
}

// Output reads at most that many bytes of a test's own part of a log. For a test that has none there, it is its message.
func Output(log string, c testcase.Case, most int) string {
	var text strings.Builder
	for _, span := range c.Output {
		text.WriteString(Part(log, span.Start, min(span.End-span.Start, int64(most-text.Len()))))
	}
	return cmp.Or(text.String(), c.Message)
}
