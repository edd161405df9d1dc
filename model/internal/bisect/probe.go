package bisect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/hint"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// Probe is what the test did on one commit.
type Probe struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	// Depth counts the first parents from the commit where the search started.
	Depth   int     `json:"depth"`
	Verdict Verdict `json:"verdict"`
	// Detail is one line: the name that the commit lacks, the other failure, or why it cannot be tested.
	Detail string `json:"detail,omitempty"`
	Log    string `json:"log,omitempty"`
}

// Outcome is the verdict and its detail in words.
func (p Probe) Outcome() string {
	switch p.Verdict {
	case SameFailure:
		return "same failure"
	case Passes:
		return "passes"
	case LacksName:
		return "has no " + p.Detail + " yet"
	case DoesNotFit:
		return phrase.Join(": ", "the test does not compile", p.Detail)
	case OtherFailure:
		return phrase.Join(": ", "fails in another way", p.Detail)
	}
	return phrase.Join(": ", "cannot be tested", p.Detail)
}

// prober runs the failing test on old commits, and judges each run.
type prober struct {
	task    *task.Task
	scratch *trial.Scratch
	carrier carrier
	inv     invocation.Invocation
	// test is the failing one. Its ID is empty if the runner names no tests.
	test    testcase.Case
	code    testCode
	symptom symptom
	// notes are the runs so far, which have not been recorded yet.
	notes []ledger.Record
}

func (p *prober) probe(ctx context.Context, commit string) (Probe, error) {
	tree, err := p.carrier.onto(ctx, commit)
	if err != nil {
		return Probe{}, err
	}
	step := trial.Step{
		Purpose: trial.Bisect, Cmd: p.inv.ShellLine(), Invocations: []invocation.Invocation{p.inv}, Quiet: true,
	}
	run, err := p.scratch.RunOn(ctx, tree, step)
	if errors.Is(err, trial.ErrSetupFailed) {
		return Probe{Commit: commit, Verdict: Untestable, Detail: trial.ErrSetupFailed.Error()}, nil
	}
	if err != nil {
		return Probe{}, err
	}
	verdict, detail := p.judge(run)
	probe := Probe{Commit: commit, Verdict: verdict, Detail: oneLine(strings.ReplaceAll(detail, p.scratch.Dir()+"/", "")), Log: run.Log}
	note := evidence.NoteOf(run, fmt.Sprintf("bisect at %s: %s", git.Short(commit), probe.Outcome()))
	note.Stage = ledger.StageLocalize
	p.notes = append(p.notes, note)
	if verdict != Passes {
		missedData, err := p.carrier.claimData(ctx, commit, hint.MissedIn(run.Log))
		if err != nil {
			return Probe{}, err
		}
		if missedData {
			return p.probe(ctx, commit)
		}
	}
	return probe, nil
}

func (p *prober) judge(run trial.Result) (verdict Verdict, detail string) {
	if run.Report.Kind == runner.TimedOut {
		return Untestable, "it timed out"
	}
	if len(p.test.ID.Path) == 0 {
		return p.judgeByOutput(run)
	}
	test, hasRun := p.caseIn(run)
	hasFailed := test.Status == testcase.Failed
	verdict = p.symptom.in(symptomOf(test, p.code.lineAt))
	lacked := p.code.lackedIn(test.Message + "\n" + run.Report.BuildError)
	switch {
	case test.Status == testcase.Passed:
		return Passes, ""
	case hasFailed && verdict == SameFailure:
		return SameFailure, ""
	case hasFailed && verdict == Untestable:
		return Untestable, "it shows only a part of the failure"
	case lacked != "":
		return LacksName, lacked
	case run.Report.Kind == runner.BuildError && blamesOnlyTests(run.Report.BuildError):
		return DoesNotFit, run.Report.BuildError
	case run.Report.Kind == runner.BuildError:
		return Untestable, cmp.Or(run.Report.BuildError, "it does not build")
	case hasFailed:
		return OtherFailure, test.Message
	case hasRun:
		return Untestable, "the test is " + string(test.Status)
	}
	return Untestable, phrase.Join(": ", "the test did not run", run.Report.Excerpt)
}

var compilerPlace = lazyre.New(`(\S+\.\w+):\d+:\d+`)

func blamesOnlyTests(buildError string) bool {
	places := compilerPlace().FindAllStringSubmatch(buildError, -1)
	return len(places) > 0 && !slices.ContainsFunc(places, func(place []string) bool { return !ecosystem.IsTest(place[1]) })
}

// judgeByOutput is for a runner that names no tests. Other output may as well be a broken build, so it decides nothing.
func (p *prober) judgeByOutput(run trial.Result) (verdict Verdict, detail string) {
	switch {
	case run.IsGreen():
		return Passes, ""
	case run.IsRed() && p.symptom.in(symptomOf(caseOfOutput(run), p.code.lineAt)) == SameFailure:
		return SameFailure, ""
	}
	return Untestable, "its output is different"
}

// caseOfOutput stands for the failing test of a run that names none.
func caseOfOutput(run trial.Result) testcase.Case {
	const lastLines, lastBytes = 5, 4 << 10
	lines := strings.Split(strings.TrimSpace(termtext.Plain(runlog.Tail(run.Log, lastBytes))), "\n")
	ending := strings.Join(lines[max(len(lines)-lastLines, 0):], "\n")
	return testcase.Case{Message: cmp.Or(run.Report.Excerpt, ending)}
}

// caseIn finds the test among those of a run. Of several with its name, a failure counts.
func (p *prober) caseIn(run trial.Result) (found testcase.Case, hasRun bool) {
	note := evidence.NoteOf(run, "")
	_ = runlog.EachKeptCase(p.task, &note, func(c testcase.Case) { // a run that kept no list names none
		if slices.Equal(c.ID.Path, p.test.ID.Path) && found.Status != testcase.Failed {
			found = c
			hasRun = true
		}
	})
	return found, hasRun
}

func oneLine(text string) string {
	const longest = 200
	return phrase.Cut(strings.Join(strings.Fields(termtext.Plain(text)), " "), longest)
}
