// Package forge decides where a pull request goes, and what its body must keep to: the repository's template, the
// length that GitHub takes, and the files that it may be written to. It uses no network.
package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/drill-tui/drill-tui/internal/git"
)

// ErrNoBranch refuses a pull request from a detached HEAD, or from the base branch itself.
var ErrNoBranch = errors.New("a pull request needs a branch of its own; make one with `git switch -c NAME`")

// Target is the pull request that a branch would become. It holds no credentials, so all of it may be shown.
type Target struct {
	// Repository gets the title and the body. It is "host/owner/name", or "" when the remote is not on the web.
	Repository string
	// Base is the branch to merge into. "" leaves that to the host.
	Base string
	// Head is the branch to merge, as "owner:branch" when it lies in a fork.
	Head string
	// HeadRepository is where the branch is pushed, in the form of Repository.
	HeadRepository string

	// Remote is the remote that the branch is pushed to, and Pushed the commit that it was last seen to have there.
	// Either may be "".
	Remote, Pushed string

	// Address is the web page on which to open the pull request by hand, or "".
	Address string
	// WhyByHand says why gh cannot open the pull request. It is "" when gh can.
	WhyByHand string
	// Note, if set, tells the user how to choose another repository that they may have meant.
	Note string
}

// Find works out the target from the repository's remotes. The base is the task's, as the user named it.
// Neither gh's saved default nor GH_REPO has a say.
func Find(ctx context.Context, repo *git.Repo, branch, base string) (Target, error) {
	remotes, err := readRemotes(ctx, repo)
	if err != nil {
		return Target{}, err
	}
	pushRemote, err := remotes.pushRemote(ctx, branch)
	if err != nil {
		return Target{}, err
	}
	merge, note := remotes.mergeBranch(ctx, base, pushRemote)
	target := Target{Base: merge.name, Head: branch, Remote: pushRemote, Note: note}
	if pushRemote == "" {
		target.WhyByHand = "This repository has no remote."
		return target, nil
	}
	target.Pushed = remotes.lastSeen(ctx, remoteBranch{pushRemote, branch})

	into, from, err := remotes.ends(ctx, merge.remote, pushRemote)
	if err != nil {
		return Target{}, err
	}
	if from.is(into) && merge.name == branch {
		return Target{}, ErrNoBranch
	}
	if !into.onWeb() {
		target.WhyByHand = fmt.Sprintf("The remote %s has no web address.", merge.remote)
		return target, nil
	}
	if !from.onHostOf(into) {
		return Target{}, fmt.Errorf("the base is in %s, but the branch is pushed to %s, which is on another host; "+
			"choose another base with `drill-tui start --base REMOTE/BRANCH`, or another remote with `git config remote.pushDefault REMOTE`",
			into, cmp.Or(from.String(), "the remote "+pushRemote))
	}
	request := pullRequest{into: into, from: from, base: merge.name, branch: branch}
	target.Repository = into.String()
	target.HeadRepository = from.String()
	target.Head = request.head()
	host := identify(ctx, into)
	target.Address = request.address(host.kind)
	target.WhyByHand = whyByHand(host, request)
	return target, nil
}

func whyByHand(host host, request pullRequest) string {
	name := request.into.host
	_, notInstalled := exec.LookPath("gh")
	switch {
	case host.kind != gitHub && host.kind != unknown:
		return fmt.Sprintf("gh works only with GitHub, and %s looks like %s.", name, host.kind)
	case notInstalled != nil:
		return "gh is not installed."
	case !host.knownToGH:
		return fmt.Sprintf("gh does not know %s. If that is GitHub Enterprise, run `gh auth login --hostname %[1]s`.", name)
	case request.forkOfSameOwner():
		return "gh cannot name a branch in another repository of the same owner."
	}
	return ""
}

// PushCommand pushes the branch. It is empty when the remote has the commit, or there is no remote.
func (t Target) PushCommand(branch, commit string) []string {
	if t.Remote == "" || t.Pushed == commit {
		return []string{}
	}
	return []string{"git", "push", "--set-upstream", "--", t.Remote, branch + ":" + branch}
}

// CreateCommand opens the pull request with gh, which reads the body from stdin. It is empty when gh cannot do that.
func (t Target) CreateCommand(title string, draft bool) []string {
	if t.WhyByHand != "" {
		return []string{}
	}
	// --repo names the host too, so that GH_HOST cannot change it. Given --head, gh neither pushes nor forks.
	command := []string{"gh", "pr", "create", "--title", title, "--body-file", "-", "--repo", t.Repository, "--head", t.Head}
	if t.Base != "" {
		command = append(command, "--base", t.Base)
	}
	if draft {
		command = append(command, "--draft")
	}
	return command
}
