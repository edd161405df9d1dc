package tempdir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSweepRemovesOnlyOurFoldersThatNobodyHolds(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	newDir := func() *Dir {
		dir, err := New()
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	inUse, abandoned := newDir(), newDir()
	defer inUse.Remove()
	if err := abandoned.lock.Close(); err != nil { // as the death of its process does
		t.Fatal(err)
	}
	foreign := filepath.Join(os.TempDir(), "notes")
	link := filepath.Join(os.TempDir(), prefix+"link")
	if err := os.Mkdir(foreign, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(foreign, link); err != nil {
		t.Fatal(err)
	}

	sweep()

	for path, wantKept := range map[string]bool{inUse.Path: true, foreign: true, link: true, abandoned.Path: false} {
		if _, err := os.Lstat(path); (err == nil) != wantKept {
			t.Errorf("%s: kept is %v, want %v", path, err == nil, wantKept)
		}
	}
}
