package inplace

import (
	"context"
	"errors"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// EdgeRequest records an edge case with the command that checks it.
type EdgeRequest struct {
	Text string `json:"text"`
	Cmd  string `json:"cmd"`
}

// PrepareEdge checks the request, and returns the command that will run.
func PrepareEdge(r EdgeRequest) (string, error) {
	if strings.TrimSpace(r.Text) == "" || strings.TrimSpace(r.Cmd) == "" {
		return "", errors.New("say what the edge case is with --text, and give its command after --")
	}
	return r.Cmd, nil
}

// CheckEdge runs an edge case's command and records both.
func CheckEdge(ctx context.Context, t *task.Task, trials *trial.Runner, r EdgeRequest) (*evidence.RunResult, error) {
	result, err := trials.InPlace(ctx, trial.Step{Purpose: trial.Edge, Cmd: r.Cmd, Invocations: invocation.For(r.Cmd, nil)})
	if err != nil {
		return nil, err
	}
	run := evidence.RunOf(result)
	run.Record.Text = strings.TrimSpace(r.Text)
	return run.AsResult(t.ID), evidence.Append(ctx, t, run.Record)
}
