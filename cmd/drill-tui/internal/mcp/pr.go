package mcp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/model"
)

type (
	prIn struct {
		inTask
		Title  string `json:"title" jsonschema:"one imperative line"`
		Why    string `json:"why,omitempty" jsonschema:"what went wrong, and why this is the fix; by default the commit's body"`
		Issue  string `json:"issue,omitempty" jsonschema:"by default the task's"`
		Out    string `json:"out,omitempty" jsonschema:"the file to write; by default PR_BODY.md in the task's folder; never one of git's or the ledger's"`
		Record *bool  `json:"record,omitempty" jsonschema:"true by default"`
	}
	prOut struct {
		BodyPath      string   `json:"bodyPath"`
		Title         string   `json:"title"`
		LintAvailable bool     `json:"lintAvailable"`
		LintOK        bool     `json:"lintOk"`
		LintScore     *int     `json:"lintScore,omitempty"`
		LintVerdict   string   `json:"lintVerdict"`
		Blockers      []string `json:"blockers" jsonschema:"while there are any, the body is not recorded"`
		Good          []string `json:"good"`
		Recorded      bool     `json:"recorded"`
		Warnings      []string `json:"warnings"`
		gatesAndNext
	}
)

func (c *call) pr(ctx context.Context, in prIn) (prOut, error) {
	write := c.drill.SavePR
	if unlessFalse(in.Record) {
		write = c.drill.RecordPR
	}
	pr, err := write(ctx, model.PRRequest{Title: in.Title, Why: in.Why, Issue: in.Issue, Out: in.Out})
	out := prOut{
		BodyPath: pr.BodyPath, Title: pr.Title, LintOK: !pr.Blocked(), Blockers: blockers(pr), Good: []string{},
		Recorded: pr.Recorded, Warnings: texts(pr.Warnings),
	}
	if lint := pr.Lint; lint != nil {
		out.LintAvailable = true
		out.LintScore = &lint.Score
		out.LintVerdict = lint.Verdict
		out.Good = texts(lint.Good)
	}
	return out, err
}

func blockers(pr model.PR) []string {
	if pr.Lint == nil {
		return []string{}
	}
	return each(pr.Lint.Issues.At(model.LintBlocker), func(issue model.LintIssue) string { return issue.Message })
}

// recordBody records a body that was written elsewhere.
func (c *call) recordBody(ctx context.Context, path string) (recordOut, error) {
	if path == "" {
		return recordOut{}, errors.New("a pr record needs bodyPath; or have drill_pr write the body")
	}
	pr, err := c.drill.RecordPRFile(ctx, path)
	if err == nil && pr.Blocked() {
		err = fmt.Errorf("the body was not recorded: %s", strings.Join(blockers(pr), " "))
	}
	return recordOut{Recorded: "pr@pr"}, err
}

func (c *call) report(ctx context.Context, _ inTask) (model.Report, error) {
	return c.drill.Report(ctx)
}
