package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/trial"
	"github.com/drill-tui/drill-tui/runner"
)

// How much of a reviewer's output, from its end, is searched for the answer and kept in the artifact.
const keptReviewOutput = 8 << 20

// ErrNoReviewer means that review.command is not set.
var ErrNoReviewer = advice.Error(errors.New("no reviewing program is configured"),
	advice.ByHand("set review.command in .drill.toml"), advice.Do(advice.GiveVerdict, "record a person's review"))

// Request has the configured program review HEAD in a scratch checkout.
type Request struct {
	// Role is the configured default when empty.
	Role string `json:"role,omitempty"`
	// Model reaches the program as $DRILL_MODEL. When empty it is the role's, or else the configured one.
	Model string `json:"model,omitempty"`
	// Note is what the author wants the reviewer to know. It joins the prompt as material, not as an instruction.
	Note string `json:"note,omitempty"`
	// Timeout is the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Prepare checks that there is a program and something to review. It returns the command that will run.
func Prepare(ctx context.Context, t *task.Task, r Request) (string, error) {
	role, err := FindRole(t, r.Role)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(t.Config().ReviewCommand) == "" {
		return "", ErrNoReviewer
	}
	head, err := t.Committed(ctx)
	if err != nil {
		return "", err
	}
	base, err := t.BaseCommit(ctx)
	if err != nil {
		return "", err
	}
	if base == head.Commit && !t.PredatesCommits(ctx) {
		return "", advice.Error(errors.New("no commit follows the base, so there is nothing to review"),
			advice.ByHand("commit the fix"), advice.Do(advice.SetBase, "name the base"))
	}
	for _, warning := range role.Warnings {
		t.Workspace.Notify("Warning: %s.", warning)
	}
	return t.Config().ReviewCommand, nil
}

// RunProgram has the configured program review HEAD, and records its verdict. A program that gives none, or breaks
// the rules, is recorded as a FAIL that says so.
func RunProgram(ctx context.Context, t *task.Task, trials *trial.Runner, r Request) (*Review, error) {
	role, err := FindRole(t, r.Role)
	if err != nil {
		return nil, err
	}
	prompt, head, err := makePrompt(ctx, t, role, r.Note)
	if err != nil {
		return nil, err
	}
	session, err := runInScratch(ctx, t, trials, prompt, r)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	artifact := session.artifact
	problem := session.misconduct
	if problem == nil {
		artifact.Answer, problem = reviewer.ExtractAnswer(session.stdout)
	}
	if problem != nil {
		artifact.Summary = "The reviewer " + problem.Error() + "."
		artifact.StopReason = problem.Error()
	}
	// A commit that was only reworded meanwhile has been reviewed too.
	if now, err := t.Committed(ctx); err == nil && now.Tree == head.Tree && now.Branch == head.Branch {
		head = now
	}
	claim := ledger.Record{
		Cmd: artifact.Provider, Exit: session.exit, DurationMs: session.took.Milliseconds(),
		Role: role.ID, By: role.ID, NoVerdict: problem != nil,
	}
	for _, open := range prompt.Open {
		if slices.Contains(artifact.Resolved, open.Number) {
			claim.EditRare().Resolves = append(claim.Resolves(), open.Number)
		}
	}
	result, err := record(ctx, t, head, artifact, claim)
	if err != nil {
		return nil, err
	}
	result.RoleSource = role.Source
	return &result, nil
}

// session is what a reviewing program did.
type session struct {
	artifact reviewer.Artifact
	// stdout is where its answer is. The artifact has both streams.
	stdout string
	// exit is nil for a program that was stopped.
	exit *int
	took time.Duration
	// misconduct says why whatever it answered does not count, if it does not.
	misconduct error
}

func runInScratch(ctx context.Context, t *task.Task, trials *trial.Runner, prompt reviewer.Request, r Request) (session, error) {
	scratch, err := trials.OpenScratch(ctx)
	if err != nil {
		return session{}, err
	}
	defer scratch.Close()
	if err := scratch.Load(ctx, prompt.Head); err != nil {
		return session{}, err
	}
	changedBySetup, err := scratch.Changed(ctx)
	if err != nil {
		return session{}, err
	}
	pass, toolEnv, err := issuePass(prompt.Role, scratch.Dir(), prompt.Base)
	if err != nil {
		return session{}, err
	}
	defer pass.revoke()
	withinBudget, stop := pass.whileWithinBudget(ctx)
	defer stop()

	line := t.Config().ReviewCommand
	stdout := &tail{size: keptReviewOutput}
	run, err := scratch.Run(withinBudget, trial.Step{
		Purpose: trial.Review, Cmd: line, Invocations: []invocation.Invocation{{Line: line, Timeout: r.Timeout}},
		Stdin: strings.NewReader(prompt.Prompt()), Stdout: stdout,
		Env: append(toolEnv, "DRILL_MODEL="+cmp.Or(r.Model, prompt.Role.Model, t.Config().Model)),
	})
	s := session{exit: &run.Exit, took: run.Duration, stdout: termtext.Plain(stdout.String())}
	stopped, wasStopped := errors.AsType[*trial.Interrupted](err)
	if wasStopped && withinBudget.Err() != nil && ctx.Err() == nil { // it overdrew its pass, which account reports
		run.Log = stopped.Log
		s.exit = nil
	} else if err != nil {
		return session{}, err
	}
	s.artifact = reviewer.Artifact{Provider: line, StopReason: "completed", Output: termtext.Plain(runlog.Tail(run.Log, keptReviewOutput))}
	s.misconduct = cmp.Or(pass.account(&s.artifact), misconduct(context.WithoutCancel(ctx), run, scratch, changedBySetup))
	return s, nil
}

func misconduct(ctx context.Context, run trial.Result, scratch *trial.Scratch, changedBySetup []string) error {
	changed, err := scratch.Changed(ctx)
	changed = slices.DeleteFunc(changed, func(file string) bool { return slices.Contains(changedBySetup, file) })
	switch {
	case run.Report.Kind == runner.TimedOut:
		return fmt.Errorf("timed out after %s", phrase.Duration(run.Duration))
	case run.Exit != 0:
		return fmt.Errorf("exited with %d", run.Exit)
	case err != nil:
		return fmt.Errorf("damaged its checkout: %w", err)
	case len(changed) > 0:
		return fmt.Errorf("changed %s in its checkout", phrase.List(changed, 3))
	}
	return nil
}

// makePrompt also returns the commit that the prompt is about.
func makePrompt(ctx context.Context, t *task.Task, role reviewer.Role, note string) (reviewer.Request, git.Head, error) {
	known, err := facts.Gather(ctx, t)
	if err != nil {
		return reviewer.Request{}, git.Head{}, err
	}
	story, err := facts.StoryOf(ctx, t)
	if err != nil {
		return reviewer.Request{}, git.Head{}, err
	}
	if known.HasUncommitted {
		t.Workspace.Notify("Warning: only what is committed is reviewed; the review stays stale until the rest is committed or undone.")
	}
	prompt := reviewer.Request{Role: role, Task: t.ID, Base: known.DiffBase, Head: known.Head.Commit, Evidence: known.Evidence(story.Why), Note: note}
	prompt.Suspects = recorded.SuspectLines(gate.Deciding(gate.Localize, t.Records))
	prompt.Open = blocker.Open(known.Blockers)
	prompt.Diff, err = t.Repo.Patch(ctx, prompt.Base, prompt.Head)
	return prompt, known.Head, err
}
