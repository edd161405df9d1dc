package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model"
	"github.com/drill-tui/drill-tui/runner"
)

// jobResult is what the tool that started a job would have answered, had it waited.
type jobResult struct {
	Run      *runAnswer      `json:"run,omitempty"`
	Prove    *proveAnswer    `json:"prove,omitempty"`
	Suite    *suiteAnswer    `json:"suite,omitempty"`
	Bisect   *bisectAnswer   `json:"bisect,omitempty"`
	Review   *reviewAnswer   `json:"review,omitempty"`
	Suspects *suspectsAnswer `json:"suspects,omitempty"`
}

func resultOf(job model.Job) jobResult {
	if job.Result == nil {
		return jobResult{}
	}
	return jobResult{
		Run: describeRun(job.Result.Run), Prove: describeProof(job.Result.Prove), Suite: describeSuite(job.Result.Suite),
		Suspects: describeSuspects(job.Result.Suspects), Bisect: describeBisection(job.Result.Bisect), Review: describeReview(job.Result.Review),
	}
}

type (
	runIn struct {
		inTask
		asJob
		Cmd       string       `json:"cmd" jsonschema:"a bash line, run at the repository's top"`
		Kind      ledger.Kind  `json:"kind,omitempty" jsonschema:"test (the default), hygiene, or edge to check an edge case"`
		Arm       ledger.Arm   `json:"arm,omitempty" jsonschema:"for a test: base or fix"`
		Text      string       `json:"text,omitempty" jsonschema:"for an edge case: what it is"`
		Stage     ledger.Stage `json:"stage,omitempty" jsonschema:"ignored: the kind decides it"`
		Label     string       `json:"label,omitempty" jsonschema:"goes into the log's name"`
		TimeoutMs int          `json:"timeoutMs,omitempty" jsonschema:"when the command is killed; 900000 by default"`
		Repeat    int          `json:"repeat,omitempty" jsonschema:"run and record it this many times, to expose a flaky test"`
		NewOnly   bool         `json:"newOnly,omitempty" jsonschema:"for hygiene: run a failing linter on the base too, and fail only on new findings"`
		JUnit     string       `json:"junit,omitempty" jsonschema:"the JUnit XML that the command writes, for a runner whose output is not known: a file, a folder or a glob"`
	}
	runAnswer struct {
		Exit       int            `json:"exit"`
		Outcome    runner.Outcome `json:"outcome"`
		Summary    string         `json:"summary"`
		Excerpt    string         `json:"excerpt,omitempty" jsonschema:"the first failure"`
		Log        string         `json:"log"`
		TimedOut   bool           `json:"timedOut"`
		Signal     string         `json:"signal,omitempty"`
		DurationMs int64          `json:"durationMs"`
	}
	runOut struct {
		*runAnswer
		Output string `json:"output,omitempty" jsonschema:"the end of the log"`
		pending
		gatesAndNext
	}
)

func (in runIn) work() (model.Work, error) {
	kind := cmp.Or(in.Kind, ledger.KindTest)
	gate := model.GateOf(&ledger.Record{Kind: kind, Arm: in.Arm})
	switch {
	case gate != "":
		return model.Work{Run: &model.RunRequest{
			Gate: gate, Cmd: in.Cmd, Label: in.Label, Timeout: milliseconds(in.TimeoutMs), Repeat: in.Repeat, NewOnly: in.NewOnly, JUnit: in.JUnit,
		}}, nil
	case kind == ledger.KindEdge:
		return model.Work{Edge: &model.EdgeRequest{Text: in.Text, Cmd: in.Cmd}}, nil
	case kind == ledger.KindTest:
		return model.Work{}, errors.New("a test needs an arm: base before the fix, or fix after it")
	}
	return model.Work{}, fmt.Errorf("a run is of kind test, hygiene or edge, not %q", in.Kind)
}

func milliseconds(n int) time.Duration { return time.Duration(max(n, 0)) * time.Millisecond }

func (c *call) run(ctx context.Context, in runIn) (out runOut, err error) {
	work, err := in.work()
	if err != nil {
		return out, err
	}
	job, later, err := c.work(ctx, work, in.asJob)
	out.pending = later
	out.runAnswer = resultOf(job).Run
	if err == nil && !in.Background {
		out.Output, _, err = c.newOutput(job, maxRunOutput)
	}
	return out, err
}

func describeRun(run *model.RunResult) *runAnswer {
	if run == nil {
		return nil
	}
	return &runAnswer{
		Exit: run.Exit, Outcome: run.Outcome, Summary: run.Summary, Excerpt: termtext.Plain(run.Excerpt), Log: run.Log,
		TimedOut: run.Outcome == runner.TimedOut, Signal: run.Signal, DurationMs: run.DurationMs,
	}
}

