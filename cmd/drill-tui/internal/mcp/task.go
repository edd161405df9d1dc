package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
)

type (
	startIn struct {
		Task   string `json:"task" jsonschema:"a short id, such as issue-296"`
		Goal   string `json:"goal,omitempty" jsonschema:"what will be true when the bug is fixed, in one sentence"`
		Title  string `json:"title,omitempty" jsonschema:"a few words to call the task by"`
		Branch string `json:"branch,omitempty" jsonschema:"a new branch to make at HEAD and check out"`
		Repo   string `json:"repo,omitempty" jsonschema:"the repository's folder; by default the workspace"`
		Base   string `json:"base,omitempty" jsonschema:"the branch or commit that the fix starts from; by default the default branch"`
		Issue  string `json:"issue,omitempty" jsonschema:"the issue that the PR will close"`
	}
	startOut struct {
		Task    string `json:"task"`
		Dir     string `json:"dir"`
		Repo    string `json:"repo"`
		Base    string `json:"base"`
		Resumed bool   `json:"resumed"`
		gatesAndNext
	}
)

func (c *call) start(ctx context.Context, in startIn) (startOut, error) {
	started, err := c.drill.Start(ctx, model.StartRequest{Task: in.Task, Base: in.Base, Issue: in.Issue, Goal: in.Goal, Repo: in.Repo, Title: in.Title, Branch: in.Branch})
	if err != nil {
		return startOut{}, err
	}
	out := startOut{Task: started.ID, Dir: started.Dir, Repo: started.Root, Base: started.Base, Resumed: started.Resumed}
	c.drill = c.drill.WithTask(started.ID)
	out.fill(ctx, c)
	out.Next += fmt.Sprintf(" Look-ups are answered by the %s graph.", started.Lookups.Source)
	return out, nil
}

type (
	recordIn struct {
		inTask
		Kind     ledger.Kind  `json:"kind" jsonschema:"locate, blast, edge, pr or note"`
		Stage    ledger.Stage `json:"stage,omitempty" jsonschema:"by default the kind's own"`
		Text     string       `json:"text,omitempty" jsonschema:"the finding"`
		Note     string       `json:"note,omitempty"`
		Files    []string     `json:"files,omitempty" jsonschema:"PATH or PATH:LINE"`
		Symbols  []string     `json:"symbols,omitempty"`
		Cmd      string       `json:"cmd,omitempty" jsonschema:"how it was found; it is not run"`
		BodyPath string       `json:"bodyPath,omitempty" jsonschema:"for kind pr: a body written elsewhere, which is linted"`
		// The plugin takes these on trust.
		Arm      string `json:"arm,omitempty" jsonschema:"ignored"`
		Exit     int    `json:"exit,omitempty" jsonschema:"ignored"`
		Log      string `json:"log,omitempty" jsonschema:"ignored"`
		Verdict  string `json:"verdict,omitempty" jsonschema:"ignored"`
		Blockers int    `json:"blockers,omitempty" jsonschema:"ignored"`
		Head     string `json:"head,omitempty" jsonschema:"ignored"`
		Branch   string `json:"branch,omitempty" jsonschema:"ignored"`
	}
	recordOut struct {
		Recorded string `json:"recorded" jsonschema:"KIND@STAGE"`
		gatesAndNext
	}
)

func (c *call) record(ctx context.Context, in recordIn) (recordOut, error) {
	if in.Kind == ledger.KindPR {
		return c.recordBody(ctx, in.BodyPath)
	}
	record, err := c.drill.Record(ctx, model.RecordRequest{
		Kind: in.Kind, Stage: in.Stage, Text: in.Text, Note: in.Note, Files: in.Files, Symbols: in.Symbols, Cmd: in.Cmd,
	})
	return recordOut{Recorded: fmt.Sprintf("%s@%s", record.Kind, record.Stage)}, err
}

type restoreOut struct {
	Tasks []string `json:"tasks" jsonschema:"the tasks that gained records or logs"`
	gatesAndNext
}

func (c *call) restore(ctx context.Context, _ inTask) (restoreOut, error) {
	restored, err := c.drill.Restore(ctx)
	return restoreOut{Tasks: restored}, err
}

type gateOut struct {
	Task     string       `json:"task"`
	Ready    bool         `json:"ready"`
	Stage    ledger.Stage `json:"stage"`
	Missing  []string     `json:"missing" jsonschema:"the required gates that do not hold"`
	Doubts   []string     `json:"doubts" jsonschema:"why a recorded gate does not hold, and what clears that"`
	Warnings []string     `json:"warnings"`
	Suite    string       `json:"suite,omitempty" jsonschema:"how the other tests did on this code, or that they were not run"`
	gatesAndNext
}

func (c *call) gate(ctx context.Context, _ inTask) (gateOut, error) {
	verdict, err := c.drill.Gate(ctx)
	out := gateOut{
		Task: verdict.Task, Ready: verdict.Ready, Stage: verdict.Stage, Missing: texts(verdict.Missing),
		Doubts: []string{}, Warnings: texts(verdict.Warnings), Suite: model.SuiteSummary(verdict), gatesAndNext: gatesAndNextOf(verdict),
	}
	for _, gate := range verdict.Gates {
		for _, doubt := range gate.Doubts {
			if doubt.Waiver == "" {
				out.Doubts = append(out.Doubts, fmt.Sprintf("%s is %s: %s %s", gate.ID, doubt.Code, doubt.Message, doubt.Next.ForAgent()))
			}
		}
	}
	return out, err
}

const recentRecords = 6

type statusOut struct {
	Task    string    `json:"task"`
	Records int       `json:"records"`
	Recent  []string  `json:"recent"`
	Running []jobInfo `json:"running"`
	gatesAndNext
}

func (c *call) status(ctx context.Context, _ inTask) (statusOut, error) {
	status, err := c.drill.StartedStatus(ctx)
	return statusOut{
		Task: status.Task, Records: status.RecordCount, Recent: each(status.Records[max(0, len(status.Records)-recentRecords):], recordLine),
		Running: each(status.Running, describeJob), gatesAndNext: gatesAndNextOf(status.Verdict),
	}, err
}

func recordLine(record ledger.Record) string {
	line := record.TS + " " + strings.TrimSuffix(fmt.Sprintf("%s/%s", record.Kind, record.Arm), "/")
	if record.Exit != nil {
		line += fmt.Sprint(" exit=", *record.Exit)
	}
	return termtext.Line(fmt.Sprintf("%s %s %s", line, record.Verdict, phrase.Cut(record.Cmd, 80)))
}

func (c *call) brief(ctx context.Context, _ inTask) (model.BriefResult, error) {
	return c.drill.BriefForAgent(ctx)
}

type (
	todoIn struct {
		inTask
		Todos []model.Todo `json:"todos,omitempty" jsonschema:"the whole new list; leave it out to read. A status is pending, in_progress or completed"`
	}
	todoOut struct {
		Todos []model.Todo `json:"todos"`
	}
)

func (c *call) todo(ctx context.Context, in todoIn) (out todoOut, err error) {
	if in.Todos == nil {
		out.Todos, err = c.drill.Todos(ctx)
	} else {
		out.Todos, err = c.drill.SetTodos(ctx, in.Todos)
	}
	return out, err
}
