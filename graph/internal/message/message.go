// Package message finds the strings in source code that could have produced an error message. A string's variable
// parts, such as %v or {name}, stand for any text. It knows no language: a string is whatever lies between quotes on one line.
package message

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const (
	// Only the start of a long text is looked up.
	mostLines   = 40
	longestLine = 2000

	// A string says too little with fewer words or bytes than these.
	fewestWords = 2
	fewestBytes = 10
	// A string of this many words counts however long the message is. One with fewer must make up a share of its line.
	tellingWords = 4
	shareOfLine  = 4
)

var (
	// variable matches printf's verbs, {name}, ${name}, #{name}, $name, and escapes that are not quotes.
	variable = lazyre.New(`%(?:\(\w+\)|\[\d+\]|\d+\$)?[-+#0-9.*]*(?:ll?|z)?[a-zA-Z]|[$#]?\{[^{}]*\}|\$\w+|\\[^"'\\]`)
	word     = lazyre.New(`\pL{2,}`)
	// Each character counts as a word in the scripts that are written without spaces.
	ideograph = lazyre.New(`[\p{Han}\p{Hiragana}\p{Katakana}]`)
	unescape  = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, `%%`, `%`)
)

// Text is a message, ready to be looked up. It is safe for concurrent use.
type Text struct {
	lines []string
	// words lets most lines of source be passed over quickly.
	words map[string]bool
}

// New prepares the lines of a message.
func New(lines []string) Text {
	text := Text{words: map[string]bool{}}
	for _, line := range lines[:min(len(lines), mostLines)] {
		line = strings.ToValidUTF8(line[:min(len(line), longestLine)], "")
		text.lines = append(text.lines, line)
		for each := range strings.FieldsFuncSeq(line, isNotLetter) {
			text.words[each] = true
		}
	}
	return text
}

func isNotLetter(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }

// Match is a string that fits the message.
type Match struct {
	File string
	Line int
	// Message is the line of the message that it fits.
	Message string

	// start and end are the part of Message that it covers, and fixed is how many of those bytes it spells out.
	start, end, fixed int
}

// In finds the strings of one file that fit.
func (t Text) In(file string, content []byte) (matches []Match) {
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if len(line) > longestLine || !bytes.ContainsAny(line, quotes) || isComment(line) {
			continue
		}
		for _, literal := range literals(string(line)) {
			if match, fits := t.fit(literal); fits {
				match.File = file
				match.Line = number
				matches = append(matches, match)
			}
		}
	}
	return matches
}

func (t Text) fit(literal string) (Match, bool) {
	if len(literal) < fewestBytes || !isProse(literal) || !t.sharesAWord(literal) {
		return Match{}, false
	}
	parts := variable().Split(literal, -1)
	for i, part := range parts {
		parts[i] = strings.TrimSpace(unescape.Replace(part))
	}
	for _, line := range t.lines {
		if match, found := findInOrder(parts, line); found && saysEnough(parts, match) {
			return match, true
		}
	}
	return Match{}, false
}

// isProse tells a message from an import path, an address or a key, which have no spaces.
func isProse(literal string) bool {
	return strings.ContainsFunc(literal, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf })
}

func (t Text) sharesAWord(literal string) bool {
	for each := range strings.FieldsFuncSeq(literal, isNotLetter) {
		// Without spaces, a word of the string can be a part of a longer one in the message.
		if len(each) > 1 && t.words[each] || each[0] >= utf8.RuneSelf {
			return true
		}
	}
	return false
}

func findInOrder(parts []string, line string) (Match, bool) {
	match := Match{Message: line}
	for _, part := range parts {
		offset := strings.Index(line[match.end:], part)
		if offset < 0 {
			return Match{}, false
		}
		if match.fixed == 0 {
			match.start = match.end + offset
		}
		match.end += offset + len(part)
		match.fixed += len(part)
	}
	return match, true
}

func saysEnough(parts []string, match Match) bool {
	fixed := strings.Join(parts, " ")
	words := max(len(word().FindAllString(fixed, -1)), len(ideograph().FindAllString(fixed, -1)))
	return words >= tellingWords || words >= fewestWords && match.fixed >= fewestBytes && match.fixed*shareOfLine >= len(match.Message)
}

// Best keeps at most that many matches, the longest first. It drops a match that lies inside a longer one, but keeps those
// of other parts of the message: an error is often wrapped on its way up.
func Best(matches []Match, most int) (best []Match) {
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(b.fixed-a.fixed, strings.Compare(a.File, b.File), a.Line-b.Line) })
	for _, match := range matches {
		if len(best) < most && !slices.ContainsFunc(best, match.addsNothingTo) {
			best = append(best, match)
		}
	}
	return best
}

func (m Match) addsNothingTo(kept Match) bool {
	sameLine := m.File == kept.File && m.Line == kept.Line
	inside := m.Message == kept.Message && m.fixed < kept.fixed && kept.start <= m.start && m.end <= kept.end
	return sameLine || inside
}
