// Package runner turns commands into logs: it runs them, reads what their output says about tests, keeps track of runs
// in progress, and provides scratch checkouts to run them in. It records nothing.
package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/runner/internal/outcome"
	"github.com/drill-tui/drill-tui/runner/internal/proc"
)

// A longer log is not synced: that would take longer than the run. Lost in a power cut, it fails its hash and proves nothing.
const longestSyncedLog = 16 << 20

const keptOfBrokenLog = 64 << 10

// Spec describes a run.
type Spec struct {
	Cmd string // a line for bash
	Dir string
	Env []string
	// Stdin is the command's input; nil is the null device.
	Stdin io.Reader
	// Log receives stdout and stderr, byte for byte.
	Log *os.File
	// Echo, if set, receives the same. Its errors are ignored.
	Echo    io.Writer
	Timeout time.Duration // zero is none
	// Watch names tests whose passing the report must show however many others pass.
	Watch []string
}

// Result is a finished run.
type Result struct {
	Exit     int
	Signal   string // such as SIGSEGV, when one ended the shell
	Sum      []byte // SHA-256 of the log
	Duration time.Duration
	Report   Report
}

var errTimedOut = errors.New("timed out")

// Run runs the command to its end, in constant memory. When ctx ends, the command is stopped and its outcome is Cancelled.
// An error means that the command did not start or that the log is incomplete.
func Run(ctx context.Context, spec Spec) (Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if spec.Timeout > 0 {
		defer time.AfterFunc(spec.Timeout, func() { stop(errTimedOut) }).Stop()
	}
	started := time.Now()
	process, err := proc.Start(proc.Command{Line: spec.Cmd, Dir: spec.Dir, Env: outcome.Env(spec.Env), Stdin: spec.Stdin})
	if err != nil {
		return Result{}, err
	}

	hash, reader := sha256.New(), outcome.NewReader(spec.Watch...)
	reader.Expect(spec.Cmd)
	var capturing sync.WaitGroup
	capturing.Go(func() {
		defer process.Close()
		if err = capture(process, spec, hash, reader); err != nil {
			stop(err)
		}
	})
	exit := process.Wait(ctx)
	capturing.Wait()
	if err != nil {
		// Left whole, a log that filled the disk would keep the next run from starting.
		if info, statErr := spec.Log.Stat(); statErr == nil {
			_ = spec.Log.Truncate(min(info.Size(), keptOfBrokenLog))
		}
		return Result{}, fmt.Errorf("the log could not be written, so the run proves nothing: %w; free some space and run it again", err)
	}

	result := Result{Exit: exit.Code, Signal: unix.SignalName(exit.Signal), Sum: hash.Sum(nil), Duration: time.Since(started)}
	result.Report = reader.Finish(exit.Code)
	if exit.Stopped && errors.Is(context.Cause(ctx), errTimedOut) {
		result.Exit, result.Report.Kind = outcome.ExitTimeout, TimedOut
	} else if exit.Stopped {
		result.Report.Kind = Cancelled
	}
	return result, nil
}

func capture(output io.Reader, spec Spec, observers ...io.Writer) error {
	if spec.Echo != nil {
		observers = append(observers, spec.Echo)
	}
	size, err := relay(io.TeeReader(output, spec.Log), observers...)
	if err != nil || size > longestSyncedLog {
		return err
	}
	return spec.Log.Sync()
}
