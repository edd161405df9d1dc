package pullrequest

import (
	"context"
	"errors"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model/internal/forge"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Destination is where the pull request would go.
type Destination struct {
	// Repository is "host/owner/name", or empty when the remote is not on the web.
	Repository string
	// Base is the branch to merge into, or empty for the repository's default branch.
	Base string
	// Head is the branch to merge, as "owner:branch" when it lies in a fork. It is empty when the task has no branch of
	// its own.
	Head string
	// Remarks say what is in the way, or may come as a surprise.
	Remarks []string
}

// FindDestination reads the repository's remotes. It uses no network, and does not ask whether the drill is ready.
func FindDestination(ctx context.Context, t *task.Task) (Destination, error) {
	if err := t.NeedRepo(); err != nil {
		return Destination{}, err
	}
	noBranch := Destination{Remarks: []string{"A pull request needs a branch of its own, and this task has none."}}
	branch := t.CheckedOut(ctx)
	if branch == "" || task.IsSameBranch(t.Base, branch) {
		return noBranch, nil
	}
	target, err := forge.Find(ctx, t.Repo, branch, t.Base)
	if errors.Is(err, forge.ErrNoBranch) {
		return noBranch, nil
	}
	if err != nil {
		return Destination{}, err
	}
	destination := Destination{Repository: target.Repository, Base: target.Base, Head: target.Head}
	if destination.Base == "" && target.Remote == "" && !git.IsObjectID(t.Base) {
		destination.Base = t.Base
	}
	if target.Repository == "" {
		destination.Remarks = append(destination.Remarks, target.WhyByHand)
	}
	if target.Note != "" {
		destination.Remarks = append(destination.Remarks, target.Note)
	}
	base, err := t.BaseCommit(ctx)
	if base != "" && base == t.After && !t.IsAsItStood() && !t.BaseHas(ctx, base) {
		destination.Remarks = append(destination.Remarks,
			"The branch also has earlier commits, up to "+git.Short(base)+", that "+t.Base+" lacks. The pull request will show them too.")
	}
	return destination, err
}
