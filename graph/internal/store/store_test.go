package store

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func opened(t *testing.T, dir string) *Store {
	s := New(dir, 1)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func fill(t *testing.T, s *Store, prefix string) {
	t.Helper()
	for i := range 50 {
		key := fmt.Append(nil, prefix, i)
		if err := s.Put([]Entry{{key, bytes.Repeat(key, 500)}}); err != nil {
			t.Fatal(err)
		}
		if !s.Has(key) || !bytes.HasPrefix(s.Get(key), key) {
			t.Fatalf("%s was not kept", key)
		}
	}
}

func TestDamagedOrOutdatedStoreIsRebuilt(t *testing.T) {
	for name, spoil := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("garbage "), 900) },
		"cut short":      func(file []byte) []byte { return file[:len(file)/2] },
		"bad pages":      func(file []byte) []byte { return append(file[:4096], bytes.Repeat([]byte{0xee}, len(file)-4096)...) },
		"other version":  func(file []byte) []byte { file[63]++; return file },
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "a dir?#%")
			s := opened(t, dir)
			fill(t, s, "old")
			_ = s.Close()
			file, _ := os.ReadFile(filepath.Join(dir, FileName))
			if err := os.WriteFile(filepath.Join(dir, FileName), spoil(file), 0o600); err != nil {
				t.Fatal(err)
			}
			if s.Get([]byte("old49")) != nil {
				t.Error("the old data is still served")
			}
			fill(t, s, "new")
		})
	}
}

func TestProcessesShareAStore(t *testing.T) {
	if dir := os.Getenv("SHARED_STORE"); dir != "" {
		fill(t, opened(t, dir), fmt.Sprint(os.Getpid(), "-"))
		return
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), bytes.Repeat([]byte("garbage "), 900), 0o600); err != nil {
		t.Fatal(err)
	}
	const processes = 6
	results := make(chan string)
	for range processes {
		go func() {
			child := exec.Command(os.Args[0], "-test.run=^TestProcessesShareAStore$")
			child.Env = append(os.Environ(), "SHARED_STORE="+dir)
			output, err := child.CombinedOutput()
			if err == nil {
				output = nil
			}
			results <- string(output)
		}()
	}
	for range processes {
		if failure := <-results; failure != "" {
			t.Error(failure)
		}
	}
	if count, err := opened(t, dir).Count(); count != processes*50 || err != nil {
		t.Errorf("%d entries, %v", count, err)
	}
}

func TestOnlyIdleEntriesArePruned(t *testing.T) {
	s := opened(t, t.TempDir())
	fill(t, s, "k")
	if _, err := s.db.Exec(`UPDATE facts SET used = used - 8`); err != nil {
		t.Fatal(err)
	}
	s.Get([]byte("k1"))
	s.Has([]byte("k2"))
	if err := s.Put(nil); err != nil {
		t.Fatal(err)
	}
	before := s.Size()
	if removed, err := s.Prune(time.Now().AddDate(0, 0, -7)); removed != 48 || err != nil || !s.Has([]byte("k1")) || s.Size() >= before {
		t.Errorf("removed %d, %v; %d bytes became %d", removed, err, before, s.Size())
	}
}

func TestRefreshNoticesARemovedFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "graph")
	s := opened(t, dir)
	fill(t, s, "old")
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	s.Refresh()
	fill(t, s, "new")
	if count, _ := opened(t, dir).Count(); count != 50 {
		t.Errorf("another process sees %d entries", count)
	}
}
