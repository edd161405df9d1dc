package workspace

import (
	"bytes"
	"iter"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph/internal/syntax"
)

// scansBeforeIndex is how often a file is searched before indexing its words is cheaper.
const scansBeforeIndex = 12

// A large file that is searched this often gets the places of its words listed. Without that, looking up each of its
// own definitions would read it once for each.
const (
	scansBeforePlaces = 100
	largeFile         = 16 << 10
)

// Query selects source files by the words in them, before anything is parsed.
type Query struct {
	Word     string
	Also     string          // a second word that must be there
	Family   syntax.Language // None for any
	Dir      string          // "" for the whole repository
	Shallow  bool            // only the files directly in Dir
	Declares bool            // only where Word may be the name in a declaration
}

// Find lists the source files that match, in order. Vendored code is left out.
// The list is shared between callers, who may append to it but not change it.
func (w *Workspace) Find(q Query) []string {
	w.mu.Lock()
	files, known := w.found[q]
	w.mu.Unlock()
	if !known {
		files = slices.Clip(w.find(q))
		w.mu.Lock()
		defer w.mu.Unlock()
		w.found[q] = files
	}
	return files
}

func (w *Workspace) find(q Query) []string {
	var sources []*source
	plain := Query{Word: q.Word}
	switch {
	case q.Dir != "":
		sources = under(w.code(), q.Dir, func(s *source) string { return s.path })
	case q == plain:
		sources = w.code()
	default: // one scan of everything serves each narrower question about the word
		for _, file := range w.Find(plain) {
			sources = append(sources, w.source(file))
		}
	}
	var unsure []*source
	word := newNeedle(q.Word)
	also := newNeedle(q.Also)
	for _, s := range sources {
		if q.Family != syntax.None && s.language.Family() != q.Family || q.Shallow && path.Dir(s.path) != q.Dir {
			continue
		}
		if words := s.words.Load(); words == nil || words.mayHave(word) && words.mayHave(also) {
			unsure = append(unsure, s)
		}
	}
	matches := make([]bool, len(unsure))
	Parallel(w.ctx, len(unsure), func(i int) { matches[i] = w.matches(unsure[i], q, word, also) })
	var files []string
	for i, s := range unsure {
		if matches[i] {
			files = append(files, s.path)
		}
	}
	return files
}

func (w *Workspace) matches(s *source, q Query, word, also needle) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	content := w.content(s)
	s.scans++
	if s.words.Load() == nil && (s.scans >= scansBeforeIndex || !s.retained) {
		s.words.Store(indexWords(content))
	}
	if s.places == nil && s.retained && s.scans >= scansBeforePlaces && len(content) >= largeFile {
		s.places = placeWords(content)
	}
	if q.Also != "" && isEmpty(s.places.offsets(also, content)) {
		return false
	}
	for at := range s.places.offsets(word, content) {
		from := max(0, at-200)
		if !q.Declares || syntax.MayDeclare(s.language, content[from+bytes.LastIndexByte(content[from:at], '\n')+1:at]) {
			return true
		}
	}
	return false
}

// needle is a whole word to look for.
type needle struct {
	text   []byte
	rarest int    // where its least common letter is, which the search skips to
	hash   uint64 // of its first run of word characters; zero if it has none
	hashed int    // where that run starts
}

func newNeedle(word string) needle {
	const commonFirst = " etrsnaiolcd_upmfhgb"
	n := needle{text: []byte(word)}
	for i, best := 0, -1; i < len(word)-1; i++ { // the last letter alone would match too often
		rank := strings.IndexByte(commonFirst, word[i])
		if rank < 0 {
			rank = len(commonFirst)
		}
		if rank > best {
			n.rarest = i
			best = rank
		}
	}
	for start, hash := range wordHashes(n.text) {
		n.hashed = start
		n.hash = hash
		break
	}
	return n
}

func isEmpty(offsets iter.Seq[int]) bool {
	for range offsets {
		return false
	}
	return true
}

// isAt reports whether the needle starts at an offset, and is not part of a longer word.
func (n needle) isAt(content []byte, start int) bool {
	if start < 0 || !bytes.HasPrefix(content[start:], n.text) {
		return false
	}
	end := start + len(n.text)
	return (start == 0 || !syntax.IsWordByte(content[start-1])) && (end == len(content) || !syntax.IsWordByte(content[end]))
}

func (n needle) offsets(content []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := n.rarest; from < len(content) && len(n.text) > 0; from++ {
			found := bytes.Index(content[from:], n.text[n.rarest:])
			if found < 0 {
				return
			}
			from += found
			if start := from - n.rarest; n.isAt(content, start) && !yield(start) {
				return
			}
		}
	}
}

// wordPlaces has, for the hash of each word in a file, the offsets of that word.
type wordPlaces map[uint64][]int32

func placeWords(content []byte) wordPlaces {
	places := wordPlaces{}
	for start, hash := range wordHashes(content) {
		places[hash] = append(places[hash], int32(start))
	}
	return places
}

// offsets yields where the needle is. With no places listed, it searches the content.
func (p wordPlaces) offsets(n needle, content []byte) iter.Seq[int] {
	if p == nil || n.hash == 0 {
		return n.offsets(content)
	}
	return func(yield func(int) bool) {
		for _, place := range p[n.hash] {
			if start := int(place) - n.hashed; n.isAt(content, start) && !yield(start) {
				return
			}
		}
	}
}

// wordSet is a Bloom filter of the words in a file.
type wordSet struct{ bits []uint64 }

func indexWords(content []byte) *wordSet {
	set := &wordSet{make([]uint64, 1<<bits.Len(uint(len(content)/128)))}
	for _, hash := range wordHashes(content) {
		slot, mask := set.place(hash)
		*slot |= mask
	}
	return set
}

func (s *wordSet) place(hash uint64) (slot *uint64, mask uint64) {
	return &s.bits[hash>>20&uint64(len(s.bits)-1)], 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63)
}

func (s *wordSet) mayHave(n needle) bool {
	slot, mask := s.place(n.hash)
	return n.hash == 0 || *slot&mask == mask
}

// wordHashes yields the offset and the hash of each word.
func wordHashes(content []byte) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for i := 0; i < len(content); i++ {
			start := i
			var hash uint64
			for ; i < len(content) && syntax.IsWordByte(content[i]); i++ {
				hash = hash*131 + uint64(content[i])
			}
			if hash != 0 && !yield(start, hash*0x9e3779b97f4a7c15) {
				return
			}
		}
	}
}
