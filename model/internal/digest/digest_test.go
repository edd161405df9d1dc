package digest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
)

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyALargeFileIsRemembered(t *testing.T) {
	for size, wantRemembered := range map[int]bool{worthRemembering - 1: false, worthRemembering: true} {
		cache := In(t.TempDir())
		log := filepath.Join(t.TempDir(), "run.log")
		content := make([]byte, size)
		writeFile(t, log, content)
		for range 2 {
			if got := cache.Of(log); got != ledger.DigestOf(content) {
				t.Errorf("%d bytes: got %q", size, got)
			}
		}
		if used, _ := cache.Usage(); (used > 0) != wantRemembered {
			t.Errorf("%d bytes: the cache holds %d bytes", size, used)
		}
	}
}

func TestAnEditIsSeenThoughSizeAndTimeAreRestored(t *testing.T) {
	cache := In(t.TempDir())
	log := filepath.Join(t.TempDir(), "run.log")
	save := func(content []byte) {
		writeFile(t, log, content)
		if err := os.Chtimes(log, time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
	save(bytes.Repeat([]byte("a"), worthRemembering))
	cache.Of(log)
	before := Identity(log)
	edited := bytes.Repeat([]byte("b"), worthRemembering)
	testrepo.Eventually(t, "the file system's clock to move", func() bool {
		save(edited)
		return Identity(log) != before
	})
	if cache.Of(log) != ledger.DigestOf(edited) {
		t.Error("the old hash was returned")
	}
}

func TestAMissingFileHasNoDigest(t *testing.T) {
	if got := In(t.TempDir()).Of(filepath.Join(t.TempDir(), "gone.log")); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestClearRemovesOnlyHashes(t *testing.T) {
	cache := In(t.TempDir())
	log := filepath.Join(t.TempDir(), "run.log")
	writeFile(t, log, make([]byte, worthRemembering))
	cache.Of(log)
	writeFile(t, filepath.Join(cache.Dir(), "1-2-3-4-5"), []byte("named like a hash"))
	writeFile(t, filepath.Join(cache.Dir(), "sized-like-a-hash"), []byte(ledger.DigestOf(nil)))
	if err := cache.Clear(); err != nil {
		t.Fatal(err)
	}
	left, _ := os.ReadDir(cache.Dir())
	if used, _ := cache.Usage(); used != 0 || len(left) != 2 {
		t.Errorf("%d bytes of hashes and the files %v are left", used, left)
	}
}

func TestADigestFromWritingIsTakenOnlyForTheSizeThatWasWritten(t *testing.T) {
	cache := In(t.TempDir())
	log := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(log, make([]byte, worthRemembering+1), 0o644); err != nil {
		t.Fatal(err)
	}
	written := ledger.DigestOf([]byte("as it was written"))
	cache.Remember(log, worthRemembering, written)
	if cache.Of(log) != Fresh(log) {
		t.Error("a log that has grown was not hashed")
	}
	cache.Remember(log, worthRemembering+1, written)
	if cache.Of(log) != written {
		t.Error("the log was hashed again")
	}
}
