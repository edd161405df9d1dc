package workspace

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/drill-tui/drill-tui/graph/internal/store"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
	"github.com/drill-tui/drill-tui/internal/textfile"
)

// retainLimit is how much source text one question keeps in memory; the rest is read again.
const retainLimit = 48 << 20

type source struct {
	path     string
	language syntax.Language

	mu       sync.Mutex
	content  []byte
	retained bool
	scans    int
	words    atomic.Pointer[wordSet]
	places   wordPlaces // only for a large file that is searched often

	once  sync.Once
	facts *syntax.File
}

func (w *Workspace) source(file string) *source {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.sources[file]
	if s == nil {
		s = &source{path: file, language: syntax.LanguageOf(file)}
		w.sources[file] = s
	}
	return s
}

// Read returns a file's text, or nil if it is missing, a link or over the size limit.
func (w *Workspace) Read(file string) []byte {
	s := w.source(file)
	s.mu.Lock()
	defer s.mu.Unlock()
	return w.content(s)
}

// content needs the source's lock.
func (w *Workspace) content(s *source) []byte {
	if s.retained {
		return s.content
	}
	keep := true
	content, err := w.readFile(s.path, func(size int) (buffer []byte) {
		buffer, keep = w.text.take(size)
		return buffer
	})
	if errors.Is(err, syntax.ErrTooLarge) && s.language != syntax.None {
		w.skip(s.path)
	}
	if keep {
		s.content = content
		s.retained = true
	}
	return content
}

func (w *Workspace) skip(file string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.skipped = append(w.skipped, file)
}

// readFile uses system calls directly: for thousands of small files, package
// os spends as long setting up each file as reading it.
func (w *Workspace) readFile(file string, allocate func(size int) []byte) ([]byte, error) {
	fd, err := syscall.Open(filepath.Join(w.root, file), syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	var info syscall.Stat_t
	switch err := syscall.Fstat(fd, &info); {
	case err != nil:
		return nil, err
	case info.Mode&syscall.S_IFMT != syscall.S_IFREG:
		return nil, fs.ErrInvalid
	case info.Size > syntax.MaxSize:
		return nil, syntax.ErrTooLarge
	}
	content := allocate(int(info.Size))
	for filled := 0; filled < len(content); {
		switch n, err := syscall.Read(fd, content[filled:]); {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return nil, err
		case n == 0:
			content = content[:filled]
		default:
			filled += n
		}
	}
	if textfile.IsUTF16(content) {
		content = []byte(textfile.Decode(content))
	}
	return content, nil
}

// Facts returns what a source file defines and mentions, or nil if it cannot be parsed.
func (w *Workspace) Facts(file string) *syntax.File {
	s := w.source(file)
	s.once.Do(func() {
		if s.language != syntax.None && w.ctx.Err() == nil {
			s.facts = w.derive(s)
		}
	})
	return s.facts
}

// Load prepares the facts of several files at once.
func (w *Workspace) Load(files []string) {
	Parallel(w.ctx, len(files), func(i int) { w.Facts(files[i]) })
}

func (w *Workspace) derive(s *source) *syntax.File {
	content := w.Read(s.path)
	if content == nil {
		return nil
	}
	key := keyOf(s.language, content)
	if facts, err := syntax.Decode(w.store.Get(key)); err == nil {
		return facts
	}
	facts, err := syntax.Parse(s.language, content)
	if err != nil {
		w.skip(s.path)
		return nil
	}
	entry := store.Entry{Key: key, Data: facts.Encode()}
	facts, _ = syntax.Decode(entry.Data) // half the size: it no longer points into a copy of the source
	w.mu.Lock()
	defer w.mu.Unlock()
	w.parsed = append(w.parsed, entry)
	return facts
}

// keyOf is git's id for the content, then the language it is read as.
func keyOf(language syntax.Language, content []byte) []byte {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return append(hash.Sum(nil), byte(language))
}
