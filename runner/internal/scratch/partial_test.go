package scratch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// partialClone returns a sparse clone that has the folder app, and a commit whose files it has not fetched.
func partialClone(t *testing.T, filter string, sparseFlags ...string) (clone, origin *testrepo.Repo, base string) {
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	origin = testrepo.New(t, testrepo.Files{
		"top": "old top", "app/code": "old code", "app/gone/file": "gone", "big/data": "old data", "big/gone/file": "big and gone",
	})
	base = origin.Git("rev-parse", "HEAD")
	origin.Git("rm", "-rq", "app/gone", "big/gone")
	origin.Write(testrepo.Files{"top": "new top", "app/code": "new code", "big/data": "new data"})
	origin.Commit("Change everything")
	origin.Git("config", "uploadpack.allowFilter", "true")
	origin.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	clone = testrepo.New(t, nil)
	if err := os.RemoveAll(clone.Path(".git")); err != nil {
		t.Fatal(err)
	}
	clone.Git("clone", "-q", "--sparse", "--filter="+filter, "file://"+origin.Dir, ".")
	clone.Git(append([]string{"sparse-checkout", "set"}, sparseFlags...)...)
	return clone, origin, base
}

func TestAPartialCloneFetchesOnlyItsSparseCheckout(t *testing.T) {
	for name, tc := range map[string]struct {
		filter string
		sparse []string
	}{
		"blobless":     {"blob:none", []string{"app"}},
		"treeless":     {"tree:0", []string{"app"}},
		"sparse index": {"blob:none", []string{"--sparse-index", "app"}},
		"patterns":     {"blob:none", []string{"--no-cone", "/*", "!/big/"}},
	} {
		t.Run(name, func(t *testing.T) {
			clone, origin, base := partialClone(t, tc.filter, tc.sparse...)
			c := open(t, clone, Options{})
			load(t, c, base)
			expect(t, c, "ls; cat top app/code app/gone/file; git status --short", "app top old topold codegone")

			clone.Write(testrepo.Files{"big/test": "written outside the sparse checkout"})
			load(t, c, snapshot(t, clone))
			expect(t, c, "ls app big; echo edit >app/code", "app: code big: test")
			if changed := must(c.Changed(t.Context())); !slices.Equal(changed, []string{"app/code"}) {
				t.Errorf("got %q", changed)
			}

			objects := clone.Git("cat-file", "--batch-all-objects", "--batch-check")
			for _, file := range []string{"HEAD:big/data", base + ":big/data", base + ":big/gone/file"} {
				if strings.Contains(objects, origin.Git("rev-parse", file)) {
					t.Errorf("%s was downloaded", file)
				}
			}
		})
	}
}

func TestAPartialCloneFetchesInOneRequest(t *testing.T) {
	clone, _, base := partialClone(t, "blob:none", "app", "big")
	fetches := func() int { return len(must(filepath.Glob(clone.Path(".git/objects/pack/*.promisor")))) }
	before := fetches()
	c := open(t, clone, Options{})
	load(t, c, base)
	expect(t, c, "cat big/data", "old data")
	if got := fetches() - before; got > 1 {
		t.Errorf("fetched %d times", got)
	}
}

func TestAPartialCloneThatCannotFetchSaysSo(t *testing.T) {
	clone, _, base := partialClone(t, "blob:none", "app")
	gone := filepath.Join(t.TempDir(), "gone")
	clone.Git("remote", "set-url", "origin", "file://"+gone)
	c := open(t, clone, Options{})
	load(t, c, clone.Git("rev-parse", "HEAD")) // it needs no fetch
	err := c.Load(t.Context(), base)
	for _, want := range []string{"partial clone lacks the needed version of app/code, app/gone/file and top", gone} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in: %v", want, err)
		}
	}
}
