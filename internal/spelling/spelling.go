// Package spelling finds the known name that a mistyped one was meant to be.
package spelling

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the known names with the fewest edits from typed. There must be at least one.
func Nearest(typed string, known []string) string {
	typed = strings.ToLower(typed)
	return slices.MinFunc(known, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(typed, a), levenshtein.ComputeDistance(typed, b))
	})
}
