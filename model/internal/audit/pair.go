package audit

import (
	"fmt"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

func (a *Auditor) notBase(red *ledger.Record) []gate.Doubt {
	if red.Tree == "" || red.Proof != "" || a.world.Snapshot() == nil {
		return nil
	}
	files, known := a.codeChanges(red, recorded.MadeOn(red), red.Tree)
	if known && len(files) == 0 {
		return nil
	}
	base := a.world.BaseCommit()
	if _, isBaseKnown := a.world.Changes(base, red.Tree); isBaseKnown && !a.differInCode(red, base, red.Tree) {
		return nil
	}
	message := "Git has no commit to compare with the code that it ran on."
	if known {
		message = fmt.Sprintf("It ran with uncommitted edits to %s, so the failure may come from those.", phrase.List(files, namedFiles))
	}
	return waivable(gate.Red, gate.NotBase, gate.Prove, message, proveAgain)
}

// againstRed holds green against the red run that it is meant to answer.
func (a *Auditor) againstRed(green *ledger.Record) []gate.Doubt {
	red := gate.Deciding(gate.Red, a.records)
	if !gate.Closes(gate.Red, red) {
		return nil
	}
	red = a.read(red, nil)
	doubts := a.differentTest(red, green)
	if a.world.Snapshot() != nil {
		doubts = append(doubts, a.doubtsOnChange(red, green)...)
	}
	return against(red, doubts)
}

// doubtsOnChange looks at what changed between red and green: that must be code, and no failing test.
func (a *Auditor) doubtsOnChange(red, green *ledger.Record) []gate.Doubt {
	noFix := a.noFix(red, green)
	isOneProof := red.Proof != "" && red.Proof == green.Proof
	switch {
	case !isOneProof:
		return append(a.testChanged(red, green), noFix...)
	case len(noFix) > 0:
		return noFix
	}
	return a.testChangedByFix(red, green)
}

// failures are the tests that really failed in a run; a build error may list names that are no tests.
func failures(run *ledger.Record) []ledger.FailedTest {
	if outcome := recorded.AsRun(run).Result(); run.Tests == nil || outcome != runner.Failed && outcome != runner.Crashed {
		return nil
	}
	return run.Tests.Failures
}

func failingNames(run *ledger.Record) []string {
	return recorded.FailingNames(&ledger.Tests{Failures: failures(run)})
}

// differentTest doubts a green that does not show red's failing tests passing.
func (a *Auditor) differentTest(red, green *ledger.Record) []gate.Doubt {
	doubt := func(remedy gate.Remedy, message string, steps ...advice.Next) []gate.Doubt {
		return waivable(gate.Green, gate.DifferentTest, remedy, message, steps...)
	}
	repeatRed := []advice.Next{
		advice.Do(advice.RunGreen, "repeat red's command"),
		advice.Do(advice.ProveCommand, "if red failed on another bug too, leave that out"),
	}
	failing := failingNames(red)
	tests := a.read(green, failing).Tests
	if len(failing) > 0 && tests != nil && tests.NamesPasses {
		unseen := absent(failing, tests.Passing)
		if len(unseen) == 0 {
			unseen = a.passedOnlyAsNamesakes(red, green)
		}
		message := fmt.Sprintf("It does not show %s passing, which failed in red.", phrase.List(unseen, namedFiles))
		everyFailureIsNamed := red.Tests.Failed <= len(failing)
		switch {
		case len(unseen) > 0 && green.Cmd == red.Cmd:
			return doubt(gate.Redo, message, again(gate.Green, "make the test run and run green again"), advice.Do(advice.Prove, "if it was renamed, run both arms"))
		case len(unseen) > 0:
			return doubt(gate.Redo, message, repeatRed...)
		case everyFailureIsNamed:
			return nil
		}
	}
	if !sameCommand(red, green) {
		return doubt(gate.Redo, "It ran another command than red, and the logs do not show that the same tests ran.", repeatRed...)
	}
	if len(failing) > 0 && tests == nil {
		if files := a.redefining(red, green); len(files) > 0 {
			message := fmt.Sprintf("Red's log shows tests and this one shows none, and %s changed in between.", phrase.List(files, namedFiles))
			return doubt(gate.Prove, message, advice.Do(advice.ProveCommand, "run the tests directly"))
		}
	}
	if gone := a.goneTest(red, green); gone != "" {
		message := fmt.Sprintf("%s failed in red, and is not in the code that this ran on.", gone)
		return doubt(gate.Prove, message, advice.Do(advice.Prove, "put the test back and run both arms"))
	}
	// One command, and a test that ran in red no longer does: it may be the one that failed.
	if len(failing) > 0 && tests != nil && !tests.NamesPasses && tests.Passed > 0 && tests.Passed <= red.Tests.Passed {
		message := fmt.Sprintf("No more tests passed than in red, and the log does not name them, so %s may not have run.", phrase.List(failing, namedFiles))
		return doubt(gate.Prove, message, advice.Do(advice.ProveCommand, "run a verbose command"))
	}
	return nil
}

// sameCommand allows for the change of folder with which a run of the plugin's is repeated from the repository's top.
func sameCommand(red, green *ledger.Record) bool {
	isRedByPlugin := red.Tree == ""
	return green.Cmd == red.Cmd || isRedByPlugin && invocation.Parse(green.Cmd).Line == red.Cmd
}

// goneTest looks for red's first failing test in green's code, where a plain `go test` would not have missed it.
func (a *Auditor) goneTest(red, green *ledger.Record) string {
	failed := failures(red)
	if len(failed) == 0 || path.Ext(failed[0].File) != ".go" || !a.namesNoTest(green) || !a.world.Lacks(a.treeOf(green), "*_test.go", funcOf(failed[0])) {
		return ""
	}
	return funcOf(failed[0])
}

// namesNoTest reports whether a known runner's log neither names nor counts the tests that passed.
func (a *Auditor) namesNoTest(run *ledger.Record) bool {
	tests := a.read(run, nil).Tests
	return tests != nil && !tests.NamesPasses && tests.Passed == 0
}

// redefining lists the files that changed between two runs of one command, and may have made it do something else.
func (a *Auditor) redefining(red, green *ledger.Record) []string {
	changes, _ := a.world.Changes(a.treeOf(red), a.treeOf(green))
	return slices.DeleteFunc(git.Paths(changes), func(file string) bool { return !project.DefinesCommands(file) && !project.Names(red.Cmd, file) })
}
