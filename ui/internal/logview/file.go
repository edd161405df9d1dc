// Package logview is a window on a log file of any size. The file is never loaded: the view reads the lines around its
// position, and searching and counting stream through it.
package logview

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// pieceBytes limits how much of one line is read. A longer line is shown in pieces. Each piece ends at a multiple of
// pieceBytes, so reading forwards and reading backwards find the same pieces.
const pieceBytes = 4 << 10

// file is a log, as long as it was when last looked at. Positions are byte offsets.
type file struct {
	io.ReaderAt
	size int64
}

func (f file) read(from, to int64) []byte {
	from, to = max(from, 0), min(to, f.size)
	data := make([]byte, max(to-from, 0))
	n, _ := f.ReadAt(data, from)
	return data[:n]
}

// lineAt returns the line or piece that starts at offset, with its newline.
func (f file) lineAt(offset int64) []byte {
	limit := (offset + 2*pieceBytes - 1) / pieceBytes * pieceBytes
	data := f.read(offset, limit)
	if end := bytes.IndexByte(data, '\n'); end >= 0 {
		return data[:end+1]
	}
	return data
}

// startOf returns the start of the line or piece that holds the byte at offset.
func (f file) startOf(offset int64) int64 {
	if offset <= 0 {
		return 0
	}
	boundary := offset / pieceBytes * pieceBytes
	from := max(boundary-pieceBytes, 0)
	if newline := bytes.LastIndexByte(f.read(from, offset), '\n'); newline >= 0 {
		return from + int64(newline) + 1
	}
	return boundary
}

// open opens a log for one piece of work.
func open(path string) (file, io.Closer, error) {
	handle, err := os.Open(path)
	if err != nil {
		return file{}, nil, err
	}
	info, err := handle.Stat()
	if err != nil {
		return file{}, nil, errors.Join(err, handle.Close())
	}
	return file{ReaderAt: handle, size: info.Size()}, handle, nil
}
