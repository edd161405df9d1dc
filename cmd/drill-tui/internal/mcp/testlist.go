package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/model"
)

// mostListedTests keeps an answer within what an agent can read.
const mostListedTests = 200

type (
	testsIn struct {
		inTask
		Log    string `json:"log,omitempty" jsonschema:"the run's log; by default the latest test run's"`
		Failed bool   `json:"failed,omitempty" jsonschema:"list only the tests that failed"`
	}
	testsOut struct {
		model.TestList
		Truncated bool `json:"truncated" jsonschema:"there are more tests than are listed; ask for the failed ones"`
	}
)

func (c *call) tests(ctx context.Context, in testsIn) (testsOut, error) {
	list, err := c.drill.Tests(ctx, model.TestsRequest{Log: in.Log, OnlyFailed: in.Failed})
	out := testsOut{TestList: list, Truncated: len(list.Tests) > mostListedTests}
	if out.Truncated {
		out.Tests = list.Tests[:mostListedTests]
	}
	return out, err
}
