package scratch

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/filestamp"
)

const (
	// largestRedirectedFile is the size above which a text file is taken for data, and copied as it is.
	largestRedirectedFile = 64 << 20
	// textSample is how much of a file is searched for a zero byte, which no text has.
	textSample = 8000
)

var longAgo = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// refreshFile copies a file, unless both it and its copy are as they were after the last time.
func (c *copier) refreshFile(item copyItem) error {
	name := strings.TrimPrefix(item.to, c.checkout.Dir)
	original, err := filestamp.OfEntry(item.from)
	if err != nil {
		return err
	}
	state := copiedFile{Original: original, Treatment: item.treatment()}
	state.Copy, err = filestamp.OfEntry(item.to)
	hasCopy := err == nil
	if hasCopy && c.log.isCurrent(name, state) {
		c.log.add(name, state)
		return nil
	}
	if hasCopy {
		// It is never written in place: a run may have put a link there.
		if err := removeAll(item.to); err != nil {
			return err
		}
	}
	if err := c.copyFile(item.from, item.to, state.Treatment); err != nil {
		return err
	}
	if state.Copy, err = filestamp.OfEntry(item.to); err != nil {
		return err
	}
	c.log.add(name, state)
	return nil
}

func (c *copier) copyFile(from, to string, how ecosystem.Treatment) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	var content io.Reader = source
	if how.RedirectsPaths && info.Size() <= largestRedirectedFile {
		if content, err = c.redirected(source, how); err != nil {
			return err
		}
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	// From file to file, Go calls copy_file_range, which shares the blocks where the file system can (a reflink).
	_, err = io.Copy(target, content)
	if err := errors.Join(err, target.Close()); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, timeOfCopy(how.Date, info))
}

// redirected returns a text file's content with its paths redirected, and any other file as it is.
func (c *copier) redirected(source *os.File, how ecosystem.Treatment) (io.Reader, error) {
	sample := make([]byte, textSample)
	length, err := source.ReadAt(sample, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.IndexByte(sample[:length], 0) >= 0 {
		return source, nil
	}
	content, err := io.ReadAll(source)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return bytes.NewReader(content), nil // a script with an archive at its end
	}
	text := c.checkout.redirector.text(string(content))
	if how.IsProgram {
		text = ecosystem.WithUsableShebang(text, c.checkout.Dir)
	}
	return strings.NewReader(text), nil
}

func timeOfCopy(date ecosystem.CopyDate, original fs.FileInfo) time.Time {
	switch date {
	case ecosystem.DateOfCopying:
		return time.Now()
	case ecosystem.DateLongAgo:
		return longAgo
	default:
		return original.ModTime()
	}
}
