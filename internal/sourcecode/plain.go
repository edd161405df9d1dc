package sourcecode

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// This file has the rule for text that no parser reads. It looks at one line at a time.

// commentMarker returns what starts a line comment in a file, or "" if that is not known.
func commentMarker(file string) string {
	extension := strings.TrimPrefix(path.Ext(file), ".")
	switch {
	case slices.Contains(strings.Fields("sh bash pl toml yaml yml mk py rb"), extension), path.Base(file) == "Makefile":
		return "#"
	case slices.Contains(strings.Fields("kt swift cs go rs c h cc cpp hpp java js mjs cjs jsx ts mts cts tsx"), extension):
		return "//"
	}
	return ""
}

// plainLines is Lines without a parser. It knows a block comment only at the start of a line.
func plainLines(file, source string) []string {
	marker := commentMarker(file)
	var code []string
	inBlock := false
	for _, line := range filledLines(source) {
		rest, opensBlock := strings.CutPrefix(strings.TrimSpace(line), "/*")
		if opensBlock && marker == "//" && !inBlock {
			line = rest
			inBlock = true
		}
		if inBlock {
			_, afterBlock, closed := strings.Cut(line, "*/")
			line = afterBlock
			inBlock = !closed
		}
		line = withoutLineComment(line, marker)
		if strings.TrimSpace(line) != "" {
			code = append(code, line)
		}
	}
	return code
}

// withoutLineComment leaves a line alone when a quote before the marker may mean that it is part of a string.
func withoutLineComment(line, marker string) string {
	if marker == "" || strings.HasPrefix(line, "//go:") || strings.HasPrefix(line, "#!") {
		return line
	}
	before, _, found := strings.Cut(line, marker)
	code := strings.TrimRight(before, " \t")
	startsWord := before == "" || code != before
	if found && startsWord && !hasOpenQuote(before) {
		return code
	}
	return line
}

func hasOpenQuote(text string) bool {
	return strings.Count(text, `"`)%2 == 1 || strings.Count(text, "'")%2 == 1 || strings.Count(text, "`")%2 == 1
}

// startsLongText matches a line that may open a heredoc, a string in three quotes or a block of text in YAML.
var startsLongText = lazyre.New(`<<|"""|'''|[:-]\s+[|>][-+\d]*$`)

// samePlainCode is SameCode without a parser.
func samePlainCode(file, before, after string) bool {
	// To a shell or to make, a carriage return is part of the line.
	if commentMarker(file) == "" || strings.Contains(before, "\r") != strings.Contains(after, "\r") {
		return false
	}
	lines := plainLines(file, before)
	// Inside a string of several lines, what looks like a comment or a blank line is data.
	mayOpenString := func(line string) bool { return hasOpenQuote(line) || startsLongText().MatchString(line) }
	return slices.Equal(lines, plainLines(file, after)) && !slices.ContainsFunc(lines, mayOpenString)
}
