package git

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestAnIsolatedSnapshotLeavesNothingBehind(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"a.go": "a"})
	fixture.Write(testrepo.Files{"a.go": "edited", "new/b.go": "b"})
	t.Setenv("TMPDIR", t.TempDir())
	before := fixture.Git("count-objects")

	repo := open(t, fixture.Dir).Isolated()
	snapshot, err := repo.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if content, err := repo.ReadFile(t.Context(), snapshot.Tree, "new/b.go"); string(content) != "b" {
		t.Errorf("read %q from the snapshot: %v", content, err)
	}
	repo.Close()

	if after := fixture.Git("count-objects"); after != before {
		t.Errorf(".git went from %s to %s", before, after)
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("left in TMPDIR: %v", left)
	}
}

func TestAKeptTreeOutlivesItsCommitAndGC(t *testing.T) {
	fixture := testrepo.New(t, testrepo.Files{"same/a.go": "a", "b.go": "b"})
	base := fixture.Git("rev-parse", "HEAD")
	fixture.Write(testrepo.Files{"b.go": "committed"})
	fixture.Commit("soon undone")
	fixture.Write(testrepo.Files{"new/c.go": "never committed"})
	kept := filepath.Join(t.TempDir(), "with:colon")

	repo := open(t, fixture.Dir).Isolated(kept)
	snapshot, err := repo.Snapshot(t.Context())
	if err == nil {
		err = repo.KeepTree(t.Context(), kept, snapshot.Tree, func() (string, error) { return base, nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	repo.Close()
	fixture.Git("reset", "-q", "--hard", base)
	fixture.Git("reflog", "expire", "--expire=now", "--all")
	fixture.Git("gc", "-q", "--prune=now")

	later := open(t, fixture.Dir).Borrowing(kept)
	for file, want := range map[string]string{"same/a.go": "a", "b.go": "committed", "new/c.go": "never committed"} {
		if got, err := later.ReadFile(t.Context(), snapshot.Tree, file); string(got) != want {
			t.Errorf("%s is %q, want %q: %v", file, got, want, err)
		}
	}
}
