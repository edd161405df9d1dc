package suspects

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/tempdir"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

const (
	// mostRuns is how many runs may follow the one that found the failing test.
	mostRuns = 50
	// The passing tests get this much time in all, and one run of them gets no more than half.
	timeForPassingTests = time.Minute
)

// measure makes the runs that give coverage, and calls beforeRun before each.
func (s *search) measure(ctx context.Context, beforeRun func()) error {
	temp, err := tempdir.New()
	if err != nil {
		return err
	}
	defer temp.Remove()
	s.probes, err = ecosystem.Probes(ecosystem.Fault{
		Top: s.scratch.Dir(), Temp: temp.Path, Invocation: s.failure.Invocation, Tests: s.failure.Tests, File: s.test.file,
		OldSource: s.oldTestSource(ctx), MostRuns: mostRuns,
	})
	if err != nil {
		return err
	}
	whyNone := "it can be measured only for pytest, unittest, node --test, and go test without Ginkgo"
	if len(s.probes) > 0 {
		s.task.Workspace.Notify("coverage: the failing test, then passing ones; at most %d runs", mostRuns)
	}
	timeLeft := timeForPassingTests
	for s.hasProbeWorthRunning(timeLeft) {
		beforeRun()
		probe := s.probes[0]
		if probe.IsOptional {
			probe.Invocation.Timeout = min(timeLeft, timeForPassingTests/2)
		}
		run, err := s.run(ctx, probe, throwawayFiles(temp.Path))
		if err != nil {
			return err
		}
		if probe.IsOptional {
			timeLeft -= run.Duration
		}
		profiles, next := probe.Read(ecosystem.Probed{Exit: run.Exit, Passed: passedIn(run), Failed: run.IsRed()})
		for _, profile := range profiles {
			s.spectrum.add(profile)
		}
		s.probes = append(s.probes[1:], next...)
		s.runs++
		whyNone = whyNoProfile(run)
	}
	s.probes = nil
	s.whyNoCoverage = whyNone
	return nil
}

func (s *search) hasProbeWorthRunning(timeLeft time.Duration) bool {
	if len(s.probes) == 0 || s.runs > mostRuns {
		return false
	}
	return !s.probes[0].IsOptional || s.spectrum.hasFailure() && timeLeft > 0
}

// whyNoProfile explains a run that should have given the failing test's coverage.
func whyNoProfile(run trial.Result) string {
	switch {
	case run.IsGreen():
		return "the test passes when it is measured"
	case run.IsRed():
		return "the failing test left no record of what it ran"
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(run.Report.Excerpt), "\n")
	return phrase.Join(": ", "the run with coverage ended as "+string(run.Report.Kind), phrase.Cut(firstLine, 120))
}

// oldTestSource is the failing test's file on the base, if only tests have changed since.
func (s *search) oldTestSource(ctx context.Context) string {
	if s.failure.NeedsChange || !s.hasNewTests {
		return ""
	}
	return string(s.task.ReadIn(ctx, s.base, s.test.file))
}

// run leaves the failing code in the checkout.
func (s *search) run(ctx context.Context, probe ecosystem.Probe, files trial.Files) (trial.Result, error) {
	if !probe.IsOnBase {
		return s.runHere(ctx, probe.Invocation, files)
	}
	if err := s.scratch.Load(ctx, s.base); err != nil {
		return trial.Result{}, err
	}
	result, err := s.runHere(ctx, probe.Invocation, files)
	if err != nil {
		return result, err
	}
	return result, s.scratch.Load(ctx, s.failure.Tree)
}

func (s *search) runHere(ctx context.Context, inv invocation.Invocation, files trial.Files) (trial.Result, error) {
	step := trial.Step{Purpose: trial.Coverage, Cmd: inv.ShellLine(), Invocations: []invocation.Invocation{inv}, Quiet: true, Files: files}
	result, err := s.scratch.Run(ctx, step)
	if stopped, isStopped := errors.AsType[*trial.Interrupted](err); isStopped {
		err = stopped.Cause // no record may cite a log that is about to go
	}
	return result, err
}

func passedIn(run trial.Result) []testcase.Case {
	list, err := os.Open(run.Cases.Path)
	if err != nil {
		return nil // the run named no test
	}
	defer list.Close()
	var passed []testcase.Case
	for c, err := range testcase.Read(list) {
		if err == nil && c.Status == testcase.Passed {
			passed = append(passed, testcase.Case{ID: c.ID, Name: c.Name})
		}
	}
	return passed
}

// throwawayFiles is a temporary folder for the logs of runs that nobody will read.
type throwawayFiles string

func (f throwawayFiles) CreateLog(trial.Step) (*os.File, error) {
	return os.CreateTemp(string(f), "*.log")
}

func (f throwawayFiles) CasesPath(log string) string { return log + ".tests" }
