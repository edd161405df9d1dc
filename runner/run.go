// Package runner turns commands into logs: it runs them, reads what their output says about tests, keeps track of runs
// in progress, and provides scratch checkouts to run them in. It records nothing.
package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/diskerr"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/runner/internal/outcome"
	"github.com/drill-tui/drill-tui/runner/internal/proc"
)

// A longer log is not synced: that would take longer than the run. Lost in a power cut, it fails its hash and proves nothing.
const longestSyncedLog = 16 << 20

const keptOfBrokenLog = 64 << 10

// Invocation is one command for one project: its folder, its line, its variables, its results and its time limit.
type Invocation = invocation.Invocation

// Spec describes a run.
type Spec struct {
	Cmd string // a line for bash
	// Invocations are used in place of Cmd. They run in turn, also after one has failed, but not after one was
	// cancelled or timed out. Their folders and results are relative to Dir.
	Invocations []Invocation
	Dir         string
	Env         []string
	// Stdin is the command's input; nil is the null device.
	Stdin io.Reader
	// Log receives stdout and stderr, byte for byte.
	Log *os.File
	// Echo, if set, receives the same. Its errors are ignored.
	Echo io.Writer
	// Stdout, if set, receives only stdout, and must not fail. The log may then have the two streams out of order.
	Stdout io.Writer
	// Timeout is the limit for each invocation that has none of its own. Zero is none.
	Timeout time.Duration
	// Watch names tests whose passing the report must show however many others pass.
	Watch []string
	// OnCase, if set, is called for each test that the run names, one call at a time and before Run returns. It may
	// keep the case. The case's ID.Project is the invocation's Dir.
	OnCase func(Case)
	// CasesUpTo, if positive, is a size of the log. Of the tests that the log names beyond it, OnCase is sure to get only
	// those that passed on a retry. ReadCases finds them all later.
	CasesUpTo int64
	// StopAtFailure ends the run as Failed as soon as its log shows a failed test.
	StopAtFailure bool
	// LongestLog, if positive, ends the run as TimedOut once its log has more bytes than that.
	LongestLog int64
}

// Result is a finished run.
type Result struct {
	Exit     int    // the first one that is not zero
	Signal   string // such as SIGSEGV, when one ended the shell that gave Exit
	Sum      []byte // SHA-256 of the log
	Duration time.Duration
	Report   Report
	// CasesLeftOut means that the log has passed Spec.CasesUpTo.
	CasesLeftOut bool
	// Parts has an entry for each invocation that ran.
	Parts []Part
	// Warnings are sentences for the user, such as that a command did not write its results.
	Warnings []string
}

// Part is one invocation of a run: its exit code, and where its output starts and ends in the log.
type Part struct {
	Exit       int
	Start, End int64
}

// The causes of stopping a command, besides a cancellation.
var (
	errTimedOut     = errors.New("timed out")
	errFirstFailure = errors.New("a test failed")
)

// Run runs the commands to their end, in constant memory. When ctx ends, the run is stopped and its outcome is Cancelled.
// An error means that a command did not start, or that the log or the cases are incomplete.
func Run(ctx context.Context, spec Spec) (Result, error) {
	invocations := spec.Invocations
	if len(invocations) == 0 {
		invocations = []Invocation{{Line: spec.Cmd}}
	}
	started := time.Now()
	r := run{spec: spec, hash: sha256.New()}
	for i, each := range invocations {
		if i > 0 && ctx.Err() != nil {
			r.stoppedAs = Cancelled
			break
		}
		if err := r.invoke(ctx, each); err != nil {
			return Result{}, err
		}
		if r.stoppedAs != "" {
			break
		}
	}
	if r.logSize <= longestSyncedLog {
		if err := spec.Log.Sync(); err != nil {
			return Result{}, abandonLog(spec.Log, err)
		}
	}
	r.result.Sum = r.hash.Sum(nil)
	r.result.Duration = time.Since(started)
	r.result.Report = outcome.Merge(r.readings)
	if r.stoppedAs == Cancelled {
		r.result.Report.Kind = Cancelled
	}
	return r.result, nil
}

// run is what the invocations of one Run share.
type run struct {
	spec      Spec
	hash      hash.Hash
	logSize   int64
	readings  []outcome.Reading
	result    Result
	stoppedAs Outcome // TimedOut, Cancelled or Failed, once no further invocation may start
}

