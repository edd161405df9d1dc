package audit

import (
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/runner"
)

// read returns a test run's record with its outcome and tests, from the log where the record does not say enough:
// it is the plugin's, or its capped list may lack a watched test.
func (a *Auditor) read(record *ledger.Record, watch []string) *ledger.Record {
	tests := record.Tests
	capped := tests != nil && tests.NamesPasses && tests.Passed > len(tests.Passing) && len(absent(watch, tests.Passing)) > 0
	if record.Outcome != "" && (!capped || record.JUnit != "") {
		return record
	}
	run := *record
	outcome, tests := a.world.ReadLog(record, watch)
	run.Tests = tests
	if run.Outcome == "" {
		run.Outcome = string(pluginOutcome(record, outcome))
	}
	return &run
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
		doubts := raise(code, remedy, message, orWaive(gate.Red, code, fix))
		doubts[0].Advice = fix + "."
		return doubts
	}
	switch runner.Outcome(a.read(red, nil).Outcome) {
	case runner.Failed, runner.Crashed:
		return nil
	case runner.NotRun:
		return doubt(gate.NotRun, gate.Redo, fmt.Sprintf("The tests never started (exit %d).", *red.Exit), "Mend the command and run red again")
	case runner.Cancelled:
		return doubt(gate.NotRun, gate.Redo, "The run was stopped before it ended.", "Run red again")
	case runner.BuildError:
		return doubt(gate.BuildError, gate.Waive, "The test did not build on base: that shows a name is new, not that the bug exists.",
			"Test through code that base has and run red again")
	case runner.TimedOut:
		return doubt(gate.TimedOut, gate.Waive, "It hit the time limit, which shows the bug only if the bug is a hang.",
			"Run red again with a longer --timeout")
	}
	return doubt(gate.NoTests, gate.Redo, "The command failed, but no test did.", "Run red again with a command that runs the new test")
}

func (a *Auditor) greenOutcome(green *ledger.Record) []gate.Doubt {
	message := "The command exited with 0, but its log shows that the tests did not pass."
	switch runner.Outcome(a.read(green, nil).Outcome) {
	case runner.Passed:
		return nil
	case runner.NoTests:
		message = "No test passed: none ran, all were skipped, or the result was cached."
	}
	return raise(gate.NoTests, gate.Redo, message, orWaive(gate.Green, gate.NoTests, "Run green again with a command that runs the new test"))
}

func hygieneOutcome(hygiene *ledger.Record) []gate.Doubt {
	if runner.Outcome(hygiene.Outcome) != runner.NotRun {
		return nil
	}
	message := "The command exited with 0, but its log shows that it never started."
	return raise(gate.NotRun, gate.Redo, message, orWaive(gate.Hygiene, gate.NotRun, "Mend the command and run it again"))
}
