package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/review"
	"github.com/drill-tui/drill-tui/runner"
)

// How much of a reviewer's output, from its end, is searched for the answer and kept in the artifact.
const keptReviewOutput = 8 << 20

// ErrNoReviewer means that review.command is not set.
var ErrNoReviewer = errors.New("no reviewing program is configured; set review.command in .drill.toml, or record a person's review with --verdict PASS|FAIL")

// ReviewRequest has the configured program review HEAD in a scratch checkout.
type ReviewRequest struct {
	// Role is the configured default when empty.
	Role string `json:"role,omitempty"`
	// Model reaches the program as $DRILL_MODEL. When empty it is the role's, or else the configured one.
	Model string `json:"model,omitempty"`
	// Note is what the author wants the reviewer to know. It joins the prompt as material, not as an instruction.
	Note string `json:"note,omitempty"`
	// Timeout is the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// RunReviewer runs the reviewing program in this process and records its verdict.
func (d *Drill) RunReviewer(ctx context.Context, request ReviewRequest) (Review, error) {
	result, err := d.do(ctx, Work{Review: &request})
	return orZero(result.Review), err
}

func (r *ReviewRequest) prepare(ctx context.Context, d *Drill, t *task) (string, error) {
	role, err := d.role(t, r.Role)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(d.config.ReviewCommand) == "" {
		return "", ErrNoReviewer
	}
	head, err := t.committed(ctx)
	if err != nil {
		return "", err
	}
	if t.baseCommit(ctx) == head.Commit && !t.predatesCommits(ctx) {
		return "", errors.New("no commit follows the base, so there is nothing to review; commit the fix, or name the base with `drill-tui start --base REF`")
	}
	for _, warning := range role.Warnings {
		d.notify("Warning: %s.", warning)
	}
	return d.config.ReviewCommand, nil
}

func (r *ReviewRequest) perform(ctx context.Context, s *supervisor) (WorkResult, error) {
	d, t := s.drill, s.task
	role, err := d.role(t, r.Role)
	if err != nil {
		return WorkResult{}, err
	}
	prompt, head, err := d.reviewPrompt(ctx, t, role, r.Note)
	if err != nil {
		return WorkResult{}, err
	}
	checkout, err := s.openScratch(ctx)
	if err != nil {
		return WorkResult{}, err
	}
	defer checkout.Close()
	if err := s.loadScratch(ctx, checkout, head.Commit); err != nil {
		return WorkResult{}, err
	}
	bySetup, err := checkout.Changed(ctx)
	if err != nil {
		return WorkResult{}, err
	}
	pass, toolEnv, err := issuePass(role, checkout.Dir, prompt.Base)
	if err != nil {
		return WorkResult{}, err
	}
	defer pass.revoke()
	run, err := s.executeWithin(ctx, pass, step{
		name: "review", kind: ledger.KindReview, cmd: d.config.ReviewCommand, dir: checkout.Dir, stdin: strings.NewReader(prompt.Prompt()),
		env:     slices.Concat(checkout.Env(), toolEnv, []string{"DRILL_MODEL=" + cmp.Or(r.Model, role.Model, d.config.Model)}),
		timeout: d.timeout(r.Timeout),
	})
	if err != nil {
		return WorkResult{}, err
	}
	ctx = context.WithoutCancel(ctx)
	artifact := review.Artifact{Provider: d.config.ReviewCommand, StopReason: "completed", Output: termtext.Plain(tailOf(run.record.Log, keptReviewOutput))}
	record := ledger.Record{Cmd: d.config.ReviewCommand, Exit: run.record.Exit, DurationMs: run.record.DurationMs, Role: role.ID, By: role.ID}
	if err = cmp.Or(pass.account(&artifact), misconduct(ctx, run, checkout, bySetup)); err == nil {
		artifact.Answer, err = review.ExtractAnswer(artifact.Output)
	}
	if err != nil {
		artifact.Summary, artifact.StopReason, record.NoVerdict = "The reviewer "+err.Error()+".", err.Error(), true
	}
	// A commit that was only reworded meanwhile has been reviewed too.
	if now, err := t.committed(ctx); err == nil && now.Tree == head.Tree && now.Branch == head.Branch {
		head = now
	}
	result, err := d.recordReview(ctx, t, head, artifact, record)
	result.RoleSource = role.Source
	return WorkResult{Review: &result}, err
}

// misconduct says why whatever the program answered does not count, if it does not.
func misconduct(ctx context.Context, run execution, checkout *runner.Scratch, bySetup []string) error {
	changed, err := checkout.Changed(ctx)
	changed = slices.DeleteFunc(changed, func(file string) bool { return slices.Contains(bySetup, file) })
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

// reviewPrompt also returns the commit that the prompt is about.
func (d *Drill) reviewPrompt(ctx context.Context, t *task, role Role, note string) (review.Request, git.Head, error) {
	facts, w, err := d.facts(ctx, t)
	if err != nil {
		return review.Request{}, git.Head{}, err
	}
	if w.snapshot.Dirty() {
		d.notify("Warning: only what is committed is reviewed; the review stays stale until the rest is committed or undone.")
	}
	head := w.snapshot.Head
	_, why := d.commitStory(ctx, t)
	request := review.Request{Role: role, Task: t.ID(), Base: w.diffBase(), Head: head.Commit, Evidence: facts.Evidence(why), Note: note}
	if objection := lastObjection(t.records); objection != nil {
		request.Earlier = d.reviewOf(t, objection).Blockers
	}
	request.Diff, err = t.repo.Patch(ctx, request.Base, head.Commit)
	return request, head, err
}
