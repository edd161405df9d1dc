package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// SuiteRung is the id of the rung under green. It has the shape of a gate, but the verdict does not count it.
const SuiteRung gate.ID = "suite"

// Rungs are the rows of the ladder: the eight gates, with the suite under green. Red and green are worded by what they
// say of the user's code, such as "fails on base".
func (s Status) Rungs() []gate.Gate {
	var rungs []gate.Gate
	for _, g := range s.Gates {
		rungs = append(rungs, s.reworded(g))
		if g.ID == gate.Green {
			rungs = append(rungs, suiteRung(s.Suite))
		}
	}
	return rungs
}

// doubtWords say in a few words what a doubt is about, where its code does not.
var doubtWords = map[gate.Code]string{
	gate.BuildError:       "does not build",
	gate.NoTests:          "no test ran",
	gate.NotBase:          "not run on base",
	gate.DifferentTest:    "not red's test",
	gate.BreaksTests:      "breaks other tests",
	gate.TestWeakened:     "weakens a test",
	gate.SuiteNotRun:      "needs the suite",
	gate.OtherCheckFailed: "a check failed",
}

func (s Status) reworded(g gate.Gate) gate.Gate {
	if doubt := g.OpenDoubt(); doubt != nil {
		g.Summary = cmp.Or(doubtWords[doubt.Code], strings.ReplaceAll(string(doubt.Code), "-", " "))
		return g
	}
	run := g.Record
	isTestRun := run != nil && run.Exit != nil && (g.ID == gate.Red || g.ID == gate.Green)
	if !isTestRun || g.State == gate.Waived || !recorded.AsRun(run).IsConclusive() {
		return g
	}
	failing := failingNames(run)
	switch {
	case g.ID == gate.Red && run.Passed():
		g.Summary = "passes on base"
	case g.ID == gate.Red && g.OK && run.Rate() != nil:
		g.Summary = fmt.Sprintf("fails %d of %d on base", run.Rate().RedFailed, run.Rate().Rounds)
	case g.ID == gate.Red && g.OK:
		g.Summary = "fails on base"
		if failing != "" {
			g.Detail = "Without the fix: " + failing + "."
		}
	case g.ID == gate.Green && g.OK:
		g.Summary = "passes with fix"
	case g.ID == gate.Green && !run.Passed():
		g.Summary = failureSummary(run, s.Gate(gate.Red).Record)
		if failing != "" {
			g.Detail = "With the fix: " + failing + "."
		}
	}
	return g
}

// failingNames is such as "TestSet fails", or "" for a run that names no failure.
func failingNames(run *ledger.Record) string {
	const named, longest = 2, 160
	names := recorded.FailingNames(run.Tests)
	// A group fails with its member, so only the member is worth naming.
	names = slices.DeleteFunc(slices.Clone(names), func(group string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, group+"/") })
	})
	if len(names) == 0 {
		return ""
	}
	return termtext.Line(phrase.Cut(phrase.List(names, named), longest)) + " " + failVerb(len(names))
}

// failureSummary words a green that failed. It says "still" unless a test fails that did not fail in red.
func failureSummary(green, red *ledger.Record) string {
	switch {
	case recorded.AsRun(green).Result() == runner.Crashed:
		return "crashes with fix"
	case green.Tests == nil || green.Tests.Failed == 0:
		return "fails with fix"
	}
	count := green.Tests.Failed
	isNew := func(name string) bool { return red == nil || !slices.Contains(recorded.FailingNames(red.Tests), name) }
	if slices.ContainsFunc(recorded.FailingNames(green.Tests), isNew) {
		return phrase.Thousands(count) + " " + failVerb(count) + " with fix"
	}
	return phrase.Thousands(count) + " still " + failVerb(count)
}

func failVerb(count int) string {
	if count == 1 {
		return "fails"
	}
	return "fail"
}

func suiteRung(suite *gate.Suite) gate.Gate {
	rung := gate.Gate{ID: SuiteRung, State: gate.Open, Summary: "not run", Detail: "The other tests have not run on this code."}
	if suite == nil {
		return rung
	}
	rung.Record = suite.Record
	rung.Detail = suite.Line
	found := suite.Record.Suite
	broken := len(recorded.BrokenNames(found))
	switch {
	case broken > 0:
		rung.Summary = phrase.Thousands(broken) + " newly failing"
	case !suite.OK:
		rung.Summary = phrase.Thousands(len(found.Weakened)) + " weakened"
	case !suite.Complete:
		rung.State = gate.Doubted
		rung.Summary = "incomplete"
	default:
		rung.OK = true
		rung.State = gate.Held
		rung.Summary = "passed"
		if found.Passed > 0 {
			rung.Summary = phrase.Thousands(found.Passed) + " passed"
		}
	}
	return rung
}

// suiteSteps are the steps of a job that belong to the suite.
var suiteSteps = []trial.Purpose{trial.Suite, trial.SuiteAgain, trial.SuiteOnBase, trial.OldTests, trial.NewOnBase}

// startsWithSuiteStep is for the name of a job's step, and for the note on a run, which starts with that name.
func startsWithSuiteStep(text string) bool {
	return slices.ContainsFunc(suiteSteps, func(step trial.Purpose) bool { return strings.HasPrefix(text, string(step)) })
}

// IsRunning reports whether a job is working on a rung now.
func (s Status) IsRunning(rung gate.ID) bool {
	return slices.ContainsFunc(s.Running, func(j job.Job) bool {
		return j.Gate == rung || rung == SuiteRung && startsWithSuiteStep(j.Step)
	})
}
