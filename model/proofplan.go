package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/split"
)

type (
	// ProofFile is a changed file, and the side of the proof that it is on.
	ProofFile = split.File
	// Side says whether a file is part of the tests, which go to the base too, or of the fix.
	Side = split.Side
)

// The sides of a change. A source file whose inline tests changed as well is on both.
const (
	SideTest = split.Test
	SideFix  = split.Fix
	SideBoth = split.Both
)

// ProofPlan is what a proof would do.
type ProofPlan struct {
	// Base is the commit that red runs on.
	Base string `json:"base"`
	// Cmd is "" when none was given and none can be guessed.
	Cmd string `json:"cmd"`
	// Origin is "" for a command that the request named.
	Origin CommandOrigin `json:"origin,omitempty"`
	// Setup is the configured command that runs before each test run.
	Setup string      `json:"setup,omitempty"`
	Files []ProofFile `json:"files"`
	// Problem says why there is nothing to prove, if so.
	Problem string `json:"problem,omitempty"`
}

// proofPlan is a plan with the means to carry it out.
type proofPlan struct {
	ProofPlan
	snapshot *git.Snapshot
	split    *split.Split
	guessed  bool
}

// PlanProof says what Prove would do with the request. It runs and records nothing.
func (d *Drill) PlanProof(ctx context.Context, request ProveRequest) (ProofPlan, error) {
	t, err := d.taskOrDraft(ctx)
	if err != nil {
		return ProofPlan{}, err
	}
	plan, err := d.planProof(ctx, t, &request)
	return orZero(plan).ProofPlan, err
}

func (d *Drill) planProof(ctx context.Context, t *task, r *ProveRequest) (*proofPlan, error) {
	if err := t.needRepo(); err != nil {
		return nil, err
	}
	plan := &proofPlan{ProofPlan: ProofPlan{Cmd: strings.TrimSpace(r.Cmd), Setup: d.config.ScratchSetup}}
	var err error
	if plan.snapshot, err = d.snapshot(ctx, t, r.JUnit); err != nil {
		return nil, err
	}
	if plan.snapshot.Head.Commit == "" {
		return nil, errors.New("there is no commit to use as the base; commit the code that has the bug, then make the fix")
	}
	if plan.Base, err = t.proofBase(ctx, r.Base); err != nil {
		return nil, err
	}
	// A guess is made anew each time, since it names the tests that had changed by then.
	last := gate.Latest(t.records, func(r *ledger.Record) bool { return r.Kind == ledger.KindTest && r.Cmd != "" })
	switch {
	case plan.Cmd != "":
	case last != nil && !last.Guessed:
		plan.Cmd, plan.Origin = d.commandOf(t, last), FromLedger
	case d.config.TestCommand != "":
		plan.Cmd, plan.Origin = d.config.TestCommand, FromConfig
	}
	rules := split.Rules{AlsoTests: d.config.TestPaths, Command: plan.Cmd, Test: r.Test, Fix: r.Fix}
	if proof := gate.Latest(t.records, func(r *ledger.Record) bool { return r.Kind == ledger.KindTest && r.Proof != "" }); proof != nil {
		rules.Earlier = proof.Sides
	}
	if plan.split, err = split.New(ctx, t.repo, plan.Base, plan.snapshot.Tree, rules); err != nil {
		return nil, err
	}
	plan.Files = plan.split.Files
	guess := plan.guessCommand(ctx, t)
	if plan.Cmd == "" {
		plan.Cmd, plan.Origin = guess, FromGuess
	}
	plan.guessed, plan.Problem = plan.Cmd == guess, plan.problem(t)
	return plan, nil
}

func (p *proofPlan) guessCommand(ctx context.Context, t *task) string {
	var changed []string
	for _, file := range p.Files {
		if !file.Deleted && (file.Side != split.Fix || !project.IsTest(file.Path)) {
			changed = append(changed, file.Path)
		}
	}
	known := map[string]string{}
	run := ecosystem.GuessTests(os.DirFS(t.root), changed, func(file string) string {
		if _, read := known[file]; !read {
			before, _ := t.repo.ReadFile(ctx, p.Base, file) // fails for a new file
			known[file] = string(before)
		}
		return known[file]
	})
	return invocation.ShellLine(run)
}

func (p *proofPlan) problem(t *task) string {
	if len(p.split.Paths(split.Fix)) > 0 {
		return ""
	}
	what, remedy := "Nothing differs from", "Make the fix"
	if len(p.Files) > 0 {
		what, remedy = "Only tests differ from", "Make the fix, or mark its files with --fix PATH"
	}
	problem := fmt.Sprintf("%s the base, %s, so there is no fix to prove. %s. If it is committed already, name a commit before it: --base HEAD~1.", what, git.Short(p.Base), remedy)
	if t.repo.Shallow() {
		problem += " This clone is shallow: " + fetchAdvice("") + "."
	}
	return problem
}

// proofBase is the commit that the change starts from: its merge-base with the named one, with the target of the pull
// request that CI is building, or with the task's base.
func (t *task) proofBase(ctx context.Context, named string) (string, error) {
	if named == "" && t.draft {
		named = pullRequestBase()
	}
	base, exists := "", true
	if named == "" {
		base, named = t.baseCommit(ctx), t.info.Base
	} else if commit, err := t.repo.Commit(ctx, named); err != nil {
		return "", err
	} else if exists = commit != ""; exists {
		base = t.repo.MergeBase(ctx, commit, "HEAD")
	}
	switch {
	case base != "":
		return base, nil
	case t.repo.Shallow():
		return "", fmt.Errorf("this clone is shallow and does not reach the base %s; %s", named, fetchAdvice(named))
	case !exists:
		return "", fmt.Errorf("the base %q is no branch or commit here; fetch it, or name another such as --base %s", named, cmp.Or(t.repo.DefaultBranch(ctx), "HEAD~1"))
	}
	return "", fmt.Errorf("HEAD shares no history with the base %s; name the commit that the fix starts from with --base", named)
}

func pullRequestBase() string {
	if branch := os.Getenv("GITHUB_BASE_REF"); branch != "" {
		return "origin/" + branch
	}
	return os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA")
}

func fetchAdvice(base string) string {
	refs := "'+refs/heads/*:refs/remotes/origin/*'"
	if branch, remote := strings.CutPrefix(base, "origin/"); remote {
		refs = shell.Quote("+refs/heads/" + branch + ":refs/remotes/" + base)
	}
	return "run `git fetch --unshallow origin " + refs + "`, or in GitHub Actions check out with `fetch-depth: 0`"
}

// adoptBase makes a proof's base the task's too, where the task has none that shows the fix, or is new and was given a
// branch. A review then sees the change that was proven. It reports whether the base changed.
func (t *task) adoptBase(ctx context.Context, named string, plan *proofPlan) bool {
	if named == "" && t.draft {
		named = pullRequestBase()
	}
	if named == "" {
		return false
	}
	current := t.baseCommit(ctx)
	isBranch := t.repo.IsBranch(ctx, named) && !isSameBranch(named, plan.snapshot.Head.Branch)
	if current == plan.Base || current != "" && current != plan.snapshot.Head.Commit && (!t.draft || !isBranch) {
		return false
	}
	if t.info.Base = plan.Base; isBranch {
		t.info.Base = named
	}
	return true
}
