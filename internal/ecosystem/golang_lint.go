package ecosystem

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/shell"
)

var golangciSettings = []string{".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json"}

func goLint(t lintTarget) string {
	_, hasSettings := nearest(t.repo, t.dir, golangciSettings)
	switch {
	case hasSettings && installed("golangci-lint"):
		return "golangci-lint run " + goLintedPackages(t)
	case checksName(t.folder, "staticcheck") && installed("staticcheck"):
		return "staticcheck " + goLintedPackages(t)
	}
	return ""
}

func goVet(t lintTarget) string {
	if !installed("go") {
		return ""
	}
	return "go vet " + goLintedPackages(t)
}

func goLintedPackages(t lintTarget) string { return cmp.Or(goChangedPackages(t), "./...") }

// goChangedPackages leaves out the packages that are not built here, since the tools refuse them.
func goChangedPackages(t lintTarget) string {
	var dirs []string
	for _, file := range t.changed {
		if path.Ext(file) == ".go" {
			dirs = append(dirs, path.Dir(file))
		}
	}
	var packages []string
	for _, dir := range distinct.Sorted(dirs) {
		entries, _ := fs.ReadDir(t.repo, t.fromTop(dir))
		isBuilt := func(entry fs.DirEntry) bool {
			file := path.Join(dir, entry.Name())
			return path.Ext(file) == ".go" && goBuildsHere(file, t.read(file))
		}
		if slices.ContainsFunc(entries, isBuilt) {
			packages = append(packages, goPackage(dir))
		}
	}
	if len(packages) > mostLinted {
		return ""
	}
	return shell.Join(packages...)
}

// goCheckFormat needs grep for its exit code: the formatters exit 0 when they list a file.
func goCheckFormat(t lintTarget) string {
	failIfListed := " -l " + cmp.Or(t.files(), ".") + " | grep -v testdata/"
	switch {
	case checksName(t.folder, "gofumpt") && installed("gofumpt"):
		return "! gofumpt" + failIfListed
	case installed("gofmt"):
		return "! gofmt" + failIfListed
	}
	return ""
}
