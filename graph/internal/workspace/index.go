package workspace

import (
	"errors"
	"sync"

	"github.com/drill-tui/drill-tui/graph/internal/store"
	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// batchBytes is how much is parsed between two writes, so an interrupted index keeps its work.
const batchBytes = 512 << 10

// Progress counts the source files of an index run.
type Progress struct {
	Total  int `json:"files"`
	Done   int `json:"-"`
	Parsed int `json:"parsed"` // the rest were cached already, or skipped
}

// Index puts the facts of every source file in the store, keeping none in
// memory. It calls report after each file, never concurrently.
func (w *Workspace) Index(force bool, report func(Progress)) (Progress, error) {
	if _, err := w.Files(); err != nil {
		return Progress{}, err
	}
	var (
		sources  = w.code()
		mu       sync.Mutex
		progress = Progress{Total: len(sources)}
		batch    []store.Entry
		size     int
		failure  error
	)
	flush := func() {
		if err := w.store.Put(batch); err != nil {
			failure = err
		}
		batch = nil
		size = 0
	}
	Parallel(w.ctx, len(sources), func(i int) {
		entry, parsed := w.entry(sources[i], force)
		mu.Lock()
		defer mu.Unlock()
		progress.Done++
		if parsed {
			progress.Parsed++
			batch = append(batch, entry)
			size += len(entry.Data)
		}
		if size > batchBytes {
			flush()
		}
		report(progress)
	})
	flush()
	return progress, errors.Join(failure, w.ctx.Err())
}

func (w *Workspace) entry(s *source, force bool) (entry store.Entry, parsed bool) {
	content, err := w.readFile(s.path, func(size int) []byte { return make([]byte, size) })
	if err == nil {
		entry.Key = keyOf(s.language, content)
		if !force && w.store.Has(entry.Key) {
			return entry, false
		}
		var facts *syntax.File
		facts, err = syntax.Parse(s.language, content)
		if err == nil {
			entry.Data = facts.Encode()
			return entry, true
		}
	}
	if errors.Is(err, syntax.ErrTooLarge) || errors.Is(err, syntax.ErrTooSlow) {
		w.skip(s.path)
	}
	return entry, false
}
