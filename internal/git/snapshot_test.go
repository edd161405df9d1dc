package git

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestMain(m *testing.M) {
	defer testrepo.Isolate()()
	m.Run()
}

func open(t *testing.T, dir string) *Repo {
	t.Helper()
	repo, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func snapshotOf(t *testing.T, fixture *testrepo.Repo) Snapshot {
	t.Helper()
	snapshot, err := open(t, fixture.Dir).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestSnapshotEqualsTheLaterCommitAndLeavesTheIndex(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		fixture := testrepo.New(t, testrepo.Files{"a.go": "a", "gone.go": "x", "file": "f"}, "--object-format="+format)
		_, _ = os.Remove(fixture.Path("gone.go")), os.Remove(fixture.Path("file"))
		fixture.Write(testrepo.Files{"a.go": "b", "new dir/größe.go": "n", "file/now-a-folder.go": "d"})
		index := fixture.Read(".git/index")
		snapshot := snapshotOf(t, fixture)
		if fixture.Read(".git/index") != index {
			t.Error("the index changed")
		}
		fixture.Commit("Change")
		if want := fixture.Git("rev-parse", "HEAD^{tree}"); snapshot.Tree != want || !snapshot.Dirty() {
			t.Errorf("%s: snapshot %+v, commit's tree %s", format, snapshot, want)
		}
	}
}

func TestStraysAreListedAndChangeNothing(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
	fixture.Write(testrepo.Files{"panic.txt": "", "pkg/run.log": "", "node_modules/a/1.js": "", "node_modules/b/2.js": "", "tool": "\x7fELF"})
	fixture.Write(testrepo.Files{"env/pyvenv.cfg": "", "env/lib/a.py": ""})
	if err := os.Chmod(fixture.Path("tool"), 0o755); err != nil {
		t.Fatal(err)
	}
	snapshot := snapshotOf(t, fixture)
	if want := []string{"env/", "node_modules/", "panic.txt", "pkg/run.log", "tool"}; snapshot.Dirty() || !slices.Equal(snapshot.Strays, want) {
		t.Errorf("got %+v", snapshot)
	}
	for _, code := range []string{"tests/want.log", "conf/default.txt", "requirements.txt"} {
		before := snapshotOf(t, fixture).Tree
		fixture.Write(testrepo.Files{code: "x"})
		if snapshotOf(t, fixture).Tree == before {
			t.Errorf("%s was taken for a stray", code)
		}
	}
}

func TestHiddenEditsAreSeen(t *testing.T) {
	for _, flag := range []string{"--assume-unchanged", "--skip-worktree"} {
		fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
		fixture.Git("update-index", flag, "a.go")
		fixture.Write(testrepo.Files{"a.go": "b"})
		if !snapshotOf(t, fixture).Dirty() {
			t.Errorf("%s hid an edit", flag)
		}
	}
}

func TestEditsInASubmoduleChangeTheTree(t *testing.T) {
	library := testrepo.New(t, testrepo.Files{"lib.go": "a"})
	fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
	fixture.Git("submodule", "add", "-q", library.Dir, "lib")
	fixture.Commit("Add the library")
	if clean := snapshotOf(t, fixture); clean.Dirty() {
		t.Fatalf("clean, yet %+v", clean)
	}
	fixture.Write(testrepo.Files{"lib/lib.go": "b"})
	if edited := snapshotOf(t, fixture); !edited.Dirty() || !slices.Equal(edited.DirtySubmodules, []string{"lib"}) {
		t.Errorf("edited, yet %+v", edited)
	}
}

func TestSnapshotBeforeTheFirstCommit(t *testing.T) {
	fixture := testrepo.New(t, nil)
	fixture.Write(testrepo.Files{"a.go": "a"})
	if got := snapshotOf(t, fixture); got.Tree == "" || got.Head != (Head{Branch: "main"}) {
		t.Errorf("got %+v", got)
	}
}

func TestDefaultBranchIsTheCopyThatHeadLeftLast(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
	fixture.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	fixture.Git("checkout", "-qb", "pushed")
	repo := open(t, fixture.Dir)
	if got, _ := repo.DefaultBranch(t.Context()); got != "origin/main" {
		t.Errorf("level with the remote: got %q", got)
	}
	fixture.Git("checkout", "-q", "main")
	fixture.Commit("Not pushed")
	fixture.Git("checkout", "-qb", "fix")
	if got, _ := repo.DefaultBranch(t.Context()); got != "main" {
		t.Errorf("ahead of the remote: got %q", got)
	}
}

func TestTreesAreReadByIdAndNeverAsOptions(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
	repo := open(t, fixture.Dir)
	if data, err := repo.ReadFile(t.Context(), "HEAD", "a.go"); string(data) != "a" {
		t.Errorf("read %q, %v", data, err)
	}
	if _, err := repo.Changes(t.Context(), "--output=written", "HEAD"); err == nil {
		t.Error("an option was accepted as a tree")
	}
	if id, err := repo.Commit(t.Context(), "no-such-branch"); id != "" || err != nil {
		t.Errorf("got %q, %v", id, err)
	}
}

func TestLacksAnswersOnlyForWholeWordsInMatchingFilesOfAKnownTree(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"a.go": "TestGone", "pkg/a_test.go": "func TestKept() {}"})
	repo, err := Open(t.Context(), fixture.Path("."))
	if err != nil {
		t.Fatal(err)
	}
	tree := snapshotOf(t, fixture).Tree
	for word, want := range map[string]bool{"TestKept": false, "TestKep": true, "TestGone": true} {
		if got := repo.Lacks(t.Context(), tree, "*_test.go", word); got != want {
			t.Errorf("%s: got %v", word, got)
		}
	}
	if repo.Lacks(t.Context(), "no-such-tree", "*_test.go", "TestGone") {
		t.Error("an unknown tree was said to lack the word")
	}
}

func TestReadFilesReadsManyAndSkipsWhatIsMissing(t *testing.T) {
	t.Parallel()
	made := testrepo.New(t, testrepo.Files{"a b": "1\n2", "empty": "", "dir/c": "3\n", "line\nbreak": "4"})
	repo, err := Open(t.Context(), made.Dir)
	if err != nil {
		t.Fatal(err)
	}
	got, err := repo.ReadFiles(t.Context(), InTrees([]string{"a b", "gone 1", "dir", "empty", "line\nbreak", "dir/c"}, "HEAD"))
	const want = `map[{"HEAD" "a b"}:"1\n2" {"HEAD" "dir/c"}:"3\n" {"HEAD" "empty"}:"" {"HEAD" "line\nbreak"}:"4"]`
	if err != nil || fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}
