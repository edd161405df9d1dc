package judge

import (
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// EdgeState says whether an edge case has been tried.
type EdgeState string

// The states of an edge case.
const (
	// EdgeListed has no command.
	EdgeListed  EdgeState = "listed"
	EdgeChecked EdgeState = "checked"
	EdgeFailed  EdgeState = "failed"
	// EdgeStale passed on other code than is here now, or its log is damaged.
	EdgeStale EdgeState = "stale"
)

// EdgeCase is a case that the fix must handle.
type EdgeCase struct {
	Text  string    `json:"text"`
	Cmd   string    `json:"cmd,omitempty"`
	State EdgeState `json:"state"`
}

// edgeCases lists the cases in the order first stated. A later record with the same text is a new check of that case.
func (w *World) edgeCases() []EdgeCase {
	var texts []string
	latest := map[string]*ledger.Record{}
	for i := range w.task.Records {
		record := &w.task.Records[i]
		if record.Kind != ledger.KindEdge || record.Text == "" {
			continue
		}
		isNew := latest[record.Text] == nil
		if isNew {
			texts = append(texts, record.Text)
		}
		if isNew || record.Exit != nil {
			latest[record.Text] = record
		}
	}
	cases := make([]EdgeCase, len(texts))
	for i, text := range texts {
		cases[i] = w.edgeCase(recorded.AsRun(latest[text]))
	}
	return cases
}

func (w *World) edgeCase(check recorded.Run) EdgeCase {
	if check.Exit == nil || check.SHA256 == "" {
		return EdgeCase{Text: check.Text, State: EdgeListed}
	}
	passed := check.Passed() && (check.ByPlugin() || check.Result() == runner.Passed)
	damage, _ := audit.LogProblem(check.Record, w.LogDigest(check.Record))
	sawOtherCode := w.snapshot != nil && (check.Tree == "" || check.TreeAfter != check.Tree || !audit.New(nil, w).Saw(check.Record, w.snapshot.Tree))
	state := EdgeChecked
	if !passed {
		state = EdgeFailed
	} else if damage != "" || sawOtherCode {
		state = EdgeStale
	}
	return EdgeCase{Text: check.Text, Cmd: check.Cmd, State: state}
}

// edgeWarnings keep a failed check in sight, since it takes nothing from an optional gate.
func edgeWarnings(cases []EdgeCase) []gate.Warning {
	var warnings []gate.Warning
	for _, c := range cases {
		if c.State == EdgeFailed {
			text := fmt.Sprintf("The edge case %q failed its last check.", phrase.Cut(c.Text, 80))
			warnings = append(warnings, gate.Warning{Text: text, ForMaintainer: text})
		}
	}
	return warnings
}

// summariseEdges makes the edge gate speak of all cases, and not only of the last one listed.
func summariseEdges(cases []EdgeCase, g *gate.Gate) {
	if !g.OK || len(cases) == 0 {
		return
	}
	inState := map[EdgeState]int{}
	for _, c := range cases {
		inState[c.State]++
	}
	var counts []string
	for _, state := range []EdgeState{EdgeFailed, EdgeStale, EdgeChecked} {
		if inState[state] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", inState[state], state))
		}
	}
	g.Summary = phrase.Count(len(cases), "case")
	if len(counts) == 0 {
		g.Detail = g.Summary + " listed; none has a command that checks it."
		return
	}
	g.Detail = g.Summary + " listed: " + strings.Join(counts, ", ") + "."
	g.Summary += ", " + counts[0]
}
