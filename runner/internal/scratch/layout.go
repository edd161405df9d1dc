package scratch

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/project"
)

// layout is what a tree's paths say about the projects in it.
type layout struct {
	files []string // sorted
	// The folders that hold each kind of project.
	node, python, cargo []string
}

func survey(files []string) layout {
	slices.Sort(files)
	l := layout{files: files}
	for _, file := range files {
		var kind *[]string
		switch path.Base(file) {
		case "package.json":
			kind = &l.node
		case "pyproject.toml", "setup.py", "setup.cfg":
			kind = &l.python
		case "Cargo.toml":
			kind = &l.cargo
		default:
			continue
		}
		isFixture := kind == &l.python && project.IsTest(file)
		if dir := path.Dir(file); !project.IsVendored(file) && !isFixture && !slices.Contains(*kind, dir) {
			*kind = append(*kind, dir)
		}
	}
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

// importRoots returns the folders that an editable install of each Python project would put on the path.
func (l layout) importRoots() []string {
	isPython := func(file string) bool { return strings.HasSuffix(file, ".py") }
	var roots []string
	for _, dir := range l.python {
		for _, name := range []string{"src", "lib", "python"} {
			if root := path.Join(dir, name); slices.ContainsFunc(l.under(root), isPython) && !l.holds(root+"/__init__.py") {
				roots = append(roots, root)
			}
		}
		if !l.holds(path.Join(dir, "__init__.py")) {
			roots = append(roots, dir)
		}
	}
	return roots
}
