package follow

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
)

// Tags lists the repository's tags, the newest first.
func Tags(ctx context.Context, repo *git.Repo) []string {
	out, _ := repo.Output(ctx, "for-each-ref", "--sort=-creatordate", "--format=%(refname:strip=2)", "refs/tags") // else there are none
	return strings.Fields(string(out))
}

// plainPrefixes are what a tag may have before its version without naming a package, in letters only.
var plainPrefixes = []string{"", "v", "r", "rel", "release", "releases", "releasev", "version"}

// TagOf finds the tag of a version, or "". A tag that has one of the names, as in name@1.2.0, comes before a plain one.
func TagOf(tags []string, version string, names ...string) string {
	plain := ""
	for _, tag := range tags {
		prefix, ok := strings.CutSuffix(strings.ReplaceAll(tag, "_", "."), version)
		if !ok {
			continue
		}
		prefix = strings.ToLower(letters(prefix))
		isNamed := func(name string) bool {
			return letters(name) != "" && slices.ContainsFunc([]string{name, path.Base(name)}, func(name string) bool {
				rest, ok := strings.CutPrefix(prefix, strings.ToLower(letters(name)))
				return ok && slices.Contains(plainPrefixes, rest)
			})
		}
		if slices.ContainsFunc(names, isNamed) {
			return tag
		}
		if slices.Contains(plainPrefixes, prefix) {
			plain = tag
		}
	}
	return plain
}
