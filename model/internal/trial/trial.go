// Package trial runs invocations, in the user's working tree or on any tree in the scratch checkout, and returns what
// happened. It knows no ledger: its caller decides whether a trial becomes evidence.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/drill-tui/drill-tui/internal/config"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/findings"
	"github.com/drill-tui/drill-tui/runner"
)

// Purpose is what a step is run for. It is also what viewers call the step.
type Purpose string

// The purposes of a step.
const (
	Red           Purpose = "red"
	Green         Purpose = "green"
	Hygiene       Purpose = "hygiene"
	HygieneOnBase Purpose = "hygiene on base"
	Edge          Purpose = "edge"
	Hunk          Purpose = "hunk"
	Suite         Purpose = "suite"
	SuiteAgain    Purpose = "suite's failures"
	SuiteOnBase   Purpose = "suite on base"
	OldTests      Purpose = "old tests"
	NewOnBase     Purpose = "new tests on base"
	FailingTest   Purpose = "failing test"
	Coverage      Purpose = "coverage"
	Bisect        Purpose = "bisect"
	Review        Purpose = "review"
	Setup         Purpose = "setup"
	Tryout        Purpose = "try"
)

// IsLinter reports whether the step runs a linter, and not tests.
func (p Purpose) IsLinter() bool { return p == Hygiene || p == HygieneOnBase }

// Step is one run of a command, which gives one log.
type Step struct {
	Purpose Purpose
	// Number counts this step, from 1, among Total of its purpose. Both are zero for a single one.
	Number, Total int
	// Label goes into the log's name.
	Label string
	// Cmd is the shell line that the user knows, and Invocations are what runs.
	Cmd         string
	Invocations []invocation.Invocation
	Stdin       io.Reader
	// Stdout, if set, receives what the command writes to its stdout. The log has both streams.
	Stdout io.Writer
	// Env holds further variables.
	Env []string
	// Watch names the tests whose passing the report must show.
	Watch []string
	// Quiet keeps the output off the terminal. It is in the log all the same.
	Quiet bool
	// OnlyOutcome is for a step of which nothing matters but whether a test fails. It ends at the first failure, and
	// keeps no list of its tests.
	OnlyOutcome bool
	// LongestLog, if positive, ends the step like a time limit once it has written that many bytes.
	LongestLog int64
	// Files, if set, takes the log in place of the job's, and nobody is told of the step. It is for many small runs.
	Files Files

	// mayGoUnlisted means that the log can stand in for the list of tests.
	mayGoUnlisted bool
}

// Name is what viewers call the step, such as "red" or "hunk 2/5".
func (s Step) Name() string {
	if s.Total > 1 {
		return fmt.Sprintf("%s %d/%d", s.Purpose, s.Number, s.Total)
	}
	return string(s.Purpose)
}

// Result is a finished step.
type Result struct {
	runner.Result
	Step Step
	// Log is the path of its output.
	Log string
	// Cases is the list of its tests. Its Path is "" when the run named none.
	Cases CasesFile
	// Retried names the tests that passed only on a retry. It is capped, but has every watched one.
	Retried []string
	// Before and After are the working tree around a step in place. They are nil in the scratch checkout and outside git.
	Before, After *git.Snapshot
	// Strays has git's ids of the strays of Before.
	Strays map[string]string
}

// IsRed reports whether a test really failed.
func (r Result) IsRed() bool {
	return r.Exit != 0 && (r.Report.Kind == runner.Failed || r.Report.Kind == runner.Crashed)
}

// IsGreen reports whether tests really passed.
func (r Result) IsGreen() bool { return r.Exit == 0 && r.Report.Kind == runner.Passed }

// Files says where steps write.
type Files interface {
	// CreateLog creates the log of a step that is about to start.
	CreateLog(step Step) (*os.File, error)
	// CasesPath is where the list of a log's tests goes.
	CasesPath(log string) string
}

// Runner runs the steps of one job.
type Runner struct {
	// ID is shared by the job's steps.
	ID string
	// Root is the top of the working tree, and Repo its repository; that is nil outside git.
	Root   string
	Repo   *git.Repo
	Config *config.Config
	Files  Files
	// Snapshot captures the working tree without the results that the invocations write.
	Snapshot func(context.Context, ...invocation.Invocation) (*git.Snapshot, error)
	// Echo, if set, receives the output of the steps.
	Echo   io.Writer
	Notify func(format string, args ...any)
}

