package scratch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/filestamp"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, repo *testrepo.Repo, options Options) *Checkout {
	t.Helper()
	if options.CacheDir == "" {
		options.CacheDir = t.TempDir()
	}
	c := must(Open(t.Context(), must(git.Open(t.Context(), repo.Dir)), options))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func load(t *testing.T, c *Checkout, id string) {
	t.Helper()
	if err := c.Load(t.Context(), id); err != nil {
		t.Fatal(err)
	}
}

func snapshot(t *testing.T, repo *testrepo.Repo) string {
	return must(must(git.Open(t.Context(), repo.Dir)).Snapshot(t.Context())).Tree
}

func sh(t *testing.T, c *Checkout, line string) string {
	t.Helper()
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = c.Dir, c.Env()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func expect(t *testing.T, c *Checkout, line, want string) {
	t.Helper()
	if got := sh(t, c, line); got != want {
		t.Errorf("%s: got %q, want %q", line, got, want)
	}
}

// asUser runs a command in the user's checkout.
func asUser(t *testing.T, repo *testrepo.Repo, line string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir = repo.Dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func realTempDir(t *testing.T) string { return must(filepath.EvalSymlinks(t.TempDir())) }

// protect fails the test if anything in the folders is written, added or removed before it ends. It skips .git.
func protect(t *testing.T, folders ...string) {
	t.Helper()
	stamps := func() map[string]filestamp.Stamp {
		found := map[string]filestamp.Stamp{}
		for _, folder := range folders {
			_ = filepath.WalkDir(folder, func(file string, entry fs.DirEntry, _ error) error {
				if entry.Name() == ".git" {
					return fs.SkipDir
				}
				found[file] = must(filestamp.OfEntry(file))
				return nil
			})
		}
		return found
	}
	before := stamps()
	t.Cleanup(func() {
		if difference := cmp.Diff(before, stamps()); difference != "" {
			t.Errorf("the user's files changed:\n%s", difference)
		}
	})
}

func TestLoadLeavesExactlyTheTree(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := testrepo.New(t, testrepo.Files{"a": "old", "same": "x", ".gitignore": "built\n", ".gitattributes": "a export-ignore\n"}, "--object-format="+format)
		repo.Git("tag", "v1")
		base := repo.Git("rev-parse", "HEAD")
		repo.Write(testrepo.Files{"a": "new", "dir/b": "added"})
		c := open(t, repo, Options{})

		load(t, c, snapshot(t, repo))
		expect(t, c, "cat a; git status --short; git diff --name-only main; git describe --tags --abbrev=0", "newa dir/b v1")
		written := must(os.Stat(filepath.Join(c.Dir, "same"))).ModTime()
		sh(t, c, "touch built left; mkdir -p locked/in; git init -q nested")
		load(t, c, base)
		expect(t, c, "ls; cat a; git rev-parse HEAD", "a same old"+base)
		if !must(os.Stat(filepath.Join(c.Dir, "same"))).ModTime().Equal(written) {
			t.Error("an unchanged file was rewritten, so builds would be cold")
		}
	}
}

func TestChangedSeesEditsEvenWhenCommitted(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"a": "1", "b": "1", ".gitignore": "built\n"})
	refs := repo.Git("for-each-ref")
	c := open(t, repo, Options{})
	load(t, c, repo.Git("rev-parse", "HEAD"))
	sh(t, c, "touch built run.log")
	if got := must(c.Changed(t.Context())); len(got) > 0 {
		t.Errorf("clutter counted: %q", got)
	}
	sh(t, c, "echo 2 > a; git -c user.name=x -c user.email=x@example.com commit -qam edit; git branch -f main; touch new")
	if got := must(c.Changed(t.Context())); !slices.Equal(got, []string{"a", "new"}) || repo.Git("for-each-ref") != refs {
		t.Errorf("got %q", got)
	}
}

