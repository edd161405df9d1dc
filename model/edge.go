package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/audit"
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

// EdgeRequest records an edge case with the command that checks it.
type EdgeRequest struct {
	Text string `json:"text"`
	Cmd  string `json:"cmd"`
}

// CheckEdge runs an edge case's command in place and records both.
func (d *Drill) CheckEdge(ctx context.Context, request EdgeRequest) (RunResult, error) {
	result, err := d.do(ctx, Work{Edge: &request})
	return orZero(result.Run), err
}

func (r *EdgeRequest) prepare(context.Context, *Drill, *task) (string, error) {
	if r.Text = strings.TrimSpace(r.Text); r.Text == "" || strings.TrimSpace(r.Cmd) == "" {
		return "", errors.New("say what the edge case is with --text, and give its command after --")
	}
	return r.Cmd, nil
}

func (r *EdgeRequest) perform(ctx context.Context, s *supervisor) (WorkResult, error) {
	run, err := s.executeInPlace(ctx, step{name: "edge", kind: ledger.KindEdge, cmd: r.Cmd, timeout: s.drill.config.RunTimeout()})
	if err != nil {
		return WorkResult{}, err
	}
	run.record.Text = r.Text
	return WorkResult{Run: new(run.result(s))}, s.record(ctx, run.record)
}

// edgeCases lists the cases in the order first stated. A later record with the same text is a new check of that case.
func edgeCases(t *task, w *world) []EdgeCase {
	var latest []*ledger.Record
	position := map[string]int{}
	for i := range t.records {
		record := &t.records[i]
		if record.Kind != ledger.KindEdge || record.Text == "" {
			continue
		}
		if at, seen := position[record.Text]; !seen {
			position[record.Text], latest = len(latest), append(latest, record)
		} else if record.Exit != nil {
			latest[at] = record
		}
	}
	cases := make([]EdgeCase, len(latest))
	for i, record := range latest {
		cases[i] = EdgeCase{Text: record.Text, State: EdgeListed}
		if record.Exit != nil && record.SHA256 != "" {
			cases[i].Cmd, cases[i].State = record.Cmd, edgeState(record, w)
		}
	}
	return cases
}

func edgeState(record *ledger.Record, w *world) EdgeState {
	damage, _ := audit.LogProblem(record, w.LogDigest(record))
	otherCode := w.snapshot != nil && (record.Tree != w.snapshot.Tree || record.TreeAfter != record.Tree)
	switch {
	case !record.Passed() || record.Outcome != "" && runner.Outcome(record.Outcome) != runner.Passed:
		return EdgeFailed
	case damage != "" || otherCode:
		return EdgeStale
	}
	return EdgeChecked
}

// edgeWarnings keep a failed check in sight, since it takes nothing from an optional gate.
func edgeWarnings(cases []EdgeCase) []string {
	var warnings []string
	for _, c := range cases {
		if c.State == EdgeFailed {
			warnings = append(warnings, fmt.Sprintf("The edge case %q failed its last check.", phrase.Cut(c.Text, 80)))
		}
	}
	return warnings
}

// summariseEdges makes the edge gate speak of all cases, and not only of the last one listed.
func summariseEdges(cases []EdgeCase, g *Gate) {
	if !g.OK || len(cases) == 0 {
		return
	}
	g.Summary = phrase.Count(len(cases), "case")
	var counts []string
	for _, state := range []EdgeState{EdgeFailed, EdgeStale, EdgeChecked} {
		if n := len(slices.DeleteFunc(slices.Clone(cases), func(c EdgeCase) bool { return c.State != state })); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, state))
		}
	}
	if len(counts) == 0 {
		g.Detail = g.Summary + " listed; none has a command that checks it."
		return
	}
	g.Detail = g.Summary + " listed: " + strings.Join(counts, ", ") + "."
	g.Summary += ", " + counts[0]
}
