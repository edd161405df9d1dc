package invocation

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Writes says whether a file, given relative to the repository's top, is one that Results names: that file, a match of
// that glob, or an XML file at any depth in such a folder. It looks only at the names. It is false for an absolute
// Results, because an invocation does not know where the repository is.
func (i Invocation) Writes(file string) bool {
	if i.Results == "" || path.IsAbs(i.Results) || path.IsAbs(file) {
		return false
	}
	results := path.Clean(i.Results)
	file = path.Clean(file)
	if matches(results, file) {
		return true
	}
	if !strings.HasSuffix(file, ".xml") {
		return false
	}
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if matches(results, folder) {
			return true
		}
	}
	return results == "."
}

func matches(results, name string) bool {
	matched, _ := doublestar.Match(results, name) // a name that is no valid glob can still be equal
	return matched || results == name
}
