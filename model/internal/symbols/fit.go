package symbols

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// fit says how well typed letters fit a name. The best comes first.
type fit int

const (
	exact fit = iota
	exactInOtherCase
	start
	// wordStarts is "decval" or "dv" for decodeValue.
	wordStarts
	part
	scattered
	noFit
)

// name is a full name, such as Cart.Average or cart/total.go, and its last part.
type name struct {
	full, last           string
	lowerFull, lowerLast string
}

func newName(full, last string) name {
	return name{full: full, last: last, lowerFull: strings.ToLower(full), lowerLast: strings.ToLower(last)}
}

// fit takes the letters both as typed and in lower case.
func (n *name) fit(typed, lower string) fit {
	switch {
	case !hasInOrder(n.lowerFull, lower):
		return noFit
	case typed == n.last || typed == n.full:
		return exact
	case lower == n.lowerLast || lower == n.lowerFull:
		return exactInOtherCase
	case strings.HasPrefix(n.lowerLast, lower):
		return start
	case fitsWordStarts(n.last, lower) || fitsWordStarts(n.full, lower):
		return wordStarts
	case strings.Contains(n.lowerFull, lower):
		return part
	}
	return scattered
}

func hasInOrder(text, letters string) bool {
	for i := range len(letters) {
		at := strings.IndexByte(text, letters[i])
		if at < 0 {
			return false
		}
		text = text[at+1:]
	}
	return true
}

// fitsWordStarts reports whether each letter begins a word of the name, or follows the letter before it.
func fitsWordStarts(name, letters string) bool {
	var previous rune
	inRun := false
	for _, r := range name {
		wanted, size := utf8.DecodeRuneInString(letters)
		beginsWord := !unicode.IsLetter(previous) || !unicode.IsLetter(r) || unicode.IsUpper(r) && !unicode.IsUpper(previous)
		inRun = unicode.ToLower(r) == wanted && (inRun || beginsWord)
		if inRun {
			letters = letters[size:]
		}
		previous = r
	}
	return letters == ""
}
