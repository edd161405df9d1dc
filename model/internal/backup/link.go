package backup

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// onExisting says what to do with a file that is there already.
type onExisting int

const (
	keepExisting onExisting = iota
	replaceExisting
)

// linkFiles gives the folder `to` every lasting file of the folder `from`, and counts the files that it wrote.
func linkFiles(from, to string, existing onExisting) (written int, err error) {
	err = filepath.WalkDir(from, func(source string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(source, from)
		if name == "/jobs" && entry.IsDir() {
			return fs.SkipDir // a job is a running process, which no copy brings back
		}
		if !entry.Type().IsRegular() || strings.HasSuffix(name, ".lock") || strings.HasPrefix(entry.Name(), ".tmp-") {
			return nil
		}
		target := to + name
		if _, err := os.Lstat(target); err == nil && (existing == keepExisting || isUpToDate(source, target)) {
			return nil
		}
		written++
		return linkFile(source, target)
	})
	return written, err
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isUpToDate holds for a hard link, and for a copy of the file as it is now.
func isUpToDate(source, target string) bool {
	original, originalErr := os.Stat(source)
	copied, copiedErr := os.Stat(target)
	return originalErr == nil && copiedErr == nil && original.Size() == copied.Size() && original.ModTime().Equal(copied.ModTime())
}

// linkFile replaces target in one step. A hard link takes no space, however large the log; across file systems the
// file is copied.
func linkFile(source, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(target), ".tmp-"+rand.Text())
	defer os.Remove(temporary)
	if os.Link(source, temporary) != nil {
		if err := copyFile(source, temporary); err != nil {
			return err
		}
	}
	return os.Rename(temporary, target)
}

func copyFile(source, target string) error {
	original, err := os.Open(source)
	if err != nil {
		return err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	copied, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, original)
	return errors.Join(err, copied.Close(), os.Chtimes(target, info.ModTime(), info.ModTime()))
}
