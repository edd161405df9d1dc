// Package distinct takes the repeats out of a list. It never changes the list that it is given.
package distinct

import (
	"cmp"
	"slices"
)

// Sorted returns each item once, in ascending order.
func Sorted[T cmp.Ordered](items []T) []T { return slices.Compact(slices.Sorted(slices.Values(items))) }

// InOrder returns each item once, at the place where it first occurs.
func InOrder[T comparable](items []T) []T {
	seen := map[T]bool{}
	var firsts []T
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			firsts = append(firsts, item)
		}
	}
	return firsts
}
