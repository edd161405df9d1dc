// Package forge knows where a repository's pull requests are opened, and its template for them. It uses no network.
package forge

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// Target is the pull request that a branch would become.
type Target struct {
	Base string // the branch to merge into; "" leaves that to the host
	Head string // the branch, as "owner:branch" when it lies in a fork
	// Remote is where the branch is pushed, and Pushed the commit that it was last seen to have there. Either may be "".
	Remote, Pushed string
	CompareURL     string // "" when the remote is not on the web
}

// Find works out the target from the repository's remotes. The base is a revision as the user named it.
func Find(ctx context.Context, repo *git.Repo, branch, base string) Target {
	ask := func(args ...string) string {
		answer, _ := repo.Line(ctx, args...) // whatever git does not know stays empty
		return answer
	}
	remotes := strings.Fields(ask("remote"))
	firstRemote := func(names ...string) string {
		names = append(names, remotes...)
		if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(remotes, name) }); i >= 0 {
			return names[i]
		}
		return ""
	}
	target := Target{Head: branch}
	target.Remote = firstRemote(ask("config", "branch."+branch+".pushRemote"), ask("config", "remote.pushDefault"), "origin")
	tracked := ask("config", "branch."+branch+".remote")
	if ask("config", "branch."+branch+".merge") == "refs/heads/"+branch {
		target.Remote = firstRemote(tracked, target.Remote)
	}
	baseRemote := firstRemote("upstream", "origin")
	if remote, name, _ := strings.Cut(base, "/"); slices.Contains(remotes, remote) {
		baseRemote, target.Base = remote, name
	} else if repo.IsBranch(ctx, base) {
		target.Base = base
	}
	if target.Remote == "" {
		return target
	}
	target.Pushed, _ = repo.Commit(ctx, "refs/remotes/"+target.Remote+"/"+branch)
	from, into := parseSite(ask("config", "remote."+target.Remote+".url")), parseSite(ask("config", "remote."+baseRemote+".url"))
	if owner, _, _ := strings.Cut(from.path, "/"); from != into && owner != "" && into.host != "" {
		target.Head = owner + ":" + branch
	}
	target.CompareURL = into.compareURL(target.Base, target.Head)
	return target
}

type site struct{ host, path string }

// The forms of a remote: a URL, or scp's user@host:path. Credentials and an SSH port are left behind.
var remoteForms = lazyre.New(`^(?:https?://(?:[^/]*@)?([^/]+)/|(?:ssh|git)://(?:[^/]*@)?([^/:]+)(?::\d+)?/|(?:[^/]*@)?([^/:]+):)([^/].*?)(?:\.git)?/?$`)

func parseSite(remote string) site {
	match := remoteForms().FindStringSubmatch(remote)
	if match == nil {
		return site{}
	}
	return site{host: cmp.Or(match[1:4]...), path: match[4]}
}

func (s site) compareURL(base, head string) string {
	if s.host == "" {
		return ""
	}
	if base != "" {
		head = base + "..." + head
	}
	return (&url.URL{Scheme: "https", Host: s.host, Path: "/" + s.path + "/compare/" + head, RawQuery: "expand=1"}).String()
}

// Template returns the pull request template, from where GitHub looks for it, or "". It follows no link, since the
// content is about to be published.
func Template(top string) string {
	for _, folder := range []string{".github", ".", "docs"} {
		if info, err := os.Lstat(filepath.Join(top, folder)); err != nil || !info.IsDir() {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(top, folder))
		for _, entry := range entries {
			name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(entry.Name()), ".md"), ".txt")
			if name == "pull_request_template" && entry.Type().IsRegular() {
				template, _ := textfile.Read(filepath.Join(top, folder, entry.Name()))
				return template
			}
		}
	}
	return ""
}
