package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/model/internal/command"
	"github.com/drill-tui/drill-tui/model/internal/split"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// ProofPlan is what a proof would do.
type ProofPlan struct { //nolint:revive // Result embeds it, and the field's name is released
	// Base is the commit that red runs on.
	Base string `json:"base"`
	// Cmd is "" when none was given and none can be guessed.
	Cmd string `json:"cmd"`
	// Origin is "" for a command that the request named.
	Origin command.Origin `json:"origin,omitempty"`
	// JUnit and Timeout are the request's, or those of the run that Cmd repeats.
	JUnit   string        `json:"junit,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`
	// Setup is the configured command that runs before each test run.
	Setup string       `json:"setup,omitempty"`
	Files []split.File `json:"files"`
	// WithSuite says whether the proof goes on to the other tests.
	WithSuite bool `json:"withSuite"`
	// Problem says why there is nothing to prove, if so.
	Problem string `json:"problem,omitempty"`
}

// plan is a ProofPlan with the means to carry it out.
type plan struct {
	ProofPlan
	invocations []invocation.Invocation
	snapshot    *git.Snapshot
	split       *split.Split
	// isGuessed holds also when the user accepted the guess and passed it back.
	isGuessed bool
}

// Plan says what Prove would do with the request. It runs and records nothing.
func Plan(ctx context.Context, t *task.Task, r Request) (ProofPlan, error) {
	p, err := makePlan(ctx, t, r)
	if err != nil {
		return ProofPlan{}, err
	}
	return p.ProofPlan, nil
}

// Command returns the command that a proof of the present change would run.
func Command(ctx context.Context, t *task.Task) (command.Command, []invocation.Invocation, error) {
	p, err := makePlan(ctx, t, Request{})
	if err != nil {
		return command.Command{}, nil, err
	}
	return command.Command{Line: p.Cmd, Origin: p.Origin}, p.invocations, nil
}

func makePlan(ctx context.Context, t *task.Task, r Request) (*plan, error) {
	if err := t.NeedRepo(); err != nil {
		return nil, err
	}
	snapshot, err := t.Snapshot(ctx, command.Invocations(t, command.Command{JUnit: r.JUnit}, nil)...)
	if err != nil {
		return nil, err
	}
	if snapshot.Head.Commit == "" {
		return nil, errors.New("there is no commit to use as the base; commit the code that has the bug, then make the fix")
	}
	base, err := t.BaseToRunOn(ctx, r.Base)
	if err != nil {
		return nil, err
	}
	asked := command.Command{Line: strings.TrimSpace(r.Cmd), JUnit: r.JUnit, Timeout: r.Timeout}
	chosen := command.ForProof(t, asked, command.LastTest(ctx, t, base, snapshot.Tree))
	rules := t.SplitRules(chosen.Line)
	rules.Test = r.Test
	rules.Fix = r.Fix
	divided, err := split.New(ctx, t.Repo, base, snapshot.Tree, rules)
	if err != nil {
		return nil, err
	}
	guess := command.GuessTests(ctx, t, base, filesToGuessFrom(divided.Files))
	if chosen.Line == "" {
		chosen.Line = invocation.ShellLine(guess)
		chosen.Origin = command.FromGuess
	}
	isGuessedOrPinned := chosen.Origin == command.FromGuess || chosen.Origin == command.FromPins
	return &plan{
		ProofPlan: ProofPlan{
			Base: base, Cmd: chosen.Line, Origin: chosen.Origin, JUnit: chosen.JUnit, Timeout: chosen.Timeout,
			Setup: t.Config().ScratchSetup, Files: divided.Files, Problem: whyNoFix(t, base, divided),
			WithSuite: r.Suite == WithSuite || r.Suite == "" && (isGuessedOrPinned || t.Config().SuiteRequired),
		},
		invocations: command.Invocations(t, chosen, guess),
		snapshot:    snapshot,
		split:       divided,
		isGuessed:   chosen.Line == invocation.ShellLine(guess),
	}, nil
}

func filesToGuessFrom(files []split.File) []string {
	var changed []string
	for _, file := range files {
		isTestCalledFix := file.Side == split.Fix && project.IsTest(file.Path)
		if !file.Deleted && !isTestCalledFix {
			changed = append(changed, file.Path)
		}
	}
	return changed
}

// whyNoFix is "" if there is a fix.
func whyNoFix(t *task.Task, base string, divided *split.Split) string {
	if len(divided.Paths(split.Fix)) > 0 {
		return ""
	}
	what := "Nothing differs from"
	remedy := "Make the fix"
	if len(divided.Files) > 0 {
		what = "Only tests differ from"
		remedy = "Make the fix, or mark its files with --fix PATH"
	}
	problem := fmt.Sprintf("%s the base, %s, so there is no fix to prove. %s. If it is committed already, name a commit before it: --base HEAD~1.", what, git.Short(base), remedy)
	if t.Repo.Shallow() {
		problem += " This clone is shallow: " + task.HowToDeepen("") + "."
	}
	return problem
}
