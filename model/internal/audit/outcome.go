package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// read returns a test run's record with its outcome and tests, from the log where the record does not say enough:
// it is the plugin's, or its capped list may lack a watched test.
func (a *Auditor) read(record *ledger.Record, watch []string) *ledger.Record {
	tests := record.Tests
	capped := tests != nil && tests.NamesPasses && tests.Passed > len(tests.Passing) && len(absent(watch, tests.Passing)) > 0
	byPlugin := recorded.AsRun(record).ByPlugin()
	isInLog := record.JUnit == ""
	if !byPlugin && !capped {
		return record
	}
	run := *record
	if passed, isKnown := a.world.Cases(record, passedAmong(watch)); isKnown && tests != nil {
		run.Tests = withPassing(*tests, passed)
		return &run
	}
	if !byPlugin && !isInLog {
		return record
	}
	outcome, tests := a.world.ReadLog(record, watch)
	run.Tests = tests
	if byPlugin {
		run.Outcome = string(pluginOutcome(record, outcome))
	}
	return &run
}

func passedAmong(names []string) func(testcase.Case) bool {
	return func(c testcase.Case) bool { return c.Status == testcase.Passed && slices.Contains(names, c.Name) }
}

func withPassing(tests ledger.Tests, passed []testcase.Case) *ledger.Tests {
	tests.Passing = slices.Clone(tests.Passing)
	for _, c := range passed {
		tests.Passing = append(tests.Passing, c.Name)
	}
	return &tests
}

// pluginOutcome adds what only the plugin's note says: it records a timeout or a cancel as an ordinary run.
func pluginOutcome(record *ledger.Record, fromLog runner.Outcome) runner.Outcome {
	switch record.Note {
	case "timed out":
		return runner.TimedOut
	case "killed by SIGTERM", "killed by SIGINT":
		return runner.Cancelled
	}
	return fromLog
}

// absent lists the wanted names that are not in the list.
func absent(wanted, list []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return slices.Contains(list, name) })
}

func (a *Auditor) redOutcome(red *ledger.Record) []gate.Doubt {
	doubt := func(code gate.Code, remedy gate.Remedy, message, fix string) []gate.Doubt {
		doubts := waivable(gate.Red, code, remedy, message, again(gate.Red, fix))
		doubts[0].Advice = advice.Say("", advice.ByHand(fix)).String()
		return doubts
	}
	switch recorded.AsRun(a.read(red, nil)).Result() {
	case runner.Failed, runner.Crashed:
		return nil
	case runner.NotRun:
		return doubt(gate.NotRun, gate.Redo, fmt.Sprintf("The tests never started (exit %d).", *red.Exit), "fix the command and run red again")
	case runner.Cancelled:
		return doubt(gate.NotRun, gate.Redo, "The run was stopped before it ended.", "run red again")
	case runner.BuildError:
		return doubt(gate.BuildError, gate.Waive, "The test did not build on base, which shows the bug only if the bug is that very error.",
			"test through code that base has and run red again")
	case runner.TimedOut:
		return doubt(gate.TimedOut, gate.Waive, "It hit the time limit, which shows the bug only if the bug is a hang.",
			"raise the time limit and run red again")
	}
	return doubt(gate.NoTests, gate.Redo, "The command failed, but no test did.", "give a command that runs the new test, and run red again")
}

func (a *Auditor) greenOutcome(green *ledger.Record) []gate.Doubt {
	message := "The command exited with 0, but its log shows that the tests did not pass."
	switch recorded.AsRun(a.read(green, nil)).Result() {
	case runner.Passed:
		return nil
	case runner.NoTests:
		message = "No test passed: none ran, all were skipped, or the result was cached."
	}
	return waivable(gate.Green, gate.NoTests, gate.Redo, message, again(gate.Green, "give a command that runs the new test, and run green again"))
}
