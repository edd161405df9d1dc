// Package tempdir makes temporary folders that do not outlive their process for long, even if it is killed. Each is
// locked while it is in use, and the next process removes those that nobody holds.
package tempdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

const prefix = "drill-tui-tmp-"

// Dir is a temporary folder in use.
type Dir struct {
	Path string
	lock *os.File
}

var sweepOnce sync.Once

// New makes a folder that only this user can read.
func New() (*Dir, error) {
	sweepOnce.Do(sweep)
	for {
		path, err := os.MkdirTemp("", prefix)
		if err != nil {
			return nil, fmt.Errorf("make a temporary folder: %w; set TMPDIR to a folder that can be written", err)
		}
		lock, err := lockFolder(path)
		// Another process may sweep the folder away before it is locked.
		if errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.EWOULDBLOCK) {
			continue
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), os.Remove(path))
		}
		return &Dir{Path: path, lock: lock}, nil
	}
}

// Remove deletes the folder. What cannot be deleted now is left to the next process.
func (d *Dir) Remove() {
	_ = os.RemoveAll(d.Path)
	_ = d.lock.Close()
}

// lockFolder fails if the folder is gone or locked already.
func lockFolder(path string) (*os.File, error) {
	lock, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

// sweep removes the folders whose processes have died.
func sweep() {
	entries, _ := os.ReadDir(os.TempDir()) // if it cannot be read, nothing can be swept
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(os.TempDir(), entry.Name())
		if lock, err := lockFolder(path); err == nil {
			(&Dir{Path: path, lock: lock}).Remove()
		}
	}
}
