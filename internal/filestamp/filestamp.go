// Package filestamp tells whether a file has changed, without reading it.
package filestamp

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// Stamp changes whenever its file does. A program can set the modification time back, but not the change time.
type Stamp struct {
	Inode uint64
	Size  int64
	// Modified and Changed are in nanoseconds since 1970.
	Modified, Changed int64
}

// Of returns a file's stamp. For a link, that is the stamp of the file that it leads to.
func Of(file string) (Stamp, error) { return stampBy(unix.Stat, file) }

// OfEntry is Of, except that a link gets a stamp of its own.
func OfEntry(file string) (Stamp, error) { return stampBy(unix.Lstat, file) }

func stampBy(stat func(string, *unix.Stat_t) error, file string) (Stamp, error) {
	var found unix.Stat_t
	if err := stat(file, &found); err != nil {
		return Stamp{}, &fs.PathError{Op: "stat", Path: file, Err: err}
	}
	return Stamp{Inode: found.Ino, Size: found.Size, Modified: found.Mtim.Nano(), Changed: found.Ctim.Nano()}, nil
}
