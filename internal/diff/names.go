package diff

import (
	"strconv"
	"strings"
)

const devNull = "/dev/null"

// gitNames splits the two names of a "diff --git" line. Unquoted names may hold
// spaces, but then they are equal, or else "rename" lines follow and settle it.
func gitNames(text string) (before, after string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		return withoutPrefixes(unquote(quoted), unquote(strings.TrimSpace(text[len(quoted):])))
	}
	if middle := len(text) / 2; len(text)%2 == 1 && text[middle] == ' ' {
		before, after = withoutPrefixes(text[:middle], text[middle+1:])
		if before == after {
			return before, after
		}
	}
	cut := max(strings.LastIndex(text, " b/"), strings.LastIndex(text, ` "b/`))
	if cut < 0 {
		cut = strings.LastIndexByte(text, ' ')
	}
	return withoutPrefixes(text[:max(cut, 0)], unquote(text[cut+1:]))
}

// fileName reads the name on a "---" or "+++" line, where a tab starts a timestamp.
func fileName(text string) string {
	name, _, _ := strings.Cut(text, "\t")
	return unquote(name)
}

// unquote undoes git's C-style quoting. Bytes are taken one at a time because a
// file name need not be valid UTF-8.
func unquote(name string) string {
	if len(name) < 2 || name[0] != '"' || name[len(name)-1] != '"' {
		return name
	}
	var plain []byte
	for rest := name[1 : len(name)-1]; rest != ""; {
		char := rune(rest[0])
		tail := rest[1:]
		if char == '\\' {
			var err error
			char, _, tail, err = strconv.UnquoteChar(rest, '"')
			if err != nil {
				return name
			}
		}
		plain = append(plain, byte(char))
		rest = tail
	}
	return string(plain)
}

// withoutPrefixes drops the leading folders that only tell the two sides apart:
// "a/" and "b/", or any others when the rest of the names agree.
func withoutPrefixes(before, after string) (string, string) {
	oldTop, oldRest, oldNested := strings.Cut(before, "/")
	newTop, newRest, newNested := strings.Cut(after, "/")
	switch {
	case before == devNull:
		return before, strings.TrimPrefix(after, "b/")
	case after == devNull:
		return strings.TrimPrefix(before, "a/"), after
	case oldNested && newNested && oldTop != newTop && (oldRest == newRest || oldTop == "a" && newTop == "b"):
		return oldRest, newRest
	}
	return before, after
}
