package message

import (
	"bytes"
	"slices"
	"strings"
)

const quotes = "\"'`"

var commentStarts = [][]byte{[]byte("//"), []byte("/*"), []byte("* "), []byte("# "), []byte("-- ")}

func isComment(line []byte) bool {
	line = bytes.TrimSpace(line)
	return slices.ContainsFunc(commentStarts, func(start []byte) bool { return bytes.HasPrefix(line, start) })
}

// literals returns what lies between the quotes of a line.
func literals(line string) (found []string) {
	for {
		open := strings.IndexAny(line, quotes)
		if open < 0 {
			return found
		}
		quote := line[open]
		line = line[open+1:]
		// A quote that is never closed is an apostrophe, or starts a string of several lines.
		if end := closing(line, quote); end >= 0 {
			found = append(found, line[:end])
			line = line[end+1:]
		}
	}
}

// closing is the index of the first quote that is not escaped, or -1.
func closing(text string, quote byte) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case quote:
			return i
		case '\\':
			i++
		}
	}
	return -1
}
