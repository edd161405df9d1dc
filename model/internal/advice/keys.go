package advice

import (
	"os"
	"slices"
)

// KeyOf returns the key for one of the cockpit's actions, named as in the configuration's [keys] table.
type KeyOf func(name string) string

// inCockpit is how the cockpit does an action. $name stands for a key. An action that is not here is given without a way.
var inCockpit = map[Action]string{
	Start:           "$start_task",
	Resume:          "$switch_task",
	StartForIssue:   "$start_task",
	SetBase:         "$start_task",
	Restore:         "$restore_tasks",
	ListTasks:       "$switch_task",
	StopJob:         "$cancel",
	ListTodos:       "$todo in the Ledger tab",
	ClearTodos:      "$todo in the Ledger tab",
	Locate:          "$go_to_symbol",
	Suspects:        "$suspects in the Run tab",
	Blast:           "$go_to_symbol",
	ListEdge:        "$add_edge",
	Prove:           "$prove",
	ProveCommand:    "$prove",
	ProveByRate:     "$prove",
	ProveNarrowed:   "$prove",
	CallTest:        "$switch_side on its row under Files",
	CallFix:         "$switch_side on its row under Files",
	RaiseTimeout:    "run_timeout_ms in .drill.toml",
	RunSuite:        "$run_suite",
	RunSuiteCommand: "$run_suite",
	RunRed:          "$run_red",
	RunGreen:        "$run_green",
	RunHygiene:      "$run_hygiene",
	LintNewOnly:     "“New findings only”",
	Commit:          "$commit",
	RunReviewer:     "$start_reviewer in the Review tab",
	GiveVerdict:     "$verdict in the Review tab",
	WritePR:         "$record_pr in the PR tab",
	Waive:           "$waive on the gate",
}

// WithKeys words the advice for the cockpit.
func (a Advice) WithKeys(keyOf KeyOf) string { return sentences(a, keyOf.wordSteps) }

// ErrorWithKeys returns an error's message, with its next step worded for the cockpit.
func ErrorWithKeys(err error, keyOf KeyOf) string { return rewordError(err, keyOf.wordSteps) }

// wordSteps leaves out the step that only a command line or a tool can take.
func (keyOf KeyOf) wordSteps(steps []Next) string {
	possible := slices.DeleteFunc(slices.Clone(steps), func(step Next) bool { return step.Action == GiveCommand })
	return joinSteps(possible, keyOf.wordStep)
}

func (keyOf KeyOf) wordStep(step Next) string {
	way, isKnown := inCockpit[step.Action]
	if !isKnown {
		return step.Why
	}
	return step.Why + " with " + os.Expand(way, keyOf)
}
