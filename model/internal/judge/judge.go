// Package judge brings a task's ledger together with its logs and its repository, and returns the audited verdict.
// The rules are in the packages gate and audit, which do no I/O; this package does the reading for them.
package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Judgement is a verdict and what it was held against.
type Judgement struct {
	gate.Verdict
	*World
	EdgeCases []EdgeCase
}

// Audit judges the task as its logs and its code are now.
func Audit(ctx context.Context, t *task.Task) (*Judgement, error) {
	world, err := Observe(ctx, t)
	if err != nil {
		return nil, err
	}
	j := &Judgement{World: world, Verdict: audit.New(t.Records, world).Verdict(t.ID), EdgeCases: world.edgeCases()}
	summariseEdges(j.EdgeCases, j.Gate(gate.Edge))
	gate.Warn(&j.Verdict, edgeWarnings(j.EdgeCases)...)
	for _, text := range t.Config().Warnings {
		gate.Warn(&j.Verdict, gate.Warning{Text: text})
	}
	gate.Warn(&j.Verdict, world.warnings(j.Gate(gate.Green).Record)...)
	if t.IsLeftBehind(ctx) && j.Pending() != nil {
		gate.Advise(&j.Verdict, advice.Say("",
			advice.Do(advice.Resume, "go on with this task on this branch", t.ID), advice.Do(advice.Start, "take up another bug")))
	}
	if t.Ending() != nil && (j.Ready || t.IsLeftBehind(ctx)) {
		gate.Advise(&j.Verdict, advice.Say("Task "+t.ID+" is finished.", t.WaysOn()...))
	}
	return j, world.Err()
}

func (w *World) warnings(green *ledger.Record) []gate.Warning {
	t := w.task
	if w.snapshot == nil {
		return []gate.Warning{{
			Text:          "This is not a git repository, so no evidence is bound to the code.",
			ForMaintainer: "The tests ran outside a git repository, so nothing shows which code they ran on.",
		}}
	}
	var warnings []gate.Warning
	if t.IsAsItStood() {
		warnings = append(warnings, gate.Warning{Text: fmt.Sprintf("Shown as it stood at %s, and not as the code is now.", git.Short(t.FinishedAt))})
	}
	if strays := w.snapshot.Strays; len(strays) > 0 {
		files := phrase.List(strays, 5)
		warning := gate.Warning{Text: fmt.Sprintf("Untracked and not counted as code: %s.", files)}
		if green != nil && !recorded.AsRun(green).IsOfProof() { // a proof's checkout has no strays
			warning.ForMaintainer = fmt.Sprintf("The tests ran in the author's checkout, which has files that are not in this change: %s.", files)
		}
		warnings = append(warnings, warning)
	}
	if t.IsLeftBehind(w.ctx) {
		warnings = append(warnings, gate.Warning{Text: fmt.Sprintf("Task %s belongs to branch %s; a run here starts a new task.", t.ID, t.Branch)})
	}
	stateDir := t.Config().StateRoot
	isInStateDir := func(file string) bool { return strings.HasPrefix(file, stateDir+"/") }
	if slices.ContainsFunc(w.Uncommitted(), isInStateDir) {
		text := fmt.Sprintf("%s is committed, so every record changes the code; run `git rm -r --cached %[1]s` and commit.", stateDir)
		warnings = append(warnings, gate.Warning{Text: text})
	}
	return warnings
}
