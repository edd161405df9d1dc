package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/model"
)

type (
	suiteIn struct {
		inTask
		asJob
		Cmd       string `json:"cmd,omitempty" jsonschema:"a bash line; by default the configured one, or the tests that the change can affect"`
		JUnit     string `json:"junit,omitempty" jsonschema:"the JUnit XML that the command writes: a file, a folder or a glob"`
		TimeoutMs int    `json:"timeoutMs,omitempty" jsonschema:"for each run"`
	}
	suiteAnswer struct {
		OK            bool     `json:"ok"`
		Complete      bool     `json:"complete"`
		Line          string   `json:"line" jsonschema:"the result in one line"`
		Passed        int      `json:"passed"`
		Broken        []string `json:"broken" jsonschema:"these fail with the fix, and not on the base"`
		Weakened      []string `json:"weakened" jsonschema:"their old versions fail with the fix, and no new version fails on the base"`
		Rewritten     []string `json:"rewritten"`
		FailingOnBase []string `json:"failingOnBase"`
		Flaky         []string `json:"flaky"`
		Excerpt       string   `json:"excerpt,omitempty" jsonschema:"the first failure that the change caused"`
	}
	suiteOut struct {
		*suiteAnswer
		pending
		gatesAndNext
	}
)

func (c *call) suite(ctx context.Context, in suiteIn) (suiteOut, error) {
	request := model.SuiteRequest{Cmd: in.Cmd, JUnit: in.JUnit, Timeout: milliseconds(in.TimeoutMs)}
	job, later, err := c.work(ctx, model.Work{Suite: &request}, in.asJob)
	return suiteOut{suiteAnswer: resultOf(job).Suite, pending: later}, err
}

func describeSuite(suite *model.SuiteResult) *suiteAnswer {
	if suite == nil {
		return nil
	}
	return &suiteAnswer{
		OK: suite.OK, Complete: suite.Complete, Line: suite.Line, Passed: suite.Passed,
		Broken: texts(suite.Broken), Weakened: texts(suite.Weakened), Rewritten: texts(suite.Rewritten),
		FailingOnBase: texts(suite.FailingOnBase), Flaky: texts(suite.Flaky), Excerpt: termtext.Plain(suite.Excerpt),
	}
}
