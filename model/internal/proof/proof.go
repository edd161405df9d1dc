// Package proof runs a test on the base and on the fix, in the scratch checkout, and records both.
//
// plan.go decides the base, the command and which files are tests. prover.go runs red and green. conclude.go lets the
// audit say whether they are a proof. The package suite then runs the other tests, and
// hunks.go undoes each hunk of the fix in turn.
package proof

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/suite"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

// Request runs a test on the base and on the fix. Whatever is left empty is guessed.
type Request struct {
	// Base is a branch or commit; the proof starts from its merge-base with HEAD.
	Base string `json:"base,omitempty"`
	// Cmd is a shell line, run at the checkout's top.
	Cmd string `json:"cmd,omitempty"`
	// Test and Fix overrule the split. They are files, folders or globs, relative to the repository's top.
	Test []string `json:"test,omitempty"`
	Fix  []string `json:"fix,omitempty"`
	// Repeat runs both arms that many times, in turn, to expose a flaky test.
	Repeat int `json:"repeat,omitempty"`
	// Intermittent proves a bug that shows only sometimes, by its rate over Repeat rounds, or else 30.
	Intermittent bool `json:"intermittent,omitempty"`
	// Suite says whether to go on to the other tests.
	Suite SuiteChoice `json:"suite,omitempty"`
	// Hunks undoes each hunk of a proven fix in turn, to find those that no test notices.
	Hunks bool `json:"hunks,omitempty"`
	// Timeout is for each run: the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
	// JUnit is the results that the command writes, for a runner whose output is not known: a file, a folder or a glob.
	JUnit string `json:"junit,omitempty"`
	// Summary is a file to add the result to, as Markdown.
	Summary string `json:"summary,omitempty"`

	plan *plan // saves planning twice in one process
}

// SuiteChoice says whether a proof goes on to the other tests. Left empty, it does if its command was guessed or
// made from pinned tests, or the repository requires the suite.
type SuiteChoice string

// The choices.
const (
	WithSuite    SuiteChoice = "run"
	WithoutSuite SuiteChoice = "skip"
)

// Result is a proof, or the reasons why there is none.
type Result struct {
	ProofPlan
	Task string `json:"task,omitempty"`
	// Proven means that the red and green gates both hold.
	Proven bool `json:"proven"`
	// Red and Green are nil when there was no fix to prove. Of repeated runs they are the least convincing.
	Red   *evidence.RunResult `json:"red"`
	Green *evidence.RunResult `json:"green"`
	// Rounds is how often each arm ran; RedFailed and GreenPassed are how often it did what it should.
	Rounds      int      `json:"rounds"`
	RedFailed   int      `json:"redFailed"`
	GreenPassed int      `json:"greenPassed"`
	FailToPass  []string `json:"failToPass"`
	// Rate words those numbers for an intermittent bug.
	Rate string `json:"rate,omitempty"`
	// AlsoPassOnBase names the new tests that pass without the fix too, and so show nothing.
	AlsoPassOnBase []string `json:"alsoPassOnBase"`
	// FailureMatch says whether red shows the failure that was pasted into the task. It is nil if none was.
	FailureMatch *reported.Match `json:"failureMatch,omitempty"`
	// Suite is nil when the other tests were not run.
	Suite *suite.Result `json:"suite,omitempty"`
	// Advice names the likely causes of a failed proof, and their remedies. Hints is the same, worded for the command line.
	Advice []advice.Advice `json:"advice"`
	Hints  []string        `json:"hints"`
	Hunks  []ledger.Hunk   `json:"hunks"`
	// Next is the step that follows a proof.
	Next string `json:"next,omitempty"`
	// Trace is red's failure, resolved, for Localize. It is nil if the task is localized or no frame is the repository's.
	Trace *graph.Trace `json:"trace,omitempty"`

	// failure is what the summary quotes.
	failure document.Failure
}

func newResult(plan ProofPlan) *Result {
	return &Result{ProofPlan: plan, FailToPass: []string{}, AlsoPassOnBase: []string{},
		Advice: []advice.Advice{}, Hints: []string{}, Hunks: []ledger.Hunk{}}
}

func (r *Result) advise(more ...advice.Advice) {
	r.Advice = append(r.Advice, more...)
	r.Hints = advice.Strings(r.Advice)
}

// NoFixError refuses a plan that has no fix.
type NoFixError struct{ plan ProofPlan }

func (e *NoFixError) Error() string { return e.plan.Problem }

// Result is the refusal as a result: not proven, with the reason.
func (e *NoFixError) Result() *Result {
	result := newResult(e.plan)
	result.advise(advice.Say(e.plan.Problem))
	return result
}

// refuse returns a NoFixError, after adding its result to the summary file, if there is one.
func refuse(t *task.Task, summary string, plan ProofPlan) error {
	refusal := &NoFixError{plan}
	if err := WriteSummary(t, summary, refusal.Result()); err != nil {
		return err
	}
	return refusal
}

