package diskerr

import (
	"errors"
	"io/fs"
	"syscall"
	"testing"
)

func TestOnlyACauseThatTheErrorShowsGetsARemedy(t *testing.T) {
	for cause, want := range map[syscall.Errno]string{
		syscall.ENOSPC: "write f: no space left on device; free some space and try again",
		syscall.EACCES: "write f: permission denied; make dir writable and try again",
		syscall.EIO:    "write f: input/output error",
	} {
		if got := WithRemedy(&fs.PathError{Op: "write", Path: "f", Err: cause}, "dir"); got.Error() != want || !errors.Is(got, cause) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if err := WithRemedy(nil, "dir"); err != nil {
		t.Errorf("no error became %v", err)
	}
}
