// Package jsonfile keeps one value in a small JSON file that several processes may change at once.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/drill-tui/drill-tui/internal/atomicfile"
)

// errDamaged is wrapped by the error for a file that holds something else than it should.
var errDamaged = errors.New("is damaged")

// File is a JSON file that holds a T. A missing one holds the zero T.
type File[T any] struct{ Path string }

// Read returns what the file holds.
func (f File[T]) Read() (T, error) {
	var value, zero T
	data, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return zero, nil
	}
	if err == nil && json.Unmarshal(data, &value) != nil {
		return zero, fmt.Errorf("%s %w", filepath.Base(f.Path), errDamaged)
	}
	return value, err
}

// Update changes the value under a lock, since a host runs hooks in parallel.
// A damaged file is set aside, and the change starts from the zero value.
func (f File[T]) Update(change func(*T) error) error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	lock := flock.New(f.Path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	value, unread := f.Read()
	if unread != nil && !errors.Is(unread, errDamaged) {
		return unread
	}
	if err := change(&value); err != nil {
		return err
	}
	if unread != nil {
		if err := os.Rename(f.Path, f.Path+".damaged"); err != nil {
			return err
		}
	}
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(f.Path, append(data, '\n'))
}
