package pullrequest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/model/internal/forge"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Handover is how a pull request would be opened. A front end shows it, and on a yes passes it to CreatePR.
type Handover struct {
	// Repository gets the title and the body. It is "host/owner/name", or empty when the remote is not on the web.
	Repository string `json:"repository"`
	// Base is the branch to merge into, or empty for the repository's default branch.
	Base string `json:"base"`
	// Head is the branch to merge, as "owner:branch" when it lies in a fork.
	Head string `json:"head"`
	// HeadRepository is where the branch is pushed, in the form of Repository.
	HeadRepository string `json:"headRepository"`
	// Note, if set, tells the user how to choose another repository that they may have meant.
	Note string `json:"note,omitempty"`

	// Command is gh's argument list, which takes Body on stdin. It is empty when gh cannot open the pull request: the
	// front end then gives WhyByHand, copies Body and shows CompareURL.
	Command    []string `json:"command"`
	WhyByHand  string   `json:"whyByHand,omitempty"`
	Body       string   `json:"-"`
	CompareURL string   `json:"compareUrl,omitempty"`
	// Push is the command that has to come first, or empty when the remote has HEAD. It runs only when asked for.
	Push []string `json:"push"`

	head git.Head
}

// Route says where the pull request goes, in lines to show before the user confirms.
func (h Handover) Route() []string {
	if h.Repository == "" {
		return nil
	}
	lines := []string{
		"Repository: " + h.Repository,
		"Base:       " + cmp.Or(h.Base, "its default branch"),
		"Head:       " + h.Head + ", in " + h.HeadRepository,
	}
	if h.Note != "" {
		lines = append(lines, h.Note)
	}
	return lines
}

// PlanHandover works out how to open the pull request, and does nothing yet. A drill that is not ready gets only a draft.
func PlanHandover(ctx context.Context, t *task.Task, pr PR, draft bool) (Handover, error) {
	head, err := t.Committed(ctx)
	if err != nil {
		return Handover{}, err
	}
	verdict, err := judge.Audit(ctx, t)
	switch {
	case err != nil:
		return Handover{}, err
	case !verdict.Ready && !draft:
		return Handover{}, fmt.Errorf("%w: it lacks %s; finish it, or open a draft with --draft", ErrNotReady, phrase.List(verdict.Missing, 4))
	case pr.Blocked():
		return Handover{}, errors.New("the body has lint blockers; fix them first")
	case head.Branch == "" || task.IsSameBranch(t.Base, head.Branch):
		return Handover{}, forge.ErrNoBranch
	}
	if err := forge.CheckLength(pr.Description); err != nil {
		return Handover{}, err
	}
	target, err := forge.Find(ctx, t.Repo, head.Branch, t.Base)
	if err != nil {
		return Handover{}, err
	}
	return Handover{
		Repository:     target.Repository,
		Base:           target.Base,
		Head:           target.Head,
		HeadRepository: target.HeadRepository,
		Note:           target.Note,
		Command:        target.CreateCommand(pr.Title, draft),
		WhyByHand:      target.WhyByHand,
		Body:           pr.Description,
		CompareURL:     target.Address,
		Push:           target.PushCommand(head.Branch, head.Commit),
		head:           head,
	}, nil
}

// ErrNotReady refuses a pull request, other than a draft, for a drill with required gates open.
var ErrNotReady = errors.New("the drill is not ready")

// Create runs a handover that the user has confirmed, and returns what gh printed: the pull request's address.
// It pushes only if push is set, and otherwise refuses to open a pull request on other code than was proven.
func Create(ctx context.Context, t *task.Task, handover Handover, push bool) (string, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return "", err
	}
	if err := checkHandover(ctx, t, handover); err != nil {
		return "", err
	}
	if len(handover.Push) > 0 {
		if !push {
			return "", errors.New("the remote does not have this commit; push the branch, or add --push")
		}
		if _, err := runProgram(ctx, t, handover.Push, ""); err != nil {
			return "", err
		}
	}
	if len(handover.Command) == 0 {
		return "", nil
	}
	return runProgram(ctx, t, handover.Command, handover.Body)
}

// checkHandover makes sure that what the user confirmed still holds.
func checkHandover(ctx context.Context, t *task.Task, handover Handover) error {
	head, err := t.Committed(ctx)
	if err != nil {
		return err
	}
	if head != handover.head {
		return errors.New("HEAD has moved since the pull request was prepared; look at it again and retry")
	}
	target, err := forge.Find(ctx, t.Repo, head.Branch, t.Base)
	if err != nil {
		return err
	}
	if target.Repository != handover.Repository || target.Base != handover.Base || target.HeadRepository != handover.HeadRepository {
		return errors.New("the base or a remote has changed since the pull request was prepared; look at it again and retry")
	}
	return forge.CheckLength(handover.Body)
}

// runProgram runs a program as the user would, hooks and all.
func runProgram(ctx context.Context, t *task.Task, args []string, input string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = t.Root
	cmd.Env = git.Environ()
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		reason := forge.HideCredentials(strings.TrimSpace(complaint.String()))
		return "", fmt.Errorf("%s %s failed (%w): %s", args[0], args[1], err, phrase.Cut(reason, 1000))
	}
	return strings.TrimSpace(string(out)), nil
}
