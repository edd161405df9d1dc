package workspace

import "sync"

const (
	// A smaller slab would be put into memory that start-up has freed, which Go clears page by page.
	slabSize = 16 << 20
	// A repository smaller than this gets no slab.
	slabAfter = 1 << 20
)

// slab hands out the memory for text that is kept until the question ends.
// Page faults on fresh memory cost more than reading the files into it, and a
// large block can be faulted in by the megabyte.
type slab struct {
	mu    sync.Mutex
	free  []byte
	taken int
}

// take also reports whether the buffer is within retainLimit, and so may be kept.
func (s *slab) take(size int) (buffer []byte, keep bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken+size > retainLimit {
		return make([]byte, size), false
	}
	s.taken += size
	if s.taken < slabAfter || size > slabAfter {
		return make([]byte, size), true
	}
	if len(s.free) <= size {
		s.free = make([]byte, slabSize)
		preferHugePages(s.free)
	}
	buffer = s.free[:size:size]
	s.free = s.free[size:]
	return buffer, true
}
