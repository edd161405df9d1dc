// Package hint says why a proof failed, and what to do about it.
package hint

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

const named = 3

// Proof is what a failed proof saw.
type Proof struct {
	Red, Green                     runner.Report
	Rounds, RedFailed, GreenPassed int
	// Tests are the changed files that went to the base. Data are those among them that red first missed.
	Tests, Data []string
	// Fix are the other changed files.
	Fix []string
	// NotRun names the changed tests, if it is certain that the command ran none of them.
	NotRun []string
	// CannotRunHere says why, if no changed test can run on this machine.
	CannotRunHere []string
	// AlsoTried are further guessed commands that reached no test.
	AlsoTried []string
	// Absent are files of the user's checkout that green missed.
	Absent []string
	// IsIntermittent means that the bug was said to show only sometimes.
	IsIntermittent bool
	// Narrowed is the command for only the tests that the fix makes pass, if one is known.
	Narrowed string
	// LeavesScratch means that the command names the user's checkout by its full path.
	LeavesScratch bool
	// BaseIsOlder means that there are uncommitted edits on top of commits that the base lacks.
	BaseIsOlder bool
}

// For returns the likeliest cause first. It is empty if both runs went as they should.
func For(p Proof) []advice.Advice {
	if hints := p.mixedRounds(); hints != nil {
		return hints
	}
	if hints := p.changedTestsDidNotRun(); hints != nil {
		return hints
	}
	// What goes wrong with the whole change in place explains red too.
	if hints := p.green(); hints != nil {
		return append(hints, p.otherCommands()...)
	}
	hints := p.red()
	if len(hints) > 0 && p.BaseIsOlder {
		hints = append(hints, advice.Say("The base is older than this branch's commits. The bug may have come with those, and the fix may be only what is uncommitted.",
			advice.Do(advice.UseBase, "if so, prove from HEAD", "HEAD")))
	}
	return hints
}

// say returns a hint that needs no operation of drill-tui's, and those that follow it.
func say(text string, more ...advice.Advice) []advice.Advice {
	return append([]advice.Advice{advice.Say(text)}, more...)
}

// sayAndDo returns a hint with its alternative steps.
func sayAndDo(text string, steps ...advice.Next) []advice.Advice {
	return []advice.Advice{advice.Say(text, steps...)}
}

// mixedRounds explains a test that did not do the same in every round.
func (p Proof) mixedRounds() []advice.Advice {
	isMixed := func(right int) bool { return right > 0 && right < p.Rounds }
	rate := &ledger.Rate{Rounds: p.Rounds, RedFailed: p.RedFailed, GreenFailed: p.Rounds - p.GreenPassed}
	if !isMixed(p.RedFailed) && !isMixed(p.GreenPassed) || p.IsIntermittent && recorded.IsProvenByRate(rate) {
		return nil
	}
	rounds := strconv.Itoa(recorded.RoundsFor(rate))
	if p.IsIntermittent && rate.GreenFailed > 0 {
		return say("The test " + recorded.RateText(rate) + ", so the bug is still there. Read green's log.")
	}
	if p.IsIntermittent {
		return []advice.Advice{advice.Say("The test "+recorded.RateText(rate)+". That could be chance.",
			advice.Do(advice.ProveByRate, "at this rate "+rounds+" rounds would decide; run them", rounds))}
	}
	flaky := advice.Say(
		fmt.Sprintf("The test is flaky: it failed %d of %d times on the base and passed %d of %[2]d times with the fix.", p.RedFailed, p.Rounds, p.GreenPassed),
		advice.ByHand("make it independent of timing, order and anything left outside the checkout"))
	if rate.GreenFailed == 0 {
		flaky.Steps = append(flaky.Steps, advice.Do(advice.ProveByRate, "if the bug itself shows only sometimes, prove it by its rate", rounds))
	}
	return []advice.Advice{flaky}
}

var tryInPlace = advice.Advice{
	Steps: []advice.Next{advice.Do(advice.RunGreen, "try the test in place")},
	Remark: "If it passes there, the scratch checkout lacks something that git ignores: " +
		"list it in scratch.files, or make it with scratch.setup, in .drill.toml.",
}

