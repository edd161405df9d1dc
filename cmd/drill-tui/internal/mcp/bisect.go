package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

type (
	bisectIn struct {
		inTask
		asJob
		Cmd       string `json:"cmd,omitempty" jsonschema:"a bash line that runs the failing test; by default as for drill_prove"`
		Test      string `json:"test,omitempty" jsonschema:"the failing test to follow; by default the first"`
		Good      string `json:"good,omitempty" jsonschema:"a revision where the test probably passes; none is needed"`
		JUnit     string `json:"junit,omitempty" jsonschema:"the JUnit XML that the command writes: a file, a folder or a glob"`
		TimeoutMs int    `json:"timeoutMs,omitempty" jsonschema:"for each run"`
	}
	bisectAnswer struct {
		Result         string `json:"result" jsonschema:"introduced, since-added, range or always"`
		Line           string `json:"line" jsonschema:"the answer in one line"`
		Test           string `json:"test,omitempty"`
		Commit         string `json:"commit,omitempty" jsonschema:"it has this failure, and its parent does not"`
		Subject        string `json:"subject,omitempty"`
		FirstTag       string `json:"firstTag,omitempty"`
		EarlierFailure string `json:"earlierFailure,omitempty" jsonschema:"how the test fails on the parent"`
		From           string `json:"from,omitempty"`
		To             string `json:"to,omitempty" jsonschema:"the oldest commit that is known to fail"`
		Shallow        bool   `json:"shallow,omitempty" jsonschema:"the clone lacks older commits"`
		Runs           int    `json:"runs"`
	}
	bisectOut struct {
		*bisectAnswer
		pending
		gatesAndNext
	}
)

func (c *call) bisect(ctx context.Context, in bisectIn) (bisectOut, error) {
	request := model.BisectRequest{Cmd: in.Cmd, Test: in.Test, Good: in.Good, JUnit: in.JUnit, Timeout: milliseconds(in.TimeoutMs)}
	job, later, err := c.work(ctx, model.Work{Bisect: &request}, in.asJob)
	return bisectOut{bisectAnswer: resultOf(job).Bisect, pending: later}, err
}

func describeBisection(found *model.BisectResult) *bisectAnswer {
	if found == nil {
		return nil
	}
	return &bisectAnswer{
		Result: string(found.Result), Line: termtext.Line(found.Line), Test: termtext.Line(found.Test),
		Commit: found.Commit, Subject: termtext.Line(found.Subject), FirstTag: termtext.Line(found.FirstTag), EarlierFailure: found.EarlierFailure,
		From: found.From, To: found.To, Shallow: found.Shallow, Runs: found.Runs,
	}
}
