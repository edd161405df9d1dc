package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

// listedSuspects is how many suspects an agent gets.
const listedSuspects = 10

type (
	suspectsIn struct {
		inTask
		asJob
		Cmd       string `json:"cmd,omitempty" jsonschema:"a bash line that runs the failing test; by default as for drill_prove"`
		Test      string `json:"test,omitempty" jsonschema:"the failing test, as drill_tests names it; by default those that the change added"`
		Record    *bool  `json:"record,omitempty" jsonschema:"true by default"`
		JUnit     string `json:"junit,omitempty" jsonschema:"the JUnit XML that the command writes: a file, a folder or a glob"`
		TimeoutMs int    `json:"timeoutMs,omitempty" jsonschema:"for each run of the failing test"`
	}
	suspectsAnswer struct {
		Tests    []string `json:"tests" jsonschema:"the failing tests"`
		Suspects []string `json:"suspects" jsonschema:"the likeliest first, each with its line and the reason"`
		Method   string   `json:"method,omitempty"`
		Runs     int      `json:"runs"`
		Problem  string   `json:"problem,omitempty" jsonschema:"why there are no suspects"`
		Recorded bool     `json:"recorded"`
	}
	suspectsOut struct {
		*suspectsAnswer
		pending
		gatesAndNext
	}
)

func (c *call) suspects(ctx context.Context, in suspectsIn) (suspectsOut, error) {
	request := model.SuspectsRequest{Cmd: in.Cmd, Test: in.Test, JUnit: in.JUnit, Timeout: milliseconds(in.TimeoutMs), NoRecord: !unlessFalse(in.Record)}
	job, later, err := c.work(ctx, model.Work{Suspects: &request}, in.asJob)
	return suspectsOut{suspectsAnswer: resultOf(job).Suspects, pending: later}, err
}

func describeSuspects(result *model.SuspectsResult) *suspectsAnswer {
	if result == nil {
		return nil
	}
	first := result.Suspects[:min(len(result.Suspects), listedSuspects)]
	return &suspectsAnswer{
		Tests:    texts(result.Tests),
		Suspects: each(first, func(s model.Suspect) string { return place(s.File, s.Line, s.Qualified+":", s.Reason) }),
		Method:   termtext.Plain(result.Method), Runs: result.Runs, Problem: termtext.Plain(result.Problem), Recorded: result.Recorded,
	}
}
