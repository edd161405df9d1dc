// Package testsource reads tests out of source files: where each test is, and which parts of a file only tests compile.
package testsource

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var rustTestAttribute = lazyre.New(`^#\[\s*(?:(?:\w+::)*test\b|cfg\(\s*(?:test\s*\)|all\((?:[^()]*(?:\([^()]*\))?,)*\s*test\s*[,)]))`)

var rustTestMark = lazyre.New(`^\s*#\[(?:\w+::)*test\b`)

// MayHoldInlineTests reports whether the file's language keeps tests in the same file as their code.
func MayHoldInlineTests(file string) bool { return path.Ext(file) == ".rs" }

// MarksInlineTest reports whether a line of the file starts such a test.
func MarksInlineTest(file, line string) bool {
	return MayHoldInlineTests(file) && rustTestMark().MatchString(line)
}

// CutInlineTests separates the tests that live in a source file, as Rust's #[cfg(test)] items do, from its code.
func CutInlineTests(file, source string) (code, tests string) {
	if !MayHoldInlineTests(file) || !strings.Contains(source, "test") {
		return source, ""
	}
	var kept, cut strings.Builder
	done := 0
	for _, span := range rustTestSpans(source) {
		kept.WriteString(source[done:span.start])
		cut.WriteString(source[span.start:span.end])
		done = span.end
	}
	return kept.String() + source[done:], cut.String()
}

// SpliceInlineTests returns a source file's old code with its new tests. Test items that did not change keep their
// place, since the order of macros matters.
func SpliceInlineTests(old, now string) string {
	var fresh []string
	for _, span := range rustTestSpans(now) {
		fresh = append(fresh, now[span.start:span.end])
	}
	var spliced strings.Builder
	done := 0
	for _, span := range rustTestSpans(old) {
		if i := slices.Index(fresh, old[span.start:span.end]); i >= 0 {
			fresh = slices.Delete(fresh, i, i+1)
			continue
		}
		spliced.WriteString(old[done:span.start])
		done = span.end
	}
	code := spliced.String() + old[done:]
	if code != "" && !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	return code + strings.Join(fresh, "")
}

type span struct{ start, end int }

// rustTestSpans finds the top-level items that only tests compile, each from the end of the item before it.
func rustTestSpans(source string) []span {
	var spans []span
	start, depth, isTest, inAttribute := 0, 0, false, false
	for i := 0; i < len(source); i++ {
		if end := rustSkip(source, i); end > i {
			if depth == 0 && (strings.HasPrefix(source[i:], "//!") || strings.HasPrefix(source[i:], "/*!")) {
				start = lineEnd(source, end)
			}
			i = end - 1
			continue
		}
		c := source[i]
		switch c {
		case '#':
			if depth == 0 {
				inAttribute = strings.HasPrefix(source[i:], "#![")
				isTest = isTest || rustTestAttribute().MatchString(source[i:min(i+200, len(source))])
			}
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			depth--
		}
		endsItem := c == ';' || c == '}' && !strings.HasPrefix(strings.TrimSpace(source[i+1:min(i+3, len(source))]), ";") || c == ']' && inAttribute
		if depth == 0 && endsItem {
			end := lineEnd(source, i+1)
			if isTest {
				spans = append(spans, span{start, end})
			}
			start, i, isTest, inAttribute = end, end-1, false, false
		}
	}
	return spans
}

// lineEnd moves past the end of the line if nothing but space or a comment is left on it.
func lineEnd(source string, i int) int {
	rest, _, found := strings.Cut(source[i:], "\n")
	if text := strings.TrimSpace(rest); found && (text == "" || strings.HasPrefix(text, "//")) {
		return i + len(rest) + 1
	}
	return i
}

// rustSkip returns the end of the comment, string or character at i, or i.
func rustSkip(source string, i int) int {
	rest := source[i:]
	past := func(from int, closer string) int {
		if n := strings.Index(rest[from:], closer); n >= 0 {
			return i + from + n + len(closer)
		}
		return len(source)
	}
	switch {
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		return i + len(line)
	case strings.HasPrefix(rest, "/*"):
		return i + rustCommentLength(rest)
	case rest[0] == '"':
		return i + rustStringLength(rest)
	case rest[0] == 'r':
		hashes := len(rest) - 1 - len(strings.TrimLeft(rest[1:], "#"))
		if strings.HasPrefix(rest[1+hashes:], `"`) {
			return past(hashes+2, `"`+strings.Repeat("#", hashes))
		}
	case strings.HasPrefix(rest, `'\`) && len(rest) > 3:
		return past(3, "'")
	case rest[0] == '\'': // without a closing quote it is a lifetime
		if _, size := utf8.DecodeRuneInString(rest[1:]); strings.HasPrefix(rest[1+size:], "'") {
			return i + size + 2
		}
	}
	return i
}

func rustCommentLength(text string) int {
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func rustStringLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}
