package task

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
)

// IsSameBranch reports whether ref is the branch or a remote's copy of it.
func IsSameBranch(ref, branch string) bool {
	return branch != "" && (ref == branch || ref == "origin/"+branch || ref == "upstream/"+branch)
}

// chooseBase sets the base that the user named. With none, it keeps the task's, or guesses one.
func (t *Task) chooseBase(ctx context.Context, named string) error {
	head, err := t.Repo.Head(ctx)
	if err != nil {
		return err
	}
	t.Branch = cmp.Or(head.Branch, t.Branch)
	if t.IsDraft { // when taking over from the plugin, HEAD may hold the fix already
		t.StartHead = head.Commit
	}
	if named == "" && t.Base != "" {
		return nil
	}
	if named == "" {
		usual, err := t.Repo.DefaultBranch(ctx)
		t.Base = cmp.Or(usual, head.Branch, head.Commit)
		return err
	}
	commit, err := t.Repo.Commit(ctx, named)
	if err != nil {
		return err
	}
	if commit == "" && named != head.Branch { // a branch has no commit in a new repository
		return t.unknownBaseError(ctx, named, "HEAD")
	}
	isBranch, err := t.Repo.IsBranch(ctx, named)
	t.Base = named
	if commit != "" && !isBranch { // HEAD~1 would mean something else after the next commit
		t.Base = commit
	}
	return err
}

func (t *Task) unknownBaseError(ctx context.Context, named, example string) error {
	usual, err := t.Repo.DefaultBranch(ctx)
	if err != nil {
		return err
	}
	return advice.Error(fmt.Errorf("the base %q is no branch or commit here", named),
		advice.ByHand("fetch it"), advice.Do(advice.UseBase, "name another", cmp.Or(usual, example)))
}

// BaseCommit is the commit that the fix starts from, or "" when there is none: the merge-base with the base branch,
// or the end of an earlier task after that. On the base branch itself, it is HEAD when the task started.
func (t *Task) BaseCommit(ctx context.Context) (string, error) {
	if t.Repo == nil {
		return "", nil
	}
	if t.past != nil {
		return t.past.base, nil
	}
	if t.StartHead != "" && IsSameBranch(t.Base, t.CheckedOut(ctx)) {
		commit, err := t.Repo.MergeBase(ctx, t.StartHead, "HEAD")
		if commit != "" || err != nil {
			return commit, err
		}
	}
	commit, err := t.Repo.MergeBase(ctx, t.Base, "HEAD")
	if commit != "" && t.startsAfter(ctx, commit) {
		return t.After, nil
	}
	if commit != "" || err != nil {
		return commit, err
	}
	tip, err := t.Repo.Commit(ctx, t.Base)
	if tip != "" || err != nil {
		return "", err // the base exists, and shares no history with HEAD
	}
	return t.guessBaseCommit(ctx)
}

// startsAfter reports whether the commit After still lies between the fork from the base and HEAD. A base that is
// itself a commit is taken exactly.
func (t *Task) startsAfter(ctx context.Context, fork string) bool {
	return git.IsObjectID(t.After) && !git.IsObjectID(t.Base) && t.isAncestor(ctx, fork, t.After) && t.isAncestor(ctx, t.After, "HEAD")
}

// BaseHas reports whether the base has taken a commit in.
func (t *Task) BaseHas(ctx context.Context, commit string) bool {
	return t.isAncestor(ctx, commit, t.Base)
}

// skipFinishedTasks makes a new task's change start after the commits of finished ones.
func (t *Task) skipFinishedTasks(ctx context.Context) error {
	if !t.IsDraft || git.IsObjectID(t.Base) || len(t.finishedTasks(ctx)) == 0 {
		return nil
	}
	fork, err := t.Repo.MergeBase(ctx, t.Base, "HEAD")
	if err != nil {
		return err
	}
	t.After, err = t.lastEndAfter(ctx, fork)
	return err
}

