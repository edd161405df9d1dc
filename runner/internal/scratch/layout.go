package scratch

import (
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/project"
)

// layout is what a tree's paths say about the projects in it.
type layout struct {
	files []string // sorted
	links []string // the files that are symbolic links
}

func layoutOf(entries []treeEntry) layout {
	var l layout
	for _, entry := range entries {
		if entry.mode != submoduleMode {
			l.files = append(l.files, entry.path)
		}
		if entry.mode == linkMode {
			l.links = append(l.links, entry.path)
		}
	}
	slices.Sort(l.files)
	return l
}

// foldersWith returns the folders that hold a file with one of the names, without those in vendored code.
func (l layout) foldersWith(names ...string) []string {
	var folders []string
	for _, file := range l.files {
		if slices.Contains(names, path.Base(file)) && !project.IsVendored(file) {
			folders = append(folders, path.Dir(file))
		}
	}
	return withoutRepeats(folders)
}

// holds says whether the tree has this file, or anything in this folder.
func (l layout) holds(name string) bool {
	_, isFile := slices.BinarySearch(l.files, name)
	return isFile || len(l.under(name)) > 0
}

// under returns the files below a folder.
func (l layout) under(dir string) []string {
	from, _ := slices.BinarySearch(l.files, dir+"/")
	to, _ := slices.BinarySearch(l.files, dir+"0") // the byte after '/'
	return l.files[from:to]
}

// withoutRepeats keeps the first of each name, in order.
func withoutRepeats(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}
