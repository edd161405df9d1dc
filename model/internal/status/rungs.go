package status

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/job"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// SuiteRung is the id of the rung under green. It has the shape of a gate, but the verdict does not count it.
const SuiteRung gate.ID = "suite"

// Rungs are the rows of the ladder: the eight gates, with the suite under green.
func (s Status) Rungs() []gate.Gate {
	green := slices.IndexFunc(s.Gates, func(g gate.Gate) bool { return g.ID == gate.Green })
	return slices.Insert(slices.Clone(s.Gates), green+1, suiteRung(s.Suite))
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

// IsRunning reports whether a job is working on a rung now.
func (s Status) IsRunning(rung gate.ID) bool {
	return slices.ContainsFunc(s.Running, func(j job.Job) bool {
		if rung != SuiteRung {
			return j.Gate == rung
		}
		return slices.ContainsFunc(suiteSteps, func(step trial.Purpose) bool { return strings.HasPrefix(j.Step, string(step)) })
	})
}
