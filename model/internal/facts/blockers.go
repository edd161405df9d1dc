package facts

import (
	"cmp"
	"context"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/blocker"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Blockers returns every blocker that the task's reviews raised, with who raised and who resolved it.
func Blockers(ctx context.Context, t *task.Task) []blocker.Blocker {
	return blocker.All(t.Records, storedReviews{ctx: ctx, task: t})
}

// storedReviews reads a task's reviews from its artifacts and from git.
type storedReviews struct {
	ctx  context.Context
	task *task.Task
}

func (s storedReviews) Texts(review *ledger.Record) []string {
	blockers, _ := ReviewFindings(s.task, review)
	return blockers
}

// Code is the review's tree. The plugin records only a commit.
func (s storedReviews) Code(review *ledger.Record) string {
	if review.Tree != "" || s.task.Repo == nil || !git.IsObjectID(review.Head) {
		return cmp.Or(review.Tree, review.Head)
	}
	tree, _ := s.task.Repo.Tree(s.ctx, review.Head) // for a commit that is gone, its id stands in
	return cmp.Or(tree, review.Head)
}
