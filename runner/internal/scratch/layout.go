package scratch

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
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

// forEcosystems describes the checkout, as last loaded, to the ecosystems. They say what it must carry and set.
func (c *Checkout) forEcosystems() ecosystem.Scratch {
	return ecosystem.Scratch{
		Dir:       c.Dir,
		UserTop:   c.user.Top,
		Files:     c.layout.files,
		Holds:     c.layout.holds,
		Under:     c.layout.under,
		UsersPath: c.nameOfUsersPath,
		Redirect:  c.redirector.text,
	}
}
