// Package paste takes off whatever a failure was wrapped in on its way to us: Markdown, log prefixes,
// colour codes and JSON, in any order and combination. The parsers then see only what the program printed.
package paste

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/termtext"
)

const (
	// maxLayers bounds how many wrappers come off one line, and so keeps the work linear.
	maxLayers = 12
	// maxNesting bounds JSON inside JSON.
	maxNesting = 4
	// maxLine is the longest line handed on. A longer one keeps both ends, which is where locations are.
	maxLine = 8 << 10
)

// A line remembers which container, unit or package printed it, where a wrapper said so.
type line struct{ text, stream string }

// Lines returns the lines of the program's own output. They have no indentation and none is blank:
// pastes lose both so often that no parser may depend on them. Interleaved streams are set apart.
func Lines(text string) []string {
	return stripLearnedPrefixes(byStream(unwrap(text, "", 0, nil)))
}

func unwrap(text, stream string, nesting int, out []line) []line {
	lostEscapes := strings.Contains(text, "[0m") || strings.Contains(text, "[39m")
	// A lone \r ends a line too: tmux delivers a paste with one for every \n.
	for raw := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		l := peel(line{plain(raw, lostEscapes), stream})
		if nesting < maxNesting {
			if inner, innerStream, ok := embedded(l.text); ok {
				out = unwrap(inner, l.stream+innerStream, nesting+1, out)
				continue
			}
		}
		if len(l.text) > maxLine {
			l.text = strings.ToValidUTF8(l.text[:maxLine/2]+" … "+l.text[len(l.text)-maxLine/2:], "")
		}
		if l.text != "" {
			out = append(out, l)
		}
	}
	return out
}

// brokenColour is a colour code whose escape byte was dropped or made visible.
var brokenColour = lazyre.New(`(?:\^\[|[␛←\x{FFFD}]|\\+(?:x1[bB]|033|e|u001[bB])|#033)?\[[0-9][0-9;]*m`)

// typography is what chat programs, mail and web pages do to plain text.
var typography = [][2]string{
	{"\ufeff", ""}, {"\u200b", ""}, {"\u00a0", " "}, {"“", `"`}, {"”", `"`},
	{"&nbsp;", " "}, {"&quot;", `"`}, {"&#39;", "'"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"},
}

func plain(text string, lostEscapes bool) string {
	if strings.Contains(text, "\x1b") {
		text = termtext.Strip(text)
	} else if lostEscapes && strings.Contains(text, "[") {
		text = brokenColour().ReplaceAllString(text, "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r == '&' || r > '~' }) {
		for _, pair := range typography {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	if strings.Contains(text, "](") || strings.Contains(text, "</a>") {
		text = notebookLink().ReplaceAllString(text, "$1$2$3$4")
	}
	return text
}

// notebookLink is a path or a line number that a notebook turned into a link.
var notebookLink = lazyre.New(`(File )\[([^\[\]]+)\]\(\S+\)|\[(\d+)\]\(\S+\)|<a href=[^<>]*>(\d+)</a>`)

// byStream gathers each stream's lines, in order of first appearance. A line that names
// no stream continues the one above it.
func byStream(lines []line) []string {
	var streams [][]string
	index := map[string]int{}
	current := ""
	for _, l := range lines {
		if l.stream != "" {
			current = l.stream
		}
		i, seen := index[current]
		if !seen {
			i = len(streams)
			index[current] = len(streams)
			streams = append(streams, nil)
		}
		streams[i] = append(streams[i], l.text)
	}
	return slices.Concat(streams...)
}
