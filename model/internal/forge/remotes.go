package forge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

const origin = "origin"

// remotes answers questions about a repository's remotes.
type remotes struct {
	repo  *git.Repo
	names []string
}

// remoteBranch is a branch on a remote. An empty name means the remote's default branch.
type remoteBranch struct{ remote, name string }

func (b remoteBranch) String() string { return b.remote + "/" + b.name }

func readRemotes(ctx context.Context, repo *git.Repo) (remotes, error) {
	names, err := repo.Line(ctx, "remote")
	return remotes{repo: repo, names: strings.Fields(names)}, err
}

// ask runs a git command that fails when there is no answer, and returns "" then.
func (r remotes) ask(ctx context.Context, args ...string) string {
	answer, err := r.repo.Line(ctx, args...)
	if err != nil {
		return ""
	}
	return answer
}

// lastSeen is the commit that a remote's branch had at the last fetch or push, or "".
func (r remotes) lastSeen(ctx context.Context, branch remoteBranch) string {
	commit, _ := r.repo.Commit(ctx, "refs/remotes/"+branch.String())
	return commit
}

// tracked is the branch that a local branch pulls from.
func (r remotes) tracked(ctx context.Context, branch string) remoteBranch {
	remote := r.ask(ctx, "config", "branch."+branch+".remote")
	name, isBranch := strings.CutPrefix(r.ask(ctx, "config", "branch."+branch+".merge"), "refs/heads/")
	if !isBranch || remote == "." {
		return remoteBranch{}
	}
	return remoteBranch{remote, name}
}

// pushRemote is the remote that the branch is pushed to. It is "" when there are no remotes.
func (r remotes) pushRemote(ctx context.Context, branch string) (string, error) {
	settings := []string{"branch." + branch + ".pushRemote", "remote.pushDefault"}
	// A branch that was made from upstream/main tracks it, and is still not meant to be pushed there.
	if r.tracked(ctx, branch).name == branch {
		settings = append(settings, "branch."+branch+".remote")
	}
	for _, setting := range settings {
		remote := r.ask(ctx, "config", setting)
		if slices.Contains(r.names, remote) {
			return remote, nil
		}
		if remote != "" {
			// The value is left out, since it can be a URL with a password.
			return "", fmt.Errorf("git's setting %s is not the name of a remote; set it to one that `git remote` lists", setting)
		}
	}

	commit, err := r.repo.Commit(ctx, "refs/heads/"+branch)
	if err != nil {
		return "", err
	}
	var pushedTo []string
	for _, remote := range r.names {
		if commit != "" && r.lastSeen(ctx, remoteBranch{remote, branch}) == commit {
			pushedTo = append(pushedTo, remote)
		}
	}
	switch {
	case len(r.names) == 0:
		return "", nil
	case len(pushedTo) == 1:
		return pushedTo[0], nil
	case slices.Contains(r.names, origin):
		return origin, nil
	case len(r.names) == 1:
		return r.names[0], nil
	}
	return "", errors.New("there are several remotes and none is called origin; say where the branch goes with `git config remote.pushDefault REMOTE`")
}

// mergeBranch is the branch that the pull request asks to be merged into, with a note for the user if they may have
// meant another.
//
// Git cannot tell which repository is private. So the pull request stays where the branch is pushed, unless the base
// names another remote or is a local copy of origin's branch.
func (r remotes) mergeBranch(ctx context.Context, base, pushRemote string) (merge remoteBranch, note string) {
	// This follows origin/HEAD to its branch. It gives nothing for a commit, or for a ref that does not exist.
	ref := r.ask(ctx, "rev-parse", "--quiet", "--verify", "--symbolic-full-name", "--end-of-options", base)
	if local, isLocal := strings.CutPrefix(ref, "refs/heads/"); isLocal {
		return r.mergeBranchOfLocal(ctx, local, pushRemote)
	}
	name, exists := strings.CutPrefix(ref, "refs/remotes/")
	if commit, _ := r.repo.Commit(ctx, base); commit == "" { // a branch that has not been fetched
		name = base
	}
	merge, found := r.split(name)
	switch {
	case !found:
		return r.defaultBranch(ctx, pushRemote), ""
	case merge.name == "HEAD", !exists && base == "origin/main": // the plugin says origin/main whether or not there is one
		return r.defaultBranch(ctx, merge.remote), ""
	}
	return merge, ""
}

func (r remotes) mergeBranchOfLocal(ctx context.Context, local, pushRemote string) (merge remoteBranch, note string) {
	tracked := r.tracked(ctx, local)
	switch {
	case !slices.Contains(r.names, tracked.remote):
		return remoteBranch{pushRemote, local}, ""
	case tracked.remote == origin, tracked.remote == pushRemote:
		return tracked, ""
	}
	note = fmt.Sprintf("The base %s tracks %s. To open the pull request there instead, run `drill-tui start --base %[2]s`.", local, tracked)
	return remoteBranch{pushRemote, local}, note
}

// split takes a name like origin/main apart. Both parts may have slashes, so the longest remote's name wins.
func (r remotes) split(name string) (branch remoteBranch, found bool) {
	for _, remote := range r.names {
		rest, matches := strings.CutPrefix(name, remote+"/")
		if matches && len(remote) > len(branch.remote) {
			branch = remoteBranch{remote, rest}
		}
	}
	return branch, branch.remote != ""
}

func (r remotes) defaultBranch(ctx context.Context, remote string) remoteBranch {
	prefix := "refs/remotes/" + remote + "/"
	ref := r.ask(ctx, "symbolic-ref", "--quiet", prefix+"HEAD")
	return remoteBranch{remote, strings.TrimPrefix(ref, prefix)}
}

// ends finds the repository that gets the pull request, and the one that gets the branch.
func (r remotes) ends(ctx context.Context, baseRemote, pushRemote string) (into, from site, err error) {
	fetched, err := r.sites(ctx, baseRemote)
	if err == nil && len(fetched) == 0 { // it is fetched from a mirror on disk
		fetched, err = r.sites(ctx, baseRemote, "--push")
	}
	if err != nil {
		return site{}, site{}, err
	}
	if len(fetched) > 0 {
		into = fetched[0]
	}

	pushed, err := r.sites(ctx, pushRemote, "--push", "--all")
	if err == nil && len(pushed) == 0 { // it is pushed through a repository on disk
		pushed, err = r.sites(ctx, pushRemote)
	}
	if err != nil || len(pushed) == 0 {
		return into, site{}, err
	}
	// Git pushes to every push URL of a remote, so the one nearest to the base will do.
	for _, near := range []func(site) bool{into.is, into.onHostOf} {
		if i := slices.IndexFunc(pushed, near); i >= 0 {
			return into, pushed[i], nil
		}
	}
	if baseRemote == pushRemote { // it is fetched from a mirror on another host
		return pushed[0], pushed[0], nil
	}
	return into, pushed[0], nil
}

// sites returns those URLs of a remote that are on the web, after git has applied insteadOf and pushInsteadOf.
func (r remotes) sites(ctx context.Context, remote string, flags ...string) ([]site, error) {
	urls, err := r.repo.Line(ctx, slices.Concat([]string{"remote", "get-url"}, flags, []string{"--", remote})...)
	if err != nil {
		return nil, err
	}
	var sites []site
	for line := range strings.Lines(urls) {
		if found := parseSite(ctx, strings.TrimSpace(line)); found.onWeb() {
			sites = append(sites, found)
		}
	}
	return sites, nil
}
