package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/project"
)

// manifests lists the repository's own files with a base name, such as go.mod.
func (r *Resolver) manifests(name string) (found []string) {
	for _, file := range r.files.Under(".") {
		if strings.HasSuffix(file, name) && path.Base(file) == name && !project.IsVendored(file) {
			found = append(found, file)
		}
	}
	return found
}

// firstModule is the first of the files that exists, as a module.
func (r *Resolver) firstModule(files ...string) values {
	for _, file := range files {
		if r.files.Has(file) {
			if u := r.Unit(file); u != nil {
				return values{u.module()}
			}
		}
	}
	return nil
}

// rootsOf lists the folders under which the relative path leads to a file, the nearest to from first.
func (r *Resolver) rootsOf(relative, from string) []string {
	if r.byBaseName == nil {
		r.byBaseName = map[string][]string{}
		for _, file := range r.files.Under(".") {
			if !project.IsVendored(file) {
				r.byBaseName[path.Base(file)] = append(r.byBaseName[path.Base(file)], file)
			}
		}
	}
	var roots []string
	for _, file := range r.byBaseName[path.Base(relative)] {
		if root, ok := strings.CutSuffix("/"+file, "/"+relative); ok {
			roots = append(roots, path.Clean("./"+root))
		}
	}
	slices.SortStableFunc(roots, func(a, b string) int {
		return cmp.Or(sharedFolders(b, from)-sharedFolders(a, from), len(a)-len(b))
	})
	return roots
}

func sharedFolders(dir, file string) (count int) {
	for ; dir != "."; dir = path.Dir(dir) {
		count += oneIf(within(file, dir))
	}
	return count
}

func within(file, dir string) bool { return dir == "." || strings.HasPrefix(file, dir+"/") }

// stem is a file's name without folders and extension.
func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func oneIf(set bool) int {
	if set {
		return 1
	}
	return 0
}
