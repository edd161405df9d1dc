package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// A breakage is a test that works on the base, and was seen failing with a fix. With no name it stands for all the
// tests of its project or package, which did not build.
type breakage struct {
	test ledger.TestName
	seen *ledger.Record
}

// breaksTests doubts a green while something that a fix broke has not been seen working on this code, whatever was
// edited or narrowed since.
func (a *Auditor) breaksTests(green *ledger.Record) []gate.Doubt {
	suite := a.suiteOf(green)
	var names []string
	var latest *ledger.Record
	for _, broken := range a.stillBroken(green, slices.Concat(a.brokenInRuns(green), a.brokenInSuites())) {
		if suite != nil && isExplainedBy(suite.Suite, broken.test) {
			continue
		}
		names = append(names, cmp.Or(broken.test.Name, "the build of "+recorded.HomeOf(broken.test)))
		latest = laterOf(latest, broken.seen)
	}
	for _, note := range a.suitesThatStand(green) {
		wholeOrNew := note.Suite.BrokenRuns
		if note == suite { // a test that the change brought counts only while it is there
			wholeOrNew = slices.Concat(wholeOrNew, recorded.Names(note.Suite.FailingNew))
		}
		if len(wholeOrNew) > 0 {
			names = append(names, wholeOrNew...)
			latest = laterOf(latest, note)
		}
	}
	if len(names) == 0 {
		return nil
	}
	names = distinct.Sorted(names)
	list := termtext.Line(phrase.List(testcase.ShortNames(names), namedFiles))
	if a.isOnCodeOf(green, latest) {
		message := fmt.Sprintf("The change makes %s fail (ledger line %d).", list, latest.Line())
		return about(names, waivable(gate.Green, gate.BreaksTests, gate.Waive, message, advice.Do(advice.Prove, "repair the fix, then run both arms")))
	}
	message := fmt.Sprintf("An earlier fix made %s fail (ledger line %d), and no run on this code shows otherwise.", list, latest.Line())
	steps := []advice.Next{advice.Do(advice.RunSuite, "run the other tests")}
	if suite != nil { // the suite has run, and did not reach them
		steps = []advice.Next{advice.Do(advice.RunSuiteCommand, "run that command again", latest.Cmd)}
	}
	return about(names, waivable(gate.Green, gate.BreaksTests, gate.RunSuite, message, steps...))
}

func laterOf(a, b *ledger.Record) *ledger.Record {
	if a == nil || b.Line() > a.Line() {
		return b
	}
	return a
}

// about ties doubts to the tests that they name, so that a waiver lapses when another test joins them.
func about(names []string, doubts []gate.Doubt) []gate.Doubt {
	doubts[0].Against = ledger.DigestOf([]byte(strings.Join(names, "\n")))
	return doubts
}

// isExplainedBy reports whether a suite has found out why a test does not pass, and it is not that the fix broke it.
func isExplainedBy(suite *ledger.Suite, test ledger.TestName) bool {
	explained := slices.Concat(suite.Weakened, suite.Rewritten, suite.FailingOnBase, suite.Flaky)
	return slices.ContainsFunc(explained, func(other ledger.TestName) bool { return recorded.MayBeOneTest(test, other) })
}

func (a *Auditor) brokenInSuites() (found []breakage) {
	for i := range a.records {
		if note := &a.records[i]; note.Suite != nil {
			for _, test := range note.Suite.Broken {
				found = append(found, breakage{test, note})
			}
		}
	}
	return found
}

