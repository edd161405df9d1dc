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
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/runner"
)

// tryOtherGuesses runs the first round again with the next plausible command, while a guessed one reaches no test. If
// none does, it returns the round as it is.
func (p *prover) tryOtherGuesses(ctx context.Context, red, green evidence.Run) (evidence.Run, evidence.Run, error) {
	if !p.plan.isGuessed || reachedTests(green) {
		return red, green, nil
	}
	first := *p.plan
	for _, guess := range ecosystem.OtherGuesses(os.DirFS(p.task.Root), filesToGuessFrom(first.Files), contentOn(ctx, p.task, first.Base)) {
		p.task.Workspace.Notify("That command reached no test, so another one is tried.")
		guess = command.ShowingReported(p.task, guess)
		p.plan.Cmd = invocation.ShellLine(guess)
		p.plan.invocations = command.Invocations(p.task, command.Command{Line: p.plan.Cmd, JUnit: first.JUnit, Timeout: first.Timeout}, guess)
		otherRed, otherGreen, err := p.runRound(ctx, 1)
		if err != nil {
			return red, green, err
		}
		if reachedTests(otherGreen) {
			p.alsoTried = nil
			return otherRed, otherGreen, p.noteFruitless(ctx, red, green)
		}
		p.alsoTried = append(p.alsoTried, p.plan.Cmd)
		if err := p.noteFruitless(ctx, otherRed, otherGreen); err != nil {
			return red, green, err
		}
	}
	*p.plan = first
	return red, green, nil
}

func (p *prover) noteFruitless(ctx context.Context, red, green evidence.Run) error {
	return evidence.Append(ctx, p.task,
		evidence.NoteOf(red.Result, "A guessed command on the base."),
		evidence.NoteOf(green.Result, "A guessed command reached no test with the fix."))
}

// reachedTests is false where another command might do better.
func reachedTests(green evidence.Run) bool {
	report := green.Report
	return report.Counts != runner.Counts{} || slices.Contains([]runner.Outcome{runner.Passed, runner.Crashed, runner.TimedOut}, report.Kind)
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
		old, _ := testsource.Functions(file.Path, file.Before)
		now, _ := testsource.Functions(file.Path, file.After)
		maps.DeleteFunc(now, func(name, text string) bool { return old[name] == text })
		if len(now) == 0 {
			files = append(files, file.Path)
		}
		functions = append(functions, slices.Sorted(maps.Keys(now))...)
	}
	return functions, files
}