func TestLoadRecoversFromWhatACommandOrAKillLeft(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{"dir/a": "1"})
	head := repo.Git("rev-parse", "HEAD")
	c := open(t, repo, Options{})
	for _, damage := range []string{
		"echo 2 > dir/a", "touch .git/index.lock", "echo junk > .git/index", "rm -rf .git", "chmod 0 dir", `rm -rf "$PWD"`,
		"git update-index --skip-worktree dir/a; echo 2 > dir/a", "git update-index --assume-unchanged dir/a; echo 2 > dir/a",
	} {
		load(t, c, head)
		sh(t, c, damage)
		load(t, c, head)
		expect(t, c, "cat dir/a # after "+damage, "1")
	}
}

func TestSubmodulesFollowTheTree(t *testing.T) {
	library := testrepo.New(t, testrepo.Files{"lib": "old"})
	repo := testrepo.New(t, testrepo.Files{"a": ""})
	repo.Git("submodule", "add", "-q", library.Dir, "sub")
	base := repo.Commit("Add the library")
	repo.Write(testrepo.Files{"sub/lib": "edited"})
	c := open(t, repo, Options{})
	load(t, c, snapshot(t, repo))
	expect(t, c, "cat sub/lib; touch sub/left", "edited")
	load(t, c, base)
	expect(t, c, "cat sub/*", "old")
}

func TestIgnoredFilesComeAlongAndStayFresh(t *testing.T) {
	repo := testrepo.New(t, testrepo.Files{".gitignore": ".env\nnode_modules\n", "package.json": "{}", "pkg/index.js": "old"})
	base := repo.Git("rev-parse", "HEAD")
	repo.Write(testrepo.Files{".env": "1", "conf.new": "part of the fix", "pkg/index.js": "fixed", "node_modules/dep/index.js": "dep", "node_modules/.cache/x": ""})
	if err := os.Symlink(repo.Path("pkg"), repo.Path("node_modules/pkg")); err != nil {
		t.Fatal(err)
	}
	c := open(t, repo, Options{Files: []string{".env", "conf.*"}})
	load(t, c, base)
	expect(t, c, "ls -A . node_modules; cat .env node_modules/*/index.js; echo 9 > .env", ".: .env .git .gitignore node_modules package.json pkg node_modules: dep pkg 1depold")
	copied := must(os.Stat(filepath.Join(c.Dir, "node_modules/dep/index.js"))).ModTime()
	load(t, c, base)
	expect(t, c, "cat .env", "1")
	if !must(os.Stat(filepath.Join(c.Dir, "node_modules/dep/index.js"))).ModTime().Equal(copied) {
		t.Error("node_modules was copied again")
	}
	repo.Write(testrepo.Files{"node_modules/@scope/more/index.js": "more"})
	load(t, c, base)
	expect(t, c, "cat node_modules/@scope/more/index.js", "more")

	if err := open(t, repo, Options{Files: []string{"../up"}}).Load(t.Context(), base); err == nil || !strings.Contains(err.Error(), "scratch.files") {
		t.Errorf("got %v", err)
	}
}

func TestASubmoduleThatLacksItsCommitSaysSo(t *testing.T) {
	library := testrepo.New(t, testrepo.Files{"lib": "old"})
	repo := testrepo.New(t, testrepo.Files{"a": ""})
	repo.Git("submodule", "add", "-q", library.Dir, "sub")
	later := library.Commit("A commit that the submodule has not fetched")
	repo.Git("update-index", "--cacheinfo", "160000,"+later+",sub")
	err := open(t, repo, Options{}).Load(t.Context(), repo.Git("write-tree"))
	if err == nil || !strings.Contains(err.Error(), "submodule sub: your copy lacks commit "+git.Short(later)) {
		t.Errorf("got %v", err)
	}
}

func TestCheckoutsInUseAreNotShared(t *testing.T) {
	repo, options := testrepo.New(t, testrepo.Files{"a": ""}), Options{CacheDir: t.TempDir()}
	first := open(t, repo, options)
	for range slots - 1 {
		if open(t, repo, options).Dir == first.Dir {
			t.Fatal("two users got one checkout")
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, first.user, options); !errors.Is(err, context.Canceled) {
		t.Errorf("with all in use: got %v", err)
	}
	if _ = first.Close(); open(t, repo, options).Dir != first.Dir {
		t.Error("the path is not stable")
	}
	if _, err := Open(t.Context(), first.user, Options{CacheDir: repo.Path(".cache")}); err == nil {
		t.Error("a checkout inside the repository was accepted")
	}
}