// brokenInRuns finds the tests that failed in a green run and passed in a red one, and the builds that did.
func (a *Auditor) brokenInRuns(green *ledger.Record) (found []breakage) {
	reds := a.runsOf(ledger.ArmBase)
	// What fails on the base was not broken by a fix. That is most failures, and it spares most audits any reading.
	isSettled := map[string]bool{}
	for _, red := range reds {
		for _, name := range failingNames(red) {
			isSettled[name] = true
		}
	}
	passedOnBase := sync.OnceValue(func() sightings { return a.sightingsOf(reds) })
	seenBuilds := map[string]bool{}
	for _, run := range a.runsOf(ledger.ArmFix) {
		if run == green {
			continue
		}
		if recorded.AsRun(run).Result() == runner.BuildError && !seenBuilds[run.Cmd] {
			seenBuilds[run.Cmd] = true
			found = append(found, a.brokenBuilds(run, passedOnBase().byCmd[run.Cmd])...)
		}
		if !slices.ContainsFunc(failingNames(run), func(name string) bool { return !isSettled[name] }) {
			continue
		}
		for _, test := range a.sightingOf(run).failed {
			if !isSettled[test.Name] && passedOnBase().latestPass(test, run.Cmd) != nil {
				found = append(found, breakage{test, run})
			}
		}
		for _, name := range failingNames(run) {
			isSettled[name] = true // its latest failure is the one that counts
		}
	}
	return found
}

// brokenBuilds lists the projects and packages in which red runs of the same command passed tests, and this run none.
func (a *Auditor) brokenBuilds(run *ledger.Record, reds []*sighting) (found []breakage) {
	built := a.sightingOf(run)
	for _, red := range reds {
		for _, home := range red.homes {
			if !built.shows(home, "") {
				found = append(found, breakage{home, run})
			}
		}
	}
	return found
}

// runsOf lists an arm's runs, the latest first.
func (a *Auditor) runsOf(arm ledger.Arm) []*ledger.Record {
	runs, isKnown := a.runsByArm[arm]
	if isKnown {
		return runs
	}
	for i := range slices.Backward(a.records) {
		run := &a.records[i]
		if run.Kind == ledger.KindTest && run.Arm == arm && run.Tree != "" && !recorded.AsRun(run).ByPlugin() && !recorded.IsCarried(run) {
			runs = append(runs, run)
		}
	}
	a.runsByArm[arm] = runs
	return runs
}

// stillBroken leaves out what a run on green's code has shown working.
func (a *Auditor) stillBroken(green *ledger.Record, all []breakage) []breakage {
	if len(all) == 0 {
		return nil
	}
	present := a.sightingsOf(a.runsOnCodeOf(green))
	return slices.DeleteFunc(all, func(broken breakage) bool {
		pass := present.latestPass(broken.test, broken.seen.Cmd)
		if pass == nil {
			return false
		}
		// On the same code, a pass clears only a failure that came before it.
		return pass.Line() >= broken.seen.Line() || !a.isOnCodeOf(green, broken.seen)
	})
}

// runsOnCodeOf lists the runs with the fix that green saw, the latest first: green runs, and those of its suites.
func (a *Auditor) runsOnCodeOf(green *ledger.Record) []*ledger.Record {
	var runs []*ledger.Record
	ofSuite := map[string]bool{}
	for i := range slices.Backward(a.records) {
		record := &a.records[i]
		switch {
		case record.Suite != nil && a.isOnCodeOf(green, record):
			for _, log := range record.Suite.WithFix {
				ofSuite[log] = true
			}
		case ofSuite[record.LogName()], gate.Of(record) == gate.Green && !recorded.IsCarried(record) && a.isOnCodeOf(green, record):
			runs = append(runs, record)
		}
	}
	return runs
}

// leftOut lists the tests that failed on green's code and have not passed on it since, each with the run that shows it.
func (a *Auditor) leftOut(green *ledger.Record) []breakage {
	var failed []breakage
	seen := map[string]bool{green.Cmd: true}
	for _, run := range a.runsOf(ledger.ArmFix) {
		if !seen[run.Cmd] && run.Tree == green.Tree && len(failures(run)) > 0 {
			for _, test := range a.sightingOf(run).failed {
				failed = append(failed, breakage{test, run})
			}
		}
		seen[run.Cmd] = seen[run.Cmd] || run.Tree == green.Tree
	}
	return a.stillBroken(green, failed)
}