type (
	proveIn struct {
		inTask
		asJob
		Cmd          string            `json:"cmd,omitempty" jsonschema:"a bash line that runs the new test; by default the last, the configured or a guessed one"`
		Base         string            `json:"base,omitempty" jsonschema:"by default the task's"`
		Test         []string          `json:"test,omitempty" jsonschema:"paths that belong to the test, where their names do not show it"`
		Fix          []string          `json:"fix,omitempty" jsonschema:"paths that belong to the fix, though they look like tests"`
		Repeat       int               `json:"repeat,omitempty" jsonschema:"run both arms this many times, to expose a flaky test"`
		Intermittent bool              `json:"intermittent,omitempty" jsonschema:"the bug shows only sometimes: prove it by its rate, over repeat rounds or else 30"`
		Suite        model.SuiteChoice `json:"suite,omitempty" jsonschema:"run or skip the other tests afterwards; by default they run if the command was guessed"`
		Hunks        bool              `json:"hunks,omitempty" jsonschema:"also undo each hunk of the fix, to find those that no test notices"`
		TimeoutMs    int               `json:"timeoutMs,omitempty" jsonschema:"for each run"`
		JUnit        string            `json:"junit,omitempty" jsonschema:"the JUnit XML that the command writes, for a runner whose output is not known: a file, a folder or a glob"`
		Summary      string            `json:"summary,omitempty" jsonschema:"a file to add the result to, as Markdown; never one of git's or the ledger's"`
	}
	proveAnswer struct {
		Proven         bool                `json:"proven"`
		Cmd            string              `json:"cmd"`
		Red            *runAnswer          `json:"red,omitempty"`
		Green          *runAnswer          `json:"green,omitempty"`
		FailToPass     []string            `json:"failToPass"`
		AlsoPassOnBase []string            `json:"alsoPassOnBase" jsonschema:"new tests that pass without the fix too"`
		Rate           string              `json:"rate,omitempty"`
		FailureMatch   *model.FailureMatch `json:"failureMatch,omitempty" jsonschema:"whether red shows the failure given to drill_error"`
		Suite          *suiteAnswer        `json:"suite,omitempty"`
		Hints          []string            `json:"hints"`
		Hunks          []model.Hunk        `json:"hunks,omitempty"`
	}
	proveOut struct {
		*proveAnswer
		pending
		gatesAndNext
	}
)

func (c *call) prove(ctx context.Context, in proveIn) (proveOut, error) {
	job, later, err := c.work(ctx, model.Work{Prove: &model.ProveRequest{
		Base: in.Base, Cmd: in.Cmd, Test: in.Test, Fix: in.Fix, Repeat: in.Repeat, Hunks: in.Hunks,
		Timeout: milliseconds(in.TimeoutMs), JUnit: in.JUnit, Intermittent: in.Intermittent, Suite: in.Suite, Summary: in.Summary,
	}}, in.asJob)
	return proveOut{proveAnswer: resultOf(job).Prove, pending: later}, err
}

func describeProof(proof *model.ProveResult) *proveAnswer {
	if proof == nil {
		return nil
	}
	return &proveAnswer{
		Proven: proof.Proven, Cmd: proof.Cmd, Red: describeRun(proof.Red), Green: describeRun(proof.Green),
		FailToPass: texts(proof.FailToPass), Hints: each(proof.Advice, model.Advice.ForAgent), Hunks: proof.Hunks,
		AlsoPassOnBase: texts(proof.AlsoPassOnBase), Rate: proof.Rate, Suite: describeSuite(proof.Suite), FailureMatch: proof.FailureMatch,
	}
}

type (
	reviewIn struct {
		inTask
		asJob
		Prompt    string `json:"prompt,omitempty" jsonschema:"what the reviewer should know; it is added to the generated prompt as the author's note"`
		Role      string `json:"role,omitempty" jsonschema:"drill-auditor by default"`
		Model     string `json:"model,omitempty"`
		TimeoutMs int    `json:"timeoutMs,omitempty" jsonschema:"when the reviewer is killed"`
	}
	reviewAnswer struct {
		Task       string           `json:"task"`
		Verdict    ledger.Verdict   `json:"verdict"`
		Blockers   []string         `json:"blockers"`
		Unverified []string         `json:"unverified"`
		Summary    string           `json:"summary"`
		Role       string           `json:"role"`
		RoleSource model.RoleSource `json:"roleSource"`
		Head       string           `json:"head,omitempty"`
	}
	reviewOut struct {
		*reviewAnswer
		pending
		gatesAndNext
	}
)

func (c *call) review(ctx context.Context, in reviewIn) (reviewOut, error) {
	request := model.ReviewRequest{Role: in.Role, Model: in.Model, Note: in.Prompt, Timeout: milliseconds(in.TimeoutMs)}
	job, later, err := c.work(ctx, model.Work{Review: &request}, in.asJob)
	return reviewOut{reviewAnswer: resultOf(job).Review, pending: later}, err
}

func describeReview(review *model.Review) *reviewAnswer {
	if review == nil {
		return nil
	}
	return &reviewAnswer{
		Task: review.Task, Verdict: review.Verdict, Blockers: texts(review.Blockers), Unverified: texts(review.Unverified),
		Summary: review.Summary, Role: review.Role, RoleSource: review.RoleSource, Head: review.Head,
	}
}
