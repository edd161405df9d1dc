package forge

import (
	"net/url"
	"strings"
)

// pullRequest asks to merge a branch of one repository into the base of the same or another one.
type pullRequest struct {
	into, from   site
	base, branch string
}

func (p pullRequest) fromFork() bool { return !p.from.is(p.into) }

// forkOfSameOwner holds when "owner:branch" would be taken for a branch of the base's repository.
func (p pullRequest) forkOfSameOwner() bool {
	return p.fromFork() && strings.EqualFold(p.from.owner(), p.into.owner())
}

func (p pullRequest) head() string {
	if p.fromFork() {
		return p.from.owner() + ":" + p.branch
	}
	return p.branch
}

// address is the page that starts the pull request. On an unknown host it is the repository's own page.
func (p pullRequest) address(host kind) string {
	switch host {
	case gitHub:
		ownerAndName := strings.ReplaceAll(p.from.path, "/", ":")
		return p.into.page(p.comparePath(ownerAndName), url.Values{"expand": {"1"}})
	case gitea:
		return p.into.page(p.comparePath(p.from.path), nil)
	case gitLab:
		return p.from.page("/-/merge_requests/new", p.query("merge_request[source_branch]", "merge_request[target_branch]"))
	case bitbucket:
		return p.from.page("/pull-requests/new", p.query("source", "dest"))
	}
	return p.into.page("", nil)
}

// comparePath is GitHub's and Gitea's page. They spell a fork's full name differently.
func (p pullRequest) comparePath(fullForkName string) string {
	head := p.head()
	if p.forkOfSameOwner() {
		head = fullForkName + ":" + p.branch
	}
	if p.base == "" {
		return "/compare/" + head
	}
	return "/compare/" + p.base + "..." + head
}

func (p pullRequest) query(branchKey, baseKey string) url.Values {
	query := url.Values{branchKey: {p.branch}}
	if p.base != "" {
		query.Set(baseKey, p.base)
	}
	return query
}
