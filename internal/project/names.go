package project

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// Names reports whether a shell line, run at the repository's top, has the file among its words.
func Names(command, file string) bool {
	if !strings.Contains(command, path.Base(file)) && !strings.ContainsAny(command, `\'"`) {
		return false // spares most files the parser
	}
	dir := "."
	words := shell.Words(command)
	for i, word := range words {
		if i > 0 && words[i-1] == "cd" {
			dir = word
			continue
		}
		for _, name := range namesIn(word) {
			if path.Clean(name) == file || path.Join(dir, name) == file {
				return true
			}
		}
		// The word after `sh -c` is a line of its own.
		if i > 0 && words[i-1] == "-c" && Names(word, file) {
			return true
		}
	}
	return false
}

// namesIn returns a word and its parts, since it may be an option with a value (--config=FILE) or a small program
// (require('FILE')).
func namesIn(word string) []string {
	parts := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" \t\n'\";=()", r) })
	_, value, _ := strings.Cut(word, "=")
	return append(parts, word, value)
}
