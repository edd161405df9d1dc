package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/forge"
)

// Handover is how a pull request would be opened. A front end shows it, and on a yes passes it to CreatePR.
type Handover struct {
	// Command is gh's argument list, which takes Body on stdin. It is empty when gh is not installed: the front end then
	// copies Body and shows CompareURL.
	Command    []string `json:"command"`
	Body       string   `json:"-"`
	CompareURL string   `json:"compareUrl,omitempty"`
	// Push is the command that has to come first, or empty when the remote has HEAD. It runs only when asked for.
	Push []string `json:"push"`

	head string
}

// PlanHandover works out how to open the pull request, and does nothing yet. A drill that is not ready gets only a draft.
func (d *Drill) PlanHandover(ctx context.Context, pr PR, draft bool) (Handover, error) {
	t, err := d.currentTask(ctx)
	if err != nil {
		return Handover{}, err
	}
	head, err := t.committed(ctx)
	if err != nil {
		return Handover{}, err
	}
	verdict, _, err := d.judge(ctx, t)
	switch {
	case err != nil:
		return Handover{}, err
	case !verdict.Ready && !draft:
		return Handover{}, fmt.Errorf("%w: it lacks %s; finish it, or open a draft with --draft", ErrNotReady, phrase.List(verdict.Missing, 4))
	case pr.Blocked():
		return Handover{}, errors.New("the body has lint blockers; mend them first")
	case head.Branch == "" || isSameBranch(t.info.Base, head.Branch):
		return Handover{}, errors.New("a pull request needs a branch of its own; make one with `git switch -c NAME`")
	}
	target := forge.Find(ctx, t.repo, head.Branch, t.info.Base)
	handover := Handover{Command: []string{}, Push: []string{}, Body: pr.Description, CompareURL: target.CompareURL, head: head.Commit}
	if target.Remote != "" && target.Pushed != head.Commit {
		handover.Push = []string{"git", "push", "--set-upstream", "--", target.Remote, head.Branch + ":" + head.Branch}
	}
	if _, err := exec.LookPath("gh"); err == nil {
		// Given --head, gh neither pushes nor forks.
		handover.Command = []string{"gh", "pr", "create", "--title", pr.Title, "--body-file", "-", "--head", target.Head}
		if target.Base != "" {
			handover.Command = append(handover.Command, "--base", target.Base)
		}
		if draft {
			handover.Command = append(handover.Command, "--draft")
		}
	}
	return handover, nil
}

// ErrNotReady refuses a pull request, other than a draft, for a drill with required gates open.
var ErrNotReady = errors.New("the drill is not ready")

// CreatePR runs a handover that the user has confirmed, and returns what gh printed: the pull request's address.
// It pushes only if push is set, and otherwise refuses to open a pull request on other code than was proven.
func (d *Drill) CreatePR(ctx context.Context, handover Handover, push bool) (string, error) {
	if d.options.ReadOnly {
		return "", ErrReadOnly
	}
	t, err := d.currentTask(ctx)
	if err != nil {
		return "", err
	}
	if head, err := t.committed(ctx); err != nil || head.Commit != handover.head {
		return "", errors.New("HEAD has moved since the pull request was prepared; look at it again and retry")
	}
	if len(handover.Push) > 0 {
		if !push {
			return "", errors.New("the remote does not have this commit; push the branch, or add --push")
		}
		if _, err := t.runProgram(ctx, handover.Push, ""); err != nil {
			return "", err
		}
	}
	if len(handover.Command) == 0 {
		return "", nil
	}
	return t.runProgram(ctx, handover.Command, handover.Body)
}

// runProgram runs a program as the user would, hooks and all.
func (t *task) runProgram(ctx context.Context, args []string, input string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = t.root, git.Environ(), strings.NewReader(input), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s failed (%w): %s", args[0], args[1], err, phrase.Cut(strings.TrimSpace(complaint.String()), 1000))
	}
	return strings.TrimSpace(string(out)), nil
}
