package project

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
)

var generatedName = anyOf(conventions.GeneratedNames)

// Tree is what IsGenerated needs to know about a repository. It only asks about folders with a name such as dist.
type Tree struct {
	// Has reports whether a file or a folder exists.
	Has func(name string) bool
	// Ignores reports whether git ignores a folder. It may be nil where only files that git lists are asked about.
	Ignores func(dir string) bool
}

// OnDisk returns the tree of the files below top.
func OnDisk(top string) Tree {
	return Tree{Has: func(name string) bool {
		_, err := os.Stat(filepath.Join(top, name))
		return err == nil
	}}
}

// Listed returns the tree of a sorted list of files.
func Listed(files []string) Tree {
	return Tree{Has: func(name string) bool {
		_, isFile := slices.BinarySearch(files, name)
		first, _ := slices.BinarySearch(files, name+"/")
		return isFile || first < len(files) && strings.HasPrefix(files[first], name+"/")
	}}
}

// IsGenerated reports whether the file is the output of a build or a generator. A folder's name ends in a slash.
//
// A folder such as dist, target or coverage counts only where an ecosystem puts it, or if git ignores it.
func (t Tree) IsGenerated(file string) bool {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if t.isBuildFolder(dir) {
			return true
		}
	}
	return generatedName().MatchString(path.Base(file))
}

func (t Tree) isBuildFolder(dir string) bool {
	name := path.Base(dir)
	hasKnownName := false
	for _, known := range conventions.BuildFolders {
		if known.Name != name {
			continue
		}
		hasKnownName = true
		if t.fits(dir, known) {
			return true
		}
	}
	return hasKnownName && t.Ignores != nil && t.Ignores(dir)
}

func (t Tree) fits(dir string, known ecosystem.BuildFolder) bool {
	hasOneOf := func(dir string, names []string) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return t.Has(path.Join(dir, name)) })
	}
	return hasOneOf(path.Dir(dir), known.Beside) && hasOneOf(dir, known.Holds)
}