// Prepare checks the request, plans the proof, and fills the plan's choices in. It returns the command that will run.
func Prepare(ctx context.Context, t *task.Task, r *Request) (string, error) {
	if r.Repeat < 0 {
		return "", command.ErrBadRepeat
	}
	if r.Suite != "" && r.Suite != WithSuite && r.Suite != WithoutSuite {
		return "", fmt.Errorf("suite is %s or %s, not %q", WithSuite, WithoutSuite, r.Suite)
	}
	if r.Summary != "" {
		r.Summary = t.Workspace.Absolute(r.Summary)
		if err := checkSummaryFile(t, r.Summary); err != nil {
			return "", fmt.Errorf("--summary: %w", err)
		}
	}
	p, err := makePlan(ctx, t, *r)
	switch {
	case err != nil:
		return "", err
	case p.Problem != "":
		return "", refuse(t, r.Summary, p.ProofPlan)
	case p.Cmd == "":
		return "", command.ErrNone
	}
	if err := adoptBase(ctx, t, r.Base, p); err != nil {
		return "", err
	}
	// On the base branch nothing else tells one bug from the next, and the first one's test would make any later red fail.
	if task.IsSameBranch(t.Base, p.snapshot.Head.Branch) && t.HasPassedReview() {
		t.Workspace.Notify("Task %s has passed its review, and this proof is part of it. For another bug, first run `drill-tui start`.", t.ID)
	}
	r.plan = p
	r.Base = p.Base
	r.Suite = WithoutSuite
	if p.WithSuite {
		r.Suite = WithSuite
	}
	return p.Cmd, nil
}

// adoptBase records the proof's base as the task's, where the task takes it. A draft gets it with its first record.
func adoptBase(ctx context.Context, t *task.Task, named string, p *plan) error {
	adopted, err := t.AdoptBase(ctx, named, p.Base, p.snapshot.Head)
	if err != nil || !adopted || t.IsDraft {
		return err
	}
	if err := evidence.AppendStart(ctx, t); err != nil {
		return err
	}
	t.Workspace.Notify("The base of task %s is now %s.", t.ID, t.Base)
	return nil
}

// Prove carries out a prepared request. If it is cancelled among the hunks, it returns the result so far with the error.
func Prove(ctx context.Context, t *task.Task, trials *trial.Runner, r Request) (*Result, error) {
	p := &prover{task: t, id: trials.ID, rounds: max(r.Repeat, 1), isIntermittent: r.Intermittent, plan: r.plan}
	if r.Intermittent && r.Repeat <= 1 {
		p.rounds = recorded.UsualRounds
	}
	var err error
	if p.plan == nil { // the request was prepared by another process
		if p.plan, err = makePlan(ctx, t, r); err != nil {
			return nil, err
		}
	}
	if p.plan.Problem != "" { // the fix was undone since then
		result := (&NoFixError{p.plan.ProofPlan}).Result()
		return result, WriteSummary(t, r.Summary, result)
	}
	if p.plan.Cmd == "" { // the tests that it was guessed from have gone since then
		return nil, command.ErrNone
	}
	if p.scratch, err = trials.OpenScratch(ctx); err != nil {
		return nil, err
	}
	defer p.scratch.Close()

	p.suite = suite.New(ctx, t, p.scratch, suite.Change{Base: p.plan.Base, Tree: p.plan.snapshot.Tree, Split: p.plan.split})

	if err := p.runRounds(ctx); err != nil {
		return nil, err
	}
	others, err := p.runSuite(ctx)
	if err != nil {
		t.Workspace.Notify("Red and green are recorded; the other tests did not finish.")
		return nil, err
	}
	result, err := p.conclude(context.WithoutCancel(ctx), others)
	if err != nil {
		return nil, err
	}
	if r.Hunks && result.Proven {
		result.Hunks, err = p.tryHunks(ctx)
	}
	return result, errors.Join(err, WriteSummary(t, r.Summary, result))
}

// runSuite goes on to the other tests, if the plan says so and the arms went as they should.
func (p *prover) runSuite(ctx context.Context) (*suite.Result, error) {
	// A red that only did not build may be waived, and the suite is wanted then too.
	if !p.plan.WithSuite || p.decidingRed().Exit == 0 || !p.decidingGreen().IsGreen() {
		return nil, nil
	}
	request := suite.Request{JUnit: p.plan.JUnit, Timeout: p.plan.Timeout}
	result, err := p.suite.Run(ctx, request, p.task.Config().SuiteBudget)
	if errors.Is(err, suite.ErrNoCommand) {
		p.task.Workspace.Notify("The other tests were not run: no command for them could be guessed. Set suite.command in .drill.toml.")
		return nil, nil
	}
	return result, err
}
