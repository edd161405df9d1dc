package model

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/drill-tui/drill-tui/graph"
)

// ProveRequest runs a test on the base and on the fix, in a scratch checkout. Whatever is left empty is guessed.
type ProveRequest struct {
	// Base is a branch or commit; the proof starts from its merge-base with HEAD.
	Base string `json:"base,omitempty"`
	// Cmd is a shell line, run at the checkout's top.
	Cmd string `json:"cmd,omitempty"`
	// Test and Fix overrule the split. They are files, folders or globs, relative to the repository's top.
	Test []string `json:"test,omitempty"`
	Fix  []string `json:"fix,omitempty"`
	// Repeat runs both arms that many times, in turn, to expose a flaky test.
	Repeat int `json:"repeat,omitempty"`
	// Hunks undoes each hunk of a proven fix in turn, to find those that no test notices.
	Hunks bool `json:"hunks,omitempty"`
	// Timeout is for each run: the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
	// JUnit is a results file that the command writes, for a runner whose output is not known.
	JUnit string `json:"junit,omitempty"`
	// Summary is a file to write the result to, as Markdown.
	Summary string `json:"summary,omitempty"`

	plan *proofPlan // saves planning twice in one process
}

// ProveResult is a proof, or the reasons why there is none.
type ProveResult struct {
	ProofPlan
	Task string `json:"task,omitempty"`
	// Proven means that the red and green gates both hold.
	Proven bool `json:"proven"`
	// Red and Green are nil when there was no fix to prove. Of repeated runs they are the least convincing.
	Red   *RunResult `json:"red"`
	Green *RunResult `json:"green"`
	// Rounds is how often each arm ran; RedFailed and GreenPassed are how often it did what it should.
	Rounds      int      `json:"rounds"`
	RedFailed   int      `json:"redFailed"`
	GreenPassed int      `json:"greenPassed"`
	FailToPass  []string `json:"failToPass"`
	// Hints name the likely causes of a failed proof, and their remedies.
	Hints []string `json:"hints"`
	Hunks []Hunk   `json:"hunks"`
	// Next is the step that follows a proof.
	Next string `json:"next,omitempty"`
	// Trace is red's failure, resolved, for Localize. It is nil if the task is localized or no frame is the repository's.
	Trace *graph.Trace `json:"trace,omitempty"`
}

func newProveResult(plan ProofPlan) ProveResult {
	return ProveResult{ProofPlan: plan, FailToPass: []string{}, Hints: []string{}, Hunks: []Hunk{}}
}

// nothingToProve refuses a plan that has no fix.
type nothingToProve struct{ plan ProofPlan }

func (e nothingToProve) Error() string { return e.plan.Problem }

// Prove records red and green from one command, in this process. With no task it starts one. Where there is no fix it
// records nothing, and the result says so. The user's files, index and refs are never touched.
func (d *Drill) Prove(ctx context.Context, request ProveRequest) (ProveResult, error) {
	done, err := d.do(ctx, Work{Prove: &request})
	if nothing, refused := errors.AsType[nothingToProve](err); refused {
		result := newProveResult(nothing.plan)
		result.Hints = append(result.Hints, nothing.plan.Problem)
		return result, d.writeSummary(request.Summary, result)
	}
	return orZero(done.Prove), err
}

func (r *ProveRequest) prepare(ctx context.Context, d *Drill, t *task) (string, error) {
	if r.Repeat < 0 {
		return "", errBadRepeat
	}
	if r.JUnit != "" {
		r.JUnit = d.belowRoot(t, r.JUnit)
	}
	if r.Summary != "" {
		r.Summary = d.absolute(r.Summary)
		if _, err := existingFolder(filepath.Dir(r.Summary)); err != nil {
			return "", fmt.Errorf("--summary: %w", err)
		}
	}
	plan, err := d.planProof(ctx, t, r)
	switch {
	case err != nil:
		return "", err
	case plan.Problem != "":
		return "", nothingToProve{plan.ProofPlan}
	case plan.Cmd == "":
		return "", errNoCommand
	}
	if t.adoptBase(ctx, r.Base, plan) && !t.draft {
		if err := d.save(ctx, t); err != nil {
			return "", err
		}
		d.notify("The base of task %s is now %s.", t.ID(), t.info.Base)
	}
	// On the base branch nothing else tells one bug from the next, and the first one's test would make any later red fail.
	if isSameBranch(t.info.Base, plan.snapshot.Head.Branch) && t.passedReview() {
		d.notify("Task %s has passed its review, and this proof is part of it. For another bug, first run `drill-tui start`.", t.ID())
	}
	r.plan, r.Base, r.Cmd = plan, plan.Base, plan.Cmd
	return r.Cmd, nil
}

func (r *ProveRequest) perform(ctx context.Context, s *supervisor) (WorkResult, error) {
	p := &prover{supervisor: s, request: r, plan: r.plan}
	var err error
	if p.plan == nil {
		if p.plan, err = s.drill.planProof(ctx, s.task, r); err != nil {
			return WorkResult{}, err
		}
	}
	if p.plan.Problem != "" { // the fix was undone since the job began
		return WorkResult{}, nothingToProve{p.plan.ProofPlan}
	}
	if p.scratch, err = s.openScratch(ctx); err != nil {
		return WorkResult{}, err
	}
	defer p.scratch.Close()
	result, err := p.prove(ctx)
	if err == nil && r.Hunks && result.Proven {
		result.Hunks, err = p.tryHunks(ctx, time.Duration(result.Green.DurationMs)*time.Millisecond)
	}
	if err != nil {
		return WorkResult{}, err
	}
	return WorkResult{Prove: &result}, s.drill.writeSummary(r.Summary, result)
}
