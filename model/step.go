package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/runner"
)

// How many passing tests a record names, besides those that failed in red.
const namedPasses = 10

// step is one command of a job.
type step struct {
	name  string // what viewers call it, such as "red"
	kind  ledger.Kind
	arm   ledger.Arm
	label string // in the log's name; the kind when empty
	cmd   string
	dir   string   // the task's root when empty
	env   []string // this process's when nil
	stdin io.Reader
	// timeout is none when zero.
	timeout time.Duration
	// junit is a results file that the command writes, absolute or relative to dir.
	junit string
	// watch names the tests whose passing the record must show.
	watch []string
	// quiet keeps its output off the terminal. It is in the log all the same.
	quiet bool
}

// execution is a finished step. Its record has not been appended.
type execution struct {
	runner.Result
	record ledger.Record
}

// execute runs a step and writes its log. If it is cancelled or its log is lost, the ledger gets a note and the caller an error.
func (s *supervisor) execute(ctx context.Context, st step) (execution, error) {
	log, err := s.task.CreateLog(cmp.Or(st.label, string(st.kind)), st.arm)
	if err != nil {
		return execution{}, fmt.Errorf("create the log: %w", err)
	}
	defer log.Close()
	if err := s.Announce(st.name, log.Name()); err != nil {
		return execution{}, errors.Join(err, os.Remove(log.Name()))
	}
	if st.dir = cmp.Or(st.dir, s.task.root); st.env == nil {
		st.env = git.Environ()
	}
	s.drill.notify("%s: %s", st.name, st.cmd)
	results, echo := watchJUnit(st), s.drill.options.Echo
	if st.quiet {
		echo = nil
	}
	result, err := runner.Run(ctx, runner.Spec{
		Cmd: st.cmd, Dir: st.dir, Env: st.env, Stdin: st.stdin, Log: log, Echo: echo, Timeout: st.timeout, Watch: st.watch,
	})
	if err == nil {
		err = checkCompleted(result, log)
	}
	if err != nil {
		note := ledger.Record{Kind: ledger.KindNote, Stage: st.kind.Stage(), Cmd: st.cmd, Note: st.name + ": " + err.Error(), Log: log.Name()}
		if errors.Is(err, ErrCancelled) {
			note.Outcome, note.SHA256 = string(runner.Cancelled), ledger.Digest(result.Sum)
		}
		_ = s.record(ctx, note) // the first error is the one to report
		return execution{}, err
	}
	if st.junit != "" && result.Report.Kind != runner.TimedOut {
		result.Report = results.read(s.drill, result)
	}
	return execution{Result: result, record: recordOf(st, result, log.Name())}, nil
}

func checkCompleted(result runner.Result, log *os.File) error {
	if result.Report.Kind == runner.Cancelled {
		return ErrCancelled
	}
	written, _ := log.Stat()
	if named, err := os.Stat(log.Name()); err != nil || !os.SameFile(written, named) {
		return fmt.Errorf("the log %s was removed during the run, so it proves nothing; run it again", log.Name())
	}
	return nil
}

func recordOf(st step, result runner.Result, log string) ledger.Record {
	record := ledger.Record{
		Kind: st.kind, Arm: st.arm, Cmd: st.cmd, Exit: &result.Exit, SHA256: ledger.Digest(result.Sum), Log: log,
		Outcome: string(result.Report.Kind), Tests: testsOf(result.Report), DurationMs: max(result.Duration.Milliseconds(), 1),
	}
	switch kind := result.Report.Kind; {
	case kind == runner.TimedOut:
		record.Note = "timed out"
	case result.Signal != "":
		record.Note = "killed by " + result.Signal
	case st.kind == ledger.KindHygiene && kind != runner.NotRun:
		// A linter's findings may look like a build error, and it runs no tests.
		if record.Outcome = string(runner.Passed); result.Exit != 0 {
			record.Outcome = string(runner.Failed)
		}
	}
	if record.Tests != nil {
		others := 0
		record.Tests.Passing = slices.DeleteFunc(slices.Clone(record.Tests.Passing), func(name string) bool {
			if slices.Contains(st.watch, name) {
				return false
			}
			others++
			return others > namedPasses
		})
	}
	return record
}

// testsOf is nil for a run that is judged by its exit code only.
func testsOf(report runner.Report) *ledger.Tests {
	if report.Runner == "" {
		return nil
	}
	tests := &ledger.Tests{
		Runner: report.Runner, Passed: report.Counts.Passed, Failed: report.Counts.Failed, Skipped: report.Counts.Skipped,
		Passing: report.Passing, NamesPasses: report.NamesPasses,
	}
	for _, failure := range report.Failures {
		tests.Failures = append(tests.Failures, ledger.FailedTest{Name: failure.Name, Func: failure.Func, File: failure.File})
	}
	return tests
}

// executeInPlace runs a step in the user's working tree, and binds its record to the code before and after.
func (s *supervisor) executeInPlace(ctx context.Context, st step) (execution, error) {
	var own []string
	if st.junit != "" && filepath.IsLocal(st.junit) {
		own = append(own, st.junit)
	}
	before, err := s.drill.snapshot(ctx, s.task, own...)
	if err != nil {
		return execution{}, err
	}
	st.env = s.task.environ(ctx)
	run, err := s.execute(ctx, st)
	run.record.JUnit = st.junit
	if err != nil || before == nil {
		return run, err
	}
	after, err := s.drill.snapshot(context.WithoutCancel(ctx), s.task, own...)
	if err != nil {
		return execution{}, err
	}
	run.record.Head, run.record.Branch = before.Head.Commit, before.Head.Branch
	run.record.Tree, run.record.TreeAfter = before.Tree, after.Tree
	return run, nil
}

// environ is the environment of a run in place.
func (t *task) environ(ctx context.Context) []string {
	var files []string
	if t.repo != nil {
		files, _ = t.repo.Files(ctx) // without them, no cache is trusted
	}
	return ecosystem.InPlaceEnv(t.root, files, git.Environ())
}