// ErrCancelled means that a run was stopped before it ended.
var ErrCancelled = errors.New("cancelled; it proves nothing, and earlier evidence stands")

// Interrupted is a step that was cancelled, could not start, or lost its log. It proves nothing.
type Interrupted struct {
	Step Step
	Log  string
	// Sum is the hash of a cancelled step's log.
	Sum   []byte
	Cause error
}

func (e *Interrupted) Error() string { return e.Cause.Error() }

func (e *Interrupted) Unwrap() error { return e.Cause }

// InPlace runs a step in the user's working tree, and captures the code before and after.
func (r *Runner) InPlace(ctx context.Context, step Step) (Result, error) {
	before, err := r.Snapshot(ctx, step.Invocations...)
	if err != nil {
		return Result{}, err
	}
	var strays map[string]string
	if r.Repo != nil {
		strays = r.Repo.StrayIDs(ctx, before)
	}
	step.mayGoUnlisted = len(step.Invocations) == 1 && step.Invocations[0].Dir == "" // a log does not name the tests' project
	result, err := r.Unobserved(ctx, step)
	if err != nil {
		return Result{}, err
	}
	result.Before = before
	result.Strays = strays
	result.After, err = r.Snapshot(context.WithoutCancel(ctx), step.Invocations...)
	return result, err
}

// Unobserved is InPlace without the captures, for a step that will not be evidence.
func (r *Runner) Unobserved(ctx context.Context, step Step) (Result, error) {
	var files []string
	if r.Repo != nil {
		files, _ = r.Repo.Files(ctx) // without them, no cache is trusted
	}
	return r.run(ctx, step, r.Root, ecosystem.InPlaceEnv(r.Root, files, git.Environ()))
}

// run runs a step in the checkout whose top is dir.
func (r *Runner) run(ctx context.Context, step Step, dir string, env []string) (Result, error) {
	files := cmp.Or(step.Files, r.Files)
	log, err := files.CreateLog(step)
	if err != nil {
		return Result{}, err
	}
	defer log.Close()
	if step.Files == nil {
		r.Notify("%s: %s", step.Name(), step.Cmd)
	}
	if step.Purpose != Review { // a reviewer is often an agent itself
		env = ecosystem.WithoutAgentVariables(env)
	}
	spec := runner.Spec{
		Invocations: step.Invocations, Dir: dir, Env: slices.Concat(env, step.Env), Stdin: step.Stdin, Stdout: step.Stdout, Log: log,
		Timeout: r.Config.RunTimeout(), Watch: step.Watch, StopAtFailure: step.OnlyOutcome, LongestLog: step.LongestLog,
	}
	if !step.Quiet {
		spec.Echo = r.Echo
	}
	cases := newCasesWriter(files.CasesPath(log.Name()), dir)
	result := Result{Step: step, Log: log.Name()}
	if !step.OnlyOutcome {
		spec.OnCase = func(c runner.Case) {
			cases.add(c)
			result.Retried = testcase.AppendRetried(result.Retried, c, step.Watch)
		}
	}
	if step.mayGoUnlisted {
		spec.CasesUpTo = LongestListedLog
	}
	result.Result, err = runner.Run(ctx, spec)
	if err == nil {
		err = checkCompleted(result.Result, log)
	}
	if err == nil && result.CasesLeftOut {
		cases.discard()
	} else if err == nil {
		result.Cases, err = cases.finish()
	}
	if err != nil {
		cases.discard()
		return Result{}, &Interrupted{Step: step, Log: log.Name(), Sum: result.Sum, Cause: err}
	}
	if step.Purpose.IsLinter() && result.Exit == 0 && findings.NeverStarted(step.Cmd, result.Log) {
		result.Report.Kind = runner.NotRun
	}
	for _, warning := range result.Warnings {
		r.Notify("%s", warning)
	}
	return result, nil
}

// LongestListedLog is the size of a log up to which a run in place keeps a list of its tests. A longer log is
// read again when they are needed: its list can be larger than it, and take longer to write than the run took.
const LongestListedLog = 16 << 20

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
