package ledger

import (
	"fmt"
	"strings"
)

// CheckID says why id cannot name a task, if it cannot.
func CheckID(id string) error {
	if id == "" || len(id) > longestName || strings.ContainsFunc(id, isForeign) || strings.ContainsAny(id[:1], "._-") || strings.Contains(id, "..") {
		return fmt.Errorf("%q is no task id; use up to 64 letters, digits, dots, dashes and underscores, such as fix-296", id)
	}
	if strings.EqualFold(id, activeFile) {
		return fmt.Errorf("%q is the name of a file in the state directory; choose another task id", id)
	}
	return nil
}

// Slug turns any text, such as a branch's name, into a task id. It is "" when nothing usable is left.
func Slug(text string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(text, "..", "-"), isForeign)
	slug := strings.TrimLeft(strings.Join(words, "-"), "._-")
	// Room is left for a suffix that tells two tasks of one branch apart.
	slug = strings.TrimRight(slug[:min(len(slug), longestName-4)], "._-")
	if CheckID(slug) != nil {
		return ""
	}
	return slug
}

func isForeign(r rune) bool {
	plain := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
	return !plain && r != '.' && r != '_' && r != '-'
}
