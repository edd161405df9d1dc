// Package hint says why a proof failed, and what to do about it.
package hint

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/runner"
)

const named = 3

// Proof is what a failed proof saw.
type Proof struct {
	Red, Green                     runner.Report
	Rounds, RedFailed, GreenPassed int
	// Tests are the changed files that went to the base. Data are those among them that red first missed.
	Tests, Data []string
	// Absent are files of the user's checkout that green missed.
	Absent []string
	// LeavesScratch means that the command names the user's checkout by its full path.
	LeavesScratch bool
	// BaseIsOlder means that there are uncommitted edits on top of commits that the base lacks.
	BaseIsOlder bool
}

// For returns the likeliest cause first. It is empty if both runs went as they should.
func For(p Proof) []string {
	if flaky := p.flaky(); flaky != nil {
		return flaky
	}
	// What goes wrong with the whole change in place explains red too.
	if hints := p.green(); hints != nil {
		return hints
	}
	hints := p.red()
	if len(hints) > 0 && p.BaseIsOlder {
		hints = append(hints, "The base is older than this branch's commits. If the bug came with those and the fix is what is uncommitted, use --base HEAD.")
	}
	return hints
}

func (p Proof) flaky() []string {
	wavers := func(right int) bool { return right > 0 && right < p.Rounds }
	if !wavers(p.RedFailed) && !wavers(p.GreenPassed) {
		return nil
	}
	return []string{fmt.Sprintf("The test is flaky: it failed %d of %d times on the base and passed %d of %[2]d times with the fix. "+
		"Make it independent of timing, order and anything left outside the checkout.", p.RedFailed, p.Rounds, p.GreenPassed)}
}

const inPlace = "If `drill-tui run --arm fix` passes, the scratch checkout lacks something that git ignores: " +
	"list it in scratch.files, or make it with scratch.setup, in .drill.toml."

func (p Proof) green() []string {
	if p.Green.Kind != runner.Passed && len(p.Absent) > 0 {
		return []string{fmt.Sprintf("The tests miss %s, which is ignored or clutter and so not in the scratch checkout. "+
			"Add it to git, or list it in scratch.files in .drill.toml.", phrase.List(p.Absent, named))}
	}
	switch p.Green.Kind {
	case runner.NotRun:
		return []string{"The command did not start. Check it, and that its runner is installed; give another after --.", inPlace}
	case runner.BuildError:
		return []string{"The tests do not build or import even with the fix. Mend that, or install what they need.", inPlace}
	case runner.NoTests:
		return []string{"No test passed with the fix: none ran, all were skipped, or something else failed. Check the test's name, or give a command that runs it after --."}
	case runner.TimedOut:
		return []string{"The tests hit the time limit with the fix. If they are only slow, raise --timeout."}
	case runner.Failed, runner.Crashed:
		return p.stillFailing()
	}
	return nil
}

func (p Proof) stillFailing() []string {
	var both, broken []string
	for _, failure := range p.Green.Failures {
		if slices.ContainsFunc(p.Red.Failures, func(f runner.Failure) bool { return f.Name == failure.Name }) || p.Red.Kind == runner.BuildError {
			both = append(both, failure.Name)
		} else {
			broken = append(broken, failure.Name)
		}
	}
	switch {
	case p.Red.Kind == runner.Passed:
		return []string{"The tests pass on the base and fail with the fix, so the fix breaks them. Read green's log."}
	case len(broken) > 0:
		return []string{fmt.Sprintf("With the fix, %s fails, which did not on the base. Read green's log.", phrase.List(broken, named))}
	case len(both) > 0 && len(both) < len(p.Red.Failures):
		return []string{fmt.Sprintf("The fix mends some tests, but not %s. If that is another bug, leave it out of the command after --.", phrase.List(both, named)), inPlace}
	}
	return []string{"The test fails with the fix too, so the fix does not mend it. Read green's log.", inPlace}
}

func (p Proof) red() []string {
	const helper = "If a file of the fix is really the tests', mark it with --test PATH."
	switch p.Red.Kind {
	case runner.Passed:
		return p.passesOnBase()
	case runner.BuildError:
		return []string{"The test needs a name that the fix adds, so it does not build on the base: that shows the name is new, not that the bug exists. " +
			"Test through code that the base has, or accept it with `drill-tui waive red build-error --reason TEXT`.", helper}
	case runner.NotRun:
		return []string{"The command does not start on the base, as it needs something that came with the fix. " + helper}
	case runner.NoTests:
		return []string{"No test failed on the base: none ran there, or they could not be set up. A test in a new source file cannot run on the base; move it to a file that the base has.", helper}
	case runner.TimedOut:
		return []string{"The test hit the time limit on the base. If the bug is a hang, say so with `drill-tui waive red timed-out --reason TEXT`; otherwise raise --timeout."}
	}
	return nil
}

func (p Proof) passesOnBase() []string {
	switch {
	case p.LeavesScratch:
		return []string{"The command names your checkout by its full path, so red ran the fixed code. Use paths relative to the repository."}
	case len(p.Data) > 0:
		return []string{fmt.Sprintf("The test passes on the base once it has %s. If adding that is the fix, say so with --fix PATH; otherwise the test does not show the bug.", phrase.List(p.Data, named))}
	case len(p.Tests) == 0:
		return []string{"No test changed, and the existing ones pass on the base. Add a test that fails without the fix, or mark its file with --test PATH."}
	}
	return []string{
		"The test passes on the base too, so it does not show the bug. Make it use the input that went wrong.",
		"If part of the fix lies among the tests, mark it with --fix PATH. If the tests load an installed or prebuilt copy of the code, build it with scratch.setup.",
	}
}
