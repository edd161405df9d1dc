package bisect

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// firstParents lists a commit and its first parents, newest first. A merged branch counts as one commit: its own
// commits need not even build.
func firstParents(ctx context.Context, repo *git.Repo, newest string) ([]string, error) {
	ids, err := repo.Line(ctx, "rev-list", "--first-parent", newest, "--")
	return strings.Fields(ids), err
}

// depthOfGood counts the first parents of newest that came after a revision. It is 0 for no revision.
func depthOfGood(ctx context.Context, repo *git.Repo, newest, revision string) (int, error) {
	if revision == "" {
		return 0, nil
	}
	good, err := repo.Commit(ctx, revision)
	if err != nil {
		return 0, err
	}
	if good == "" {
		return 0, fmt.Errorf("%q is not a commit here; name an older commit or tag as the good one, or none", revision)
	}
	count, err := repo.Line(ctx, "rev-list", "--first-parent", "--count", good+".."+newest, "--")
	if err != nil {
		return 0, err
	}
	if count == "0" {
		return 0, fmt.Errorf("%s is not older than %s, where the search starts; name an older commit or tag as the good one, or none", revision, git.Short(newest))
	}
	return strconv.Atoi(count)
}

func subjectOf(ctx context.Context, repo *git.Repo, commit string) (string, error) {
	return repo.Line(ctx, "log", "-1", "--no-show-signature", "--format=%s", commit, "--")
}

var versionNumber = lazyre.New(`\d\.\d`)

// firstTagWith returns the earliest tag that contains a commit, or "". A tag that looks like a release is preferred.
func firstTagWith(ctx context.Context, repo *git.Repo, commit string) (string, error) {
	// The last sort key is the main one.
	listing, err := repo.Line(ctx, "for-each-ref", "--contains", commit, "--sort=version:refname", "--sort=creatordate",
		"--format=%(refname:strip=2)", "refs/tags")
	tags := strings.Fields(listing)
	if len(tags) == 0 {
		return "", err
	}
	return tags[max(slices.IndexFunc(tags, versionNumber().MatchString), 0)], nil
}
