package runlog

import (
	"fmt"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// TestsRequest chooses a run and some of its tests.
type TestsRequest struct {
	// Log is the path or the base name of the run's log. When empty it is the latest test run's.
	Log string
	// OnlyFailed leaves out every test that did not fail.
	OnlyFailed bool
}

// TestList is the tests of one run, in the order in which they ended.
type TestList struct {
	Task string `json:"task"`
	Cmd  string `json:"cmd"`
	Log  string `json:"log"`
	// Summary is the run's result in a word or two.
	Summary string `json:"summary"`
	Tests   []Test `json:"tests"`
	// Note says why some or all of the run's tests are not listed.
	Note string `json:"note,omitempty"`
}

// Test is one test of a run. File and Line are zero where its runner does not say.
type Test struct {
	Name       string          `json:"name"`
	Project    string          `json:"project"`
	Path       []string        `json:"path"`
	Status     testcase.Status `json:"status"`
	File       string          `json:"file"`
	Line       int             `json:"line"`
	DurationMs int64           `json:"durationMs"`
	Message    string          `json:"message"`
}

// ListTests returns the tests of one of the task's runs.
func ListTests(t *task.Task, request TestsRequest) (TestList, error) {
	run, err := FindRun(t, request.Log)
	if err != nil {
		return TestList{}, err
	}
	list := TestList{Task: t.ID, Cmd: run.Cmd, Log: t.Folder.FindLog(run), Summary: gate.RunSummary(run), Tests: []Test{}}
	named := 0
	err = EachCase(t, run, func(c testcase.Case) {
		named++
		if c.Status == testcase.Failed || !request.OnlyFailed {
			list.Tests = append(list.Tests, Test{
				Name: c.Name, Project: c.ID.Project, Path: c.ID.Path, Status: c.Status,
				File: c.File, Line: c.Line, DurationMs: c.Duration.Milliseconds(), Message: c.Message,
			})
		}
	})
	list.Note = whyIncomplete(run, named)
	return list, err
}

// FindRun finds the task's run with that log, or with "" its latest test run.
func FindRun(t *task.Task, log string) (*ledger.Record, error) {
	if log == "" {
		run := recorded.Latest(t.Records, func(r *ledger.Record) bool { return r.Kind == ledger.KindTest && !recorded.IsCarried(r) })
		if run == nil {
			return nil, advice.Error(fmt.Errorf("task %s has run no test yet", t.ID), advice.Do(advice.Prove, "run one"))
		}
		return run, nil
	}
	name := filepath.Base(log)
	run := recorded.First(t.Records, func(r *ledger.Record) bool { return r.LogName() == name && r.Exit != nil })
	if run == nil {
		return nil, fmt.Errorf("no finished run of task %s has the log %s; name one in %s, or none for the latest", t.ID, name, t.Folder.LogsDir())
	}
	return run, nil
}

func whyIncomplete(run *ledger.Record, named int) string {
	counted := recorded.TestCount(run.Tests)
	switch {
	case named < counted && run.Cases == nil && run.JUnit != "":
		return "This run kept only the counts of its results file. Run it again to list its tests."
	case named < counted:
		return fmt.Sprintf("The runner counts %s and names %d. Run it verbosely to name all.", phrase.Count(counted, "test"), named)
	case named == 0:
		return "The log names no test. If the runner can write JUnit XML, name that with --junit."
	}
	return ""
}
