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
	if plain := (Query{Word: q.Word}); q.Dir != "" {
		sources = under(w.code(), q.Dir, func(s *source) string { return s.path })
	} else if q == plain {
		sources = w.code()
	} else { // one scan of everything serves each narrower question about the word
		for _, file := range w.Find(plain) {
			sources = append(sources, w.source(file))
		}
	}
	var unsure []*source
	word, also := newNeedle(q.Word), newNeedle(q.Also)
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
	if s.scans++; s.words.Load() == nil && (s.scans >= scansBeforeIndex || !s.retained) {
		s.words.Store(indexWords(content))
	}
	if q.Also != "" && !also.in(content) {
		return false
	}
	for at := range word.offsets(content) {
		from := max(0, at-200)
		if !q.Declares || s.language.MayDeclare(content[from+bytes.LastIndexByte(content[from:at], '\n')+1:at]) {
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
}

func newNeedle(word string) needle {
	const commonFirst = " etrsnaiolcd_upmfhgb"
	n := needle{text: []byte(word)}
	for i, best := 0, -1; i < len(word); i++ {
		rank := strings.IndexByte(commonFirst, word[i])
		if rank < 0 {
			rank = len(commonFirst)
		}
		if rank > best {
			n.rarest, best = min(i, max(0, len(word)-2)), rank
		}
	}
	for hash := range wordHashes(n.text) {
		n.hash = hash
		break
	}
	return n
}

func (n needle) in(content []byte) bool {
	for range n.offsets(content) {
		return true
	}
	return false
}

func (n needle) offsets(content []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := n.rarest; from < len(content) && len(n.text) > 0; from++ {
			found := bytes.Index(content[from:], n.text[n.rarest:])
			if found < 0 {
				return
			}
			from += found
			start, end := from-n.rarest, from-n.rarest+len(n.text)
			whole := (start == 0 || !syntax.IsWordByte(content[start-1])) && (end == len(content) || !syntax.IsWordByte(content[end]))
			if whole && bytes.HasPrefix(content[start:], n.text) && !yield(start) {
				return
			}
		}
	}
}

// wordSet is a Bloom filter of the words in a file.
type wordSet struct{ bits []uint64 }

func indexWords(content []byte) *wordSet {
	set := &wordSet{make([]uint64, 1<<bits.Len(uint(len(content)/128)))}
	for hash := range wordHashes(content) {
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

func wordHashes(content []byte) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := 0; i < len(content); i++ {
			var hash uint64
			for ; i < len(content) && syntax.IsWordByte(content[i]); i++ {
				hash = hash*131 + uint64(content[i])
			}
			if hash != 0 && !yield(hash*0x9e3779b97f4a7c15) {
				return
			}
		}
	}
}
