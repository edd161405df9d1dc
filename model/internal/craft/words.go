package craft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	htmlComment = lazyre.New(`(?s)<!--.*?-->`)
	code        = lazyre.New("(?s)```.*?(?:```|$)|`[^`\n]+`")
)

// withoutCode leaves the author's own words: a quoted log may say "always" or
// "temporary" without the author having said so.
func withoutCode(text string) string { return code().ReplaceAllString(text, "…") }

// vocabulary finds whole words and phrases, in any case.
type vocabulary func() *regexp.Regexp

// words takes alternatives in regexp syntax, where a space stands for any white space.
func words(alternatives string) vocabulary {
	return lazyre.New(`(?i)\b(?:` + strings.ReplaceAll(alternatives, " ", `\s+`) + `)\b`)
}

// spans adds to regexp's word boundary, which knows only ASCII and would find
// "test" in "testé".
func (v vocabulary) spans(text string) [][]int {
	return slices.DeleteFunc(v().FindAllStringIndex(text, -1), func(span []int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:span[0]])
		after, _ := utf8.DecodeRuneInString(text[span[1]:])
		return unicode.In(before, unicode.Latin, unicode.Mn) || unicode.In(after, unicode.Latin, unicode.Mn)
	})
}

func (v vocabulary) in(text string) bool { return len(v.spans(text)) > 0 }

func (v vocabulary) find(text string) []string {
	var found []string
	for _, span := range v.spans(text) {
		found = append(found, strings.ToLower(text[span[0]:span[1]]))
	}
	return found
}

// replace swaps each match, keeping a leading capital. A deleted word takes the
// spaces after it along.
func (v vocabulary) replace(text, with string) string {
	var out strings.Builder
	done := 0
	for _, span := range v.spans(text) {
		out.WriteString(text[done:span[0]])
		done = span[1]
		switch {
		case with == "":
			done = len(text) - len(strings.TrimLeft(text[done:], " "))
		case unicode.IsUpper(rune(text[span[0]])):
			out.WriteString(strings.ToUpper(with[:1]) + with[1:])
		default:
			out.WriteString(with)
		}
	}
	return out.String() + text[done:]
}

// quoted lists up to four distinct matches.
func quoted(matches []string) string {
	matches = distinct.Sorted(matches)
	return `"` + strings.Join(matches[:min(len(matches), 4)], `", "`) + `"`
}
