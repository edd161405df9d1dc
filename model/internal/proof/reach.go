package proof

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/runner"
)

// tryOtherGuesses runs the first round again with the next plausible command, while no guess has shown tests running.
// It returns the first of the rounds that got furthest.
func (p *prover) tryOtherGuesses(ctx context.Context, red, green evidence.Run) (evidence.Run, evidence.Run, error) {
	if !p.plan.isGuessed {
		return red, green, nil
	}
	best := *p.plan
	for _, guess := range ecosystem.OtherGuesses(os.DirFS(p.task.Root), filesToGuessFrom(best.Files), p.task.FilesIn(ctx, best.Base)) {
		if reachOf(green) == showedTests {
			break
		}
		p.task.Workspace.Notify("That command showed no test running, so another one is tried.")
		guess = command.ShowingReported(p.task, guess)
		p.plan.Cmd = invocation.ShellLine(guess)
		p.plan.invocations = command.Invocations(p.task, command.Command{Line: p.plan.Cmd, JUnit: best.JUnit, Timeout: best.Timeout}, guess)
		otherRed, otherGreen, err := p.runRound(ctx, 1)
		if err != nil {
			return red, green, err
		}
		if reachOf(otherGreen) > reachOf(green) {
			best = *p.plan
			p.alsoTried = nil
			red, otherRed = otherRed, red
			green, otherGreen = otherGreen, green
		} else {
			p.alsoTried = append(p.alsoTried, p.plan.Cmd)
		}
		if err := p.noteFruitless(ctx, otherRed, otherGreen); err != nil {
			return red, green, err
		}
	}
	*p.plan = best
	return red, green, nil
}

func (p *prover) noteFruitless(ctx context.Context, red, green evidence.Run) error {
	return evidence.Append(ctx, p.task,
		evidence.NoteOf(red.Result, "A guessed command on the base."),
		evidence.NoteOf(green.Result, "A guessed command showed no test running with the fix."))
}

// reach is how far a command got with the fix. A later one is further.
type reach int

const (
	ranNothing reach = iota
	// passedSilently is a command that names no test. It may only build, or check types.
	passedSilently
	showedTests
)

func reachOf(green evidence.Run) reach {
	switch report := green.Report; {
	case report.Counts != runner.Counts{}, report.Kind == runner.Crashed, report.Kind == runner.TimedOut:
		return showedTests
	case report.Kind == runner.Passed:
		return passedSilently
	}
	return ranNothing
}

// whyNoTestRunsHere has a sentence for each changed test file, if none of them can run on this machine.
func (p *prover) whyNoTestRunsHere() []string {
	var reasons []string
	repo := os.DirFS(p.task.Root)
	for _, file := range p.plan.split.Paths(split.Test) {
		if reason := ecosystem.WhyNotRunHere(repo, file); reason != "" {
			reasons = append(reasons, reason)
		} else if len(ecosystem.TestsInFile(repo, file)) > 0 {
			return nil
		}
	}
	return reasons
}

// changedTestsNotRun names the changed tests, or else their files, if the runs named their tests and had none of these.
// It is empty wherever that is not certain.
func (p *prover) changedTestsNotRun(ctx context.Context, red, green evidence.Run) []string {
	if !green.Report.NamesPasses || green.Report.Counts == (runner.Counts{}) {
		return nil
	}
	functions, files := p.changedTests(ctx)
	mayHaveRun := false
	for _, run := range []evidence.Run{red, green} {
		err := runlog.EachKeptCase(p.task, &run.Record, func(c testcase.Case) {
			hasName := func(function string) bool { return strings.Contains(c.Name, function) }
			isInFile := func(file string) bool { return strings.HasSuffix(file, strings.TrimPrefix(c.File, "./")) } // also without a File
			mayHaveRun = mayHaveRun || slices.ContainsFunc(functions, hasName) || slices.ContainsFunc(files, isInFile)
		})
		isCutShort := run.Report.BuildError != "" || run.Report.Kind == runner.Crashed || run.Report.Kind == runner.TimedOut
		if err != nil || isCutShort || mayHaveRun {
			return nil
		}
	}
	return slices.Concat(functions, files)
}

// changedTests returns the test functions that are new or differ, and the changed test files in which there is no such one.
func (p *prover) changedTests(ctx context.Context) (functions, files []string) {
	for _, file := range p.plan.split.TestFiles(ctx) {
		if len(ecosystem.TestsInFile(os.DirFS(p.task.Root), file.Path)) == 0 {
			continue
		}
		old, now := file.Functions()
		maps.DeleteFunc(now, func(name, text string) bool { return old[name] == text })
		if len(now) == 0 {
			files = append(files, file.Path)
		}
		functions = append(functions, slices.Sorted(maps.Keys(now))...)
	}
	return functions, files
}
