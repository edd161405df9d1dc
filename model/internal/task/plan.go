package task

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/workspace"
)

// StartRequest opens or resumes a task. Whatever is left empty is kept from before, or guessed.
type StartRequest struct {
	Task  string
	Base  string
	Issue string
	Goal  string
	Title string
	// Branch is a new branch to make at HEAD and check out for the task. Without Task, the task is a new one.
	Branch string
	// Repo is the repository to drill, when it is not the one that holds the state directory.
	Repo string
}

// Plan checks a request and returns the task as it would be, without writing anything.
func Plan(ctx context.Context, w *workspace.Workspace, request StartRequest) (*Task, error) {
	id := cmp.Or(request.Task, w.Options.Task)
	if id == "" {
		var err error
		if id, err = unnamedID(ctx, w, request); err != nil {
			return nil, err
		}
	}
	t, err := Load(ctx, w, id)
	if err != nil {
		return nil, err
	}
	t.IsDraft = len(t.Records) == 0
	t.Goal = cmp.Or(strings.TrimSpace(request.Goal), t.Goal)
	t.GivenTitle = asTitle(request.Title)
	t.Title = cmp.Or(t.GivenTitle, t.recordedTitle())
	t.FinishedAt = ""
	if err := t.setIssue(request.Issue); err != nil {
		return nil, err
	}
	if request.Repo != "" {
		dir, err := workspace.ExistingFolder(w.Absolute(request.Repo))
		if err != nil {
			return nil, err
		}
		t.place(ctx, dir)
	}
	if request.Branch != "" && request.Branch != t.CheckedOut(ctx) {
		if err := t.checkNewBranch(ctx, request.Branch); err != nil {
			return nil, err
		}
		t.newBranch = request.Branch
	}
	if t.Repo == nil {
		t.Base = cmp.Or(request.Base, t.Base)
		return t, nil
	}
	if err := t.chooseBase(ctx, request.Base); err != nil {
		return nil, err
	}
	return t, t.skipFinishedTasks(ctx)
}

// Propose returns the new task that would be opened for this branch.
func Propose(ctx context.Context, w *workspace.Workspace) (*Task, error) {
	id, err := newID(ctx, w)
	if err != nil {
		return nil, err
	}
	return Plan(ctx, w, StartRequest{Task: id})
}

func (t *Task) setIssue(typed string) error {
	issue := strings.TrimPrefix(strings.TrimSpace(typed), "#")
	known := strings.TrimPrefix(t.Issue, "#")
	if issue != "" && known != "" && issue != known {
		return advice.Error(fmt.Errorf("task %s belongs to issue %s", t.ID, known),
			advice.Do(advice.StartForIssue, "give issue "+issue+" a task of its own", issue))
	}
	t.Issue = cmp.Or(issue, t.Issue)
	return nil
}

// unnamedID is the task that a start without a name means. That is the branch's task until it is finished. The default
// branch sees one bug after another, so there it is today's only until that has passed its review.
func unnamedID(ctx context.Context, w *workspace.Workspace, request StartRequest) (string, error) {
	if slug := ledger.Slug(request.Branch); slug != "" {
		return unusedID(w, slug), nil
	}
	id, err := derivedID(ctx, w)
	if err != nil {
		return "", err
	}
	own := OfBranch(ctx, w)
	isNamedAlike := own != nil && strings.HasPrefix(own.ID, id)
	switch {
	case id == today() && isNamedAlike && !own.HasPassedReview():
		return own.ID, nil
	case id == today():
		return unusedID(w, id), nil
	case isNamedAlike && (own.Ending() == nil || request.onlyMovesBase()):
		return own.ID, nil
	case isFinished(ctx, w, id), isNamedAlike:
		return unusedID(w, id), nil
	}
	return id, nil
}

// onlyMovesBase is true of the start that sends a finished task's pull request to another branch.
func (r StartRequest) onlyMovesBase() bool { return r.Base != "" && r == StartRequest{Base: r.Base} }

func isFinished(ctx context.Context, w *workspace.Workspace, id string) bool {
	t, err := Load(ctx, w, id)
	return err == nil && t.Ending() != nil
}

// newID is the id of a new task on this branch.
func newID(ctx context.Context, w *workspace.Workspace) (string, error) {
	id, err := derivedID(ctx, w)
	return unusedID(w, id), err
}

func today() string { return time.Now().Format(time.DateOnly) }

// derivedID is the branch's name, or on the default branch the date.
func derivedID(ctx context.Context, w *workspace.Workspace) (string, error) {
	if w.Home == nil {
		return today(), nil
	}
	branch := w.Home.Branch(ctx)
	usual, err := w.Home.DefaultBranch(ctx)
	if usual == "" || IsSameBranch(usual, branch) {
		return today(), err
	}
	return cmp.Or(ledger.Slug(branch), today()), nil
}

// unusedID numbers an id that an earlier task has.
func unusedID(w *workspace.Workspace, id string) string {
	candidate := id
	for n := 2; exists(w, candidate); n++ {
		candidate = fmt.Sprintf("%s-%d", id, n)
	}
	return candidate
}
