package jsonfile

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestParallelUpdatesAreAllKept(t *testing.T) {
	file := File[int]{filepath.Join(t.TempDir(), "count.json")}
	if err := os.WriteFile(file.Path, []byte("{oops"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Read(); !errors.Is(err, errDamaged) {
		t.Errorf("read a damaged file: %v", err)
	}
	var group sync.WaitGroup
	for range 10 {
		group.Go(func() {
			if err := file.Update(func(n *int) error { *n++; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	kept, _ := os.ReadFile(file.Path + ".damaged")
	if n, err := file.Read(); n != 10 || err != nil || string(kept) != "{oops" {
		t.Errorf("got %d, %v; kept %q", n, err, kept)
	}
}
