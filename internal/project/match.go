package project

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matches reports whether the pattern is the file, a folder above it, or a glob that fits it.
func Matches(pattern, file string) bool {
	pattern = path.Clean(pattern)
	globbed, _ := doublestar.Match(pattern, file)
	return globbed || pattern == file || pattern == "." || strings.HasPrefix(file, pattern+"/")
}

// IsTestWith is IsTest for a repository that names further tests. There a glob may fit a folder too.
func IsTestWith(patterns []string, file string) bool {
	return IsTest(file) || slices.ContainsFunc(patterns, func(pattern string) bool {
		return Matches(pattern, file) || Matches(path.Join(pattern, "**"), file)
	})
}