func (p Proof) green() []advice.Advice {
	if p.Green.Kind != runner.Passed && len(p.Absent) > 0 {
		return say(fmt.Sprintf("The tests miss %s, which is ignored or clutter and so not in the scratch checkout. "+
			"Add it to git, or list it in scratch.files in .drill.toml.", phrase.List(p.Absent, named)))
	}
	switch p.Green.Kind {
	case runner.NotRun:
		return append(sayAndDo("The command did not start, so no test ran."+logSays(p.Green), advice.ByHand("check that its runner is installed"), advice.Do(advice.ProveCommand, "give another")), tryInPlace)
	case runner.BuildError:
		return append(sayAndDo("The tests do not build or import even with the fix."+logSays(p.Green),
			advice.ByHand("fix that, or install what they need"), advice.Do(advice.ProveCommand, "give another command")), tryInPlace)
	case runner.NoTests:
		return sayAndDo("No test passed with the fix: none ran, all were skipped, or something else failed."+logSays(p.Green),
			advice.ByHand("check the test's name"), advice.Do(advice.ProveCommand, "give a command that runs it"))
	case runner.TimedOut:
		return sayAndDo("The tests hit the time limit with the fix.", advice.Do(advice.RaiseTimeout, "if they are only slow, give them longer"))
	case runner.Failed, runner.Crashed:
		return p.stillFailing()
	}
	return nil
}

func (p Proof) stillFailing() []advice.Advice {
	var both, broken []string
	for _, failure := range p.Green.Failures {
		if slices.ContainsFunc(p.Red.Failures, func(f runner.Failure) bool { return f.Name == failure.Name }) || p.Red.Kind == runner.BuildError {
			both = append(both, failure.Name)
		} else {
			broken = append(broken, failure.Name)
		}
	}
	switch {
	case p.Red.Kind != runner.Passed && p.Green.Runner == "":
		return say("The command fails with the fix too. Its log names no test, so it may have stopped before any ran. Read green's log.", tryInPlace)
	case p.Red.Kind == runner.Passed:
		return say("The tests pass on the base and fail with the fix, so the fix breaks them. Read green's log.")
	case len(broken) > 0:
		return say(fmt.Sprintf("With the fix, %s fails, which did not on the base. Read green's log.", phrase.List(broken, named)))
	case len(both) > 0 && len(both) < len(p.Red.Failures):
		const leaveOut = "if that is another bug, leave it out"
		problem := fmt.Sprintf("The fix makes some tests pass, but not %s.", phrase.List(both, named))
		if p.Narrowed != "" {
			return sayAndDo(problem, advice.Do(advice.ProveNarrowed, leaveOut, p.Narrowed))
		}
		return append(sayAndDo(problem, advice.Do(advice.ProveCommand, leaveOut)), tryInPlace)
	}
	return say("The test fails with the fix too. Read green's log.", tryInPlace)
}

func (p Proof) red() []advice.Advice {
	misplaced := advice.Say("", advice.Do(advice.CallTest, "if a file of the fix is really the tests', mark it"))
	switch p.Red.Kind {
	case runner.Passed:
		return p.passesOnBase()
	case runner.BuildError:
		return []advice.Advice{p.notBuiltOnBase(), misplaced}
	case runner.NotRun:
		return say("The command does not start on the base, as it needs something that came with the fix."+logSays(p.Red), misplaced)
	case runner.NoTests:
		return say("The runner reported no failing test on the base."+logSays(p.Red)+
			" A test in a new source file cannot run there; move it to a file that the base has.", misplaced)
	case runner.TimedOut:
		return []advice.Advice{advice.Say("The test hit the time limit on the base. That shows the bug only if the bug is a hang.",
			advice.Do(advice.RaiseTimeout, "give it longer"), advice.Do(advice.Waive, "accept it", "red", "timed-out"))}
	}
	return nil
}

func (p Proof) passesOnBase() []advice.Advice {
	switch {
	case p.LeavesScratch:
		return say("The command names your checkout by its full path, so red ran the fixed code. Use paths relative to the repository.")
	case len(p.Data) > 0:
		return []advice.Advice{{
			Problem: fmt.Sprintf("The test passes on the base once it has %s.", phrase.List(p.Data, named)),
			Steps:   []advice.Next{advice.Do(advice.CallFix, "if adding that is the fix, say so")},
			Remark:  "Otherwise the test does not show the bug.",
		}}
	case len(p.Tests) == 0:
		return sayAndDo("No test changed, and the existing ones pass on the base.",
			advice.ByHand("add a test that fails without the fix"), advice.Do(advice.CallTest, "mark its file"))
	}
	problem := "The test passes on the base too, so it does not show the bug. Make it use the input that went wrong."
	if p.Red.Runner == "" {
		problem = "The command passes on the base too, and names no test. Check that it runs the changed ones, and that they use the input that went wrong."
	}
	return say(problem, advice.Advice{
		Steps:  []advice.Next{advice.Do(advice.CallFix, "if part of the fix lies among the tests, mark it")},
		Remark: "If the tests load an installed or prebuilt copy of the code, build it with scratch.setup.",
	})
}
