package dialog

import (
	"slices"
	"strings"
)

// Query is the words that the user typed to narrow a list. With none, it matches every text.
type Query []string

// NewQuery splits what was typed into words.
func NewQuery(typed string) Query { return strings.Fields(strings.ToLower(typed)) }

// Matches reports whether each word is somewhere in the texts, in upper or lower case.
func (q Query) Matches(texts ...string) bool {
	text := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(q, func(word string) bool { return !strings.Contains(text, word) })
}
