package filestamp_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/filestamp"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestAnEditShowsAlthoughItsDateWasSetBack(t *testing.T) {
	file := filepath.Join(t.TempDir(), "log")
	longAgo := time.Unix(1_000_000_000, 0)
	save := func(text string) filestamp.Stamp {
		err := errors.Join(os.WriteFile(file, []byte(text), 0o600), os.Chtimes(file, longAgo, longAgo))
		stamp, stampErr := filestamp.Of(file)
		if err != nil || stampErr != nil {
			t.Fatal(err, stampErr)
		}
		return stamp
	}
	before := save("FAIL")
	// The kernel's clock for files ticks only every few milliseconds.
	testrepo.Eventually(t, "another stamp", func() bool { return save("PASS") != before })
}

func TestOnlyOfFollowsALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink("missing", link); err != nil {
		t.Fatal(err)
	}
	if _, err := filestamp.Of(link); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Of: %v", err)
	}
	if stamp, err := filestamp.OfEntry(link); err != nil || stamp.Size != int64(len("missing")) {
		t.Errorf("OfEntry: %v, %v", stamp, err)
	}
}
