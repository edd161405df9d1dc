package status

import (
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// NextFor is the one step that moves a gate on, for a front end that offers a single key. It has no Action where the
// gate holds and nothing more can be added to it.
func (s Status) NextFor(g gate.Gate) advice.Next {
	switch {
	case len(s.Restorable) > 0:
		return advice.Do(advice.Restore, "restore a task, or start one")
	case !s.Started || s.LeftBehind:
		return advice.Do(advice.Start, "start a task")
	case s.Finished && (g.ID == gate.PR || !g.OK):
		return advice.Do(advice.Start, "new bug, or resume")
	case g.ID == gate.Edge:
		return advice.Do(advice.ListEdge, "add an edge case")
	case g.ID == SuiteRung:
		return advice.Do(advice.RunSuite, "run the other tests")
	case g.OK:
		return advice.Next{}
	}
	if doubt := g.OpenDoubt(); doubt != nil {
		switch doubt.Remedy {
		case gate.Prove:
			return advice.Do(advice.Prove, "prove it")
		case gate.RunSuite:
			step := doubt.Next.Steps[0]
			return advice.Do(advice.RunSuite, step.Why, step.Args...)
		case gate.Waive:
			why := "run it again, or waive"
			if s.OnlyWaiverHelps(g) {
				why = "change the code, or waive"
			}
			return advice.Do(advice.Waive, why, string(g.ID), string(doubt.Code))
		}
	}
	return s.WorkFor(g)
}

// OnlyWaiverHelps reports whether making a gate's record again cannot clear its doubt. A review that failed this code
// stands until the code changes, however many pass it afterwards.
func (s Status) OnlyWaiverHelps(g gate.Gate) bool {
	doubt := g.OpenDoubt()
	return g.ID == gate.Review && doubt != nil && doubt.Code == gate.Contradicted
}

// WouldRepeat reports whether a gate's last run was on the code as it is now, and did not close the gate. The same
// command can then only end in the same way. A linter that failed can still be run for its new findings only.
func (s Status) WouldRepeat(g gate.Gate) bool {
	last := g.Record
	if g.OK || last == nil || !recorded.IsRun(last) || last.Tree == "" || last.Tree != s.Tree || g.OpenDoubt() != nil {
		return false
	}
	run := recorded.AsRun(last)
	return g.ID != gate.Hygiene || run.IsNewOnly() || run.Result() != runner.Failed
}

// WorkFor is the step that makes a gate's record, whatever doubts there are about the last one.
func (s Status) WorkFor(g gate.Gate) advice.Next {
	id := g.ID
	isAboutCommit := id == gate.Review || id == gate.PR
	isStale := g.OpenDoubt() != nil && g.OpenDoubt().Code == gate.Stale
	switch {
	case isStale && !isAboutCommit:
		return advice.Do(advice.Repeat, "run it again")
	case isAboutCommit && len(s.Uncommitted) > 0:
		return advice.Do(advice.Commit, "commit the change")
	case id == gate.Review && s.hasReviewer:
		return advice.Do(advice.RunReviewer, "have it reviewed")
	}
	return work[id]
}

var work = map[gate.ID]advice.Next{
	gate.Localize: advice.Do(advice.ReadFailure, "name the faulty code"),
	gate.Blast:    advice.Do(advice.Blast, "find what depends on it"),
	gate.Edge:     advice.Do(advice.ListEdge, "add an edge case"),
	gate.Red:      advice.Do(advice.RunRed, "run the test on base"),
	gate.Green:    advice.Do(advice.RunGreen, "run the test on the fix"),
	gate.Hygiene:  advice.Do(advice.RunHygiene, "run the linter"),
	gate.Review:   advice.Do(advice.GiveVerdict, "review the change"),
	gate.PR:       advice.Do(advice.WritePR, "preview the PR"),
}
