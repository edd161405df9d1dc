package logview

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
)

const (
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
	// caseBit is what a small ASCII letter has and its capital lacks.
	caseBit = 0x20
	// sampleBytes of the log show which of the text's bytes are rare in it.
	sampleBytes = 16 << 10
)

// isExact reports whether a search tells capitals from small letters. One with a capital in it does.
func isExact(text string) bool { return strings.ToLower(text) != text }

// textFinder ignores the case of ASCII letters, unless the search is exact.
func textFinder(text string) finder {
	n := needle{text: []byte(text), exact: isExact(text)}
	anchored := false
	return func(block []byte, backwards bool) int {
		if !anchored {
			n.chooseAnchors(block[:min(len(block), sampleBytes)])
			anchored = true
		}
		if backwards {
			return n.lastIndex(block)
		}
		return n.index(block)
	}
}

// needle is a text to search for. Two of its bytes, the anchors, are compared at eight places at a time.
// That is several times as fast as lowering the
// log's case and calling bytes.Index, which slows down on any common first letter.
type needle struct {
	text  []byte
	exact bool
	// first and second are the indexes of the anchors in text.
	first, second int
}

// chooseAnchors picks the two bytes of the text that are rarest in the sample.
func (n *needle) chooseAnchors(sample []byte) {
	var seen [256]int
	for _, b := range sample {
		seen[b|caseBit]++
	}
	rarer := func(i, j int) bool { return seen[n.text[i]|caseBit] < seen[n.text[j]|caseBit] }
	for i := 1; i < len(n.text); i++ {
		if rarer(i, n.first) {
			n.first, n.second = i, n.first
		} else if n.second == n.first || rarer(i, n.second) {
			n.second = i
		}
	}
}

func (n *needle) index(block []byte) int {
	places := len(block) - len(n.text) + 1
	if places <= 0 {
		return -1
	}
	// Each anchor's byte, eight times over.
	firstWanted := uint64(n.text[n.first]|caseBit) * ones
	secondWanted := uint64(n.text[n.second]|caseBit) * ones
	// For each place where the text could start, the byte of the log that each anchor would lie on.
	underFirst := block[n.first : n.first+places]
	underSecond := block[n.second : n.second+places]
	at := 0
	for ; at+8 <= len(underFirst); at += 8 {
		firstDiffers := (binary.LittleEndian.Uint64(underFirst[at:at+8]) | caseBit*ones) ^ firstWanted
		secondDiffers := (binary.LittleEndian.Uint64(underSecond[at:at+8]) | caseBit*ones) ^ secondWanted
		differs := firstDiffers | secondDiffers
		// A zero byte in differs is a place where both anchors fit. In fits, each such byte has its high bit set.
		for fits := (differs - ones) &^ differs & highBits; fits != 0; fits &= fits - 1 {
			if place := at + bits.TrailingZeros64(fits)/8; n.isAt(block[place:]) {
				return place
			}
		}
	}
	for ; at < places; at++ {
		if n.isAt(block[at:]) {
			return at
		}
	}
	return -1
}

func (n *needle) lastIndex(block []byte) int {
	last := -1
	for {
		next := n.index(block[last+1:])
		if next < 0 {
			return last
		}
		last += 1 + next
	}
}

func (n *needle) isAt(rest []byte) bool {
	if n.exact {
		return bytes.HasPrefix(rest, n.text)
	}
	for i, wanted := range n.text {
		if have := rest[i]; have != wanted && (have < 'A' || have > 'Z' || have|caseBit != wanted) {
			return false
		}
	}
	return true
}