// invoke runs one invocation and adds what it showed to the run.
func (r *run) invoke(ctx context.Context, inv Invocation) error {
	source, err := r.prepareSource(inv)
	if err != nil {
		return err
	}
	defer source.remove()
	options := outcome.Options{Watch: r.spec.Watch, Offset: r.logSize, OnCase: inProject(inv.Dir, r.spec.OnCase)}
	logOptions := options
	if !source.logCounts {
		logOptions.OnCase = nil
	}
	if source.files == nil {
		logOptions.CasesUpTo = r.spec.CasesUpTo
	}
	reader := outcome.NewCaseReader(logOptions)
	reader.Expect(inv.ShellLine())
	inv.Line = source.line
	exit, err := r.execute(ctx, inv, source.env, reader)
	if err != nil {
		return err
	}
	reading, err := reader.End(exit.Code)
	if err != nil {
		return err
	}
	reading = r.withFirstBuildError(reading, options.Offset)
	switch {
	case r.stoppedAs == TimedOut:
		exit.Code = outcome.ExitTimeout
		reading.Kind = TimedOut
	case r.stoppedAs != "":
		reading.Kind = r.stoppedAs
	case source.files != nil && reading.Kind != TimedOut:
		reading, err = r.readResults(source, options, exit.Code, reading)
		if err != nil {
			return err
		}
	}
	r.readings = append(r.readings, reading)
	if logOptions.CasesUpTo > 0 && r.logSize > logOptions.CasesUpTo {
		r.result.CasesLeftOut = true
	}
	r.result.Parts = append(r.result.Parts, Part{Exit: exit.Code, Start: options.Offset, End: r.logSize})
	if r.result.Exit == 0 {
		r.result.Exit = exit.Code
		r.result.Signal = unix.SignalName(exit.Signal)
	}
	return nil
}

// execute runs the invocation's process, and copies its output to the log, the hash, the echo and the reader.
func (r *run) execute(ctx context.Context, inv Invocation, env []string, reader outcome.CaseReader) (proc.Exit, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if timeout := cmp.Or(inv.Timeout, r.spec.Timeout); timeout > 0 {
		timer := time.AfterFunc(timeout, func() { stop(errTimedOut) })
		defer timer.Stop()
	}
	if inv.Dir != "" {
		inv.Dir = "./" + inv.Dir // or cd would look in $CDPATH first
	}
	process, err := proc.Start(proc.Command{
		Line: inv.ShellLine(), Dir: r.spec.Dir, Env: env, Stdin: r.spec.Stdin, Stdout: r.spec.Stdout,
	})
	if err != nil {
		return proc.Exit{}, err
	}
	observers := []io.Writer{r.hash, &limitWatcher{spec: r.spec, reader: reader, size: r.logSize, stop: stop}}
	if r.spec.Echo != nil {
		observers = append(observers, r.spec.Echo)
	}
	copied := make(chan error)
	go func() {
		size, err := relay(io.TeeReader(process, r.spec.Log), observers...)
		r.logSize += size
		if err != nil {
			stop(err)
		}
		_ = process.Close()
		copied <- err
	}()
	exit := process.Wait(ctx)
	if err := <-copied; err != nil {
		return proc.Exit{}, abandonLog(r.spec.Log, err)
	}
	if exit.Stopped {
		r.stoppedAs = outcomeOfStop(context.Cause(ctx))
	}
	return exit, nil
}

func outcomeOfStop(cause error) Outcome {
	switch {
	case errors.Is(cause, errTimedOut):
		return TimedOut
	case errors.Is(cause, errFirstFailure):
		return Failed
	}
	return Cancelled
}

// limitWatcher feeds a log to its reader, and stops the command when the log passes one of the spec's limits.
type limitWatcher struct {
	spec   Spec
	reader outcome.CaseReader
	size   int64
	stop   context.CancelCauseFunc
}

func (l *limitWatcher) Write(chunk []byte) (int, error) {
	n, err := l.reader.Write(chunk)
	l.size += int64(n)
	if l.spec.StopAtFailure && l.reader.Counts().Failed > 0 {
		l.stop(errFirstFailure)
	}
	if l.spec.LongestLog > 0 && l.size > l.spec.LongestLog {
		l.stop(errTimedOut)
	}
	return n, err
}

// abandonLog shortens a log that could not be written, and explains the error. Left whole, a log that filled the disk
// would keep the next run from starting.
func abandonLog(log *os.File, cause error) error {
	if info, err := log.Stat(); err == nil {
		_ = log.Truncate(min(info.Size(), keptOfBrokenLog))
	}
	return fmt.Errorf("the log could not be written, so the run proves nothing: %w", diskerr.WithRemedy(cause, filepath.Dir(log.Name())))
}