// guessBaseCommit stands in for a base that does not exist: the plugin says origin/main whether or not there is one.
func (t *Task) guessBaseCommit(ctx context.Context) (string, error) {
	base, err := t.Repo.DefaultBranch(ctx)
	if err != nil {
		return "", err
	}
	if base == "" || base == t.CheckedOut(ctx) {
		base = cmp.Or(t.StartHead, t.firstRedHead(), base)
	}
	return t.Repo.MergeBase(ctx, base, "HEAD")
}

// firstRedHead stands in for the HEAD that the plugin's start record lacks.
func (t *Task) firstRedHead() string {
	red := recorded.First(t.Records, func(r *ledger.Record) bool { return gate.Of(r) == gate.Red })
	if red == nil {
		return ""
	}
	return red.Head
}

// PredatesCommits reports whether the task began on its base branch before that had a commit, so that all of it is the change.
func (t *Task) PredatesCommits(ctx context.Context) bool {
	start := recorded.First(t.Records, recorded.IsStart)
	return start != nil && start.Head == "" && start.Branch != "" && IsSameBranch(t.Base, t.CheckedOut(ctx))
}

// BaseToRunOn is the commit that a run on the base uses: HEAD's merge-base with the named branch or commit, or with the
// task's base. Unlike BaseCommit it insists on one, and says why there is none.
func (t *Task) BaseToRunOn(ctx context.Context, named string) (string, error) {
	named = t.namedOrCIBase(named)
	var base string
	var err error
	if named == "" {
		base, err = t.BaseCommit(ctx)
	} else {
		base, err = t.Repo.MergeBase(ctx, named, "HEAD")
	}
	if base != "" || err != nil {
		return base, err
	}
	named = cmp.Or(named, t.Base)
	if t.Repo.Shallow() {
		return "", fmt.Errorf("this clone is shallow and does not reach the base %s; %s", named, HowToDeepen(named))
	}
	tip, err := t.Repo.Commit(ctx, named)
	if err != nil {
		return "", err
	}
	if tip == "" {
		return "", t.unknownBaseError(ctx, named, "HEAD~1")
	}
	return "", advice.Error(fmt.Errorf("HEAD shares no history with the base %s", named), advice.Do(advice.UseBase, "name the commit that the fix starts from", "COMMIT"))
}

// namedOrCIBase gives a new task the target of the pull request that CI is building, unless a base was named.
func (t *Task) namedOrCIBase(named string) string {
	if named != "" || !t.IsDraft {
		return named
	}
	if branch := os.Getenv("GITHUB_BASE_REF"); branch != "" {
		return "origin/" + branch
	}
	return os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA")
}

// HowToDeepen says how a shallow clone gets the history of a base, or with "" of every branch.
func HowToDeepen(base string) string {
	refs := "+refs/heads/*:refs/remotes/origin/*"
	if branch, isRemote := strings.CutPrefix(base, "origin/"); isRemote {
		refs = "+refs/heads/" + branch + ":refs/remotes/" + base
	}
	return "run `git fetch --unshallow origin " + shell.Quote(refs) + "`, or in GitHub Actions check out with `fetch-depth: 0`"
}

// AdoptBase makes a proof's base the task's too, so that a review sees the change that was proven. A branch always
// sticks. Any other commit does only where the task has no base that shows the fix. It reports whether the base changed.
func (t *Task) AdoptBase(ctx context.Context, named, commit string, head git.Head) (bool, error) {
	named = t.namedOrCIBase(named)
	if named == "" || named == t.Base {
		return false, nil
	}
	isBranch, err := t.Repo.IsBranch(ctx, named)
	if err != nil {
		return false, err
	}
	if isBranch && !IsSameBranch(named, head.Branch) {
		t.Base = named
		return true, nil
	}
	current, err := t.BaseCommit(ctx)
	showsTheFix := current != "" && current != head.Commit
	if err != nil || current == commit || showsTheFix {
		return false, err
	}
	t.Base = commit
	return true, nil
}
