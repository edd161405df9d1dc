package ecosystem

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
)

// scratchRules say what the scratch checkout must carry and set.
type scratchRules struct {
	// inputs returns globs for the ignored files and folders that tests need.
	inputs func(s Scratch) []string
	// pathDependencies returns the folders that the manifests name as dependencies, relative to the top.
	pathDependencies func(s Scratch) []string
	// buildFolders returns the folders that runs build in, and that stay from one run to the next.
	buildFolders func(s Scratch) []string
	// variables returns the environment variables that a run gets, whatever the user's are.
	variables func(s Scratch) map[string]string
	// copyRules returns the rules for copying a folder that the ecosystem recognises, and nil for any other.
	copyRules func(source SourceFolder) CopyRules
}

// Scratch describes a scratch checkout to the ecosystems.
type Scratch struct {
	// Dir is the top of the scratch checkout, and UserTop that of the user's.
	Dir, UserTop string
	// Files lists the files of the tree that it holds.
	Files []string
	// Holds says whether the tree has this file, or anything in this folder.
	Holds func(name string) bool
	// Under returns the tree's files below a folder.
	Under func(dir string) []string
	// UsersPath returns an absolute path relative to UserTop, if it leads there.
	UsersPath func(path string) (name string, inside bool)
	// Redirect turns the paths in a text that lead to the user's files into paths in the scratch checkout.
	Redirect func(text string) string
}

// Inputs returns globs for the ignored files and folders that tests need.
func (s Scratch) Inputs() []string {
	var globs []string
	for _, eco := range tableAndOthers {
		if eco.scratch.inputs != nil {
			globs = append(globs, eco.scratch.inputs(s)...)
		}
	}
	return globs
}

// Siblings returns the folders beside the user's checkout that hold its dependencies, each as ../NAME.
func (s Scratch) Siblings() []string {
	var siblings []string
	for _, eco := range table {
		if eco.scratch.pathDependencies == nil {
			continue
		}
		for _, dir := range eco.scratch.pathDependencies(s) {
			outside, isOutside := strings.CutPrefix(dir, "../")
			name, _, _ := strings.Cut(outside, "/")
			if isOutside && name != ".." && name != path.Base(s.UserTop) {
				siblings = append(siblings, "../"+name)
			}
		}
	}
	return distinct.Sorted(siblings)
}

// pathsIn returns what a pattern captures in the user's copy of a manifest, as paths relative to the top.
func (s Scratch) pathsIn(dir, manifest string, pattern *regexp.Regexp) []string {
	var paths []string
	text := topOf(os.DirFS(s.UserTop)).read(path.Join(dir, manifest))
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		paths = append(paths, path.Join(dir, match[1]))
	}
	return paths
}

// BuildFolders returns the folders that runs build in, and that stay from one run to the next.
func (s Scratch) BuildFolders() []string {
	var dirs []string
	for _, eco := range tableAndOthers {
		if eco.scratch.buildFolders != nil {
			dirs = append(dirs, eco.scratch.buildFolders(s)...)
		}
	}
	return dirs
}

// Variables returns the environment variables that a run gets, whatever the user's are.
func (s Scratch) Variables() map[string]string {
	variables := map[string]string{}
	for _, eco := range tableAndOthers {
		if eco.scratch.variables != nil {
			maps.Copy(variables, eco.scratch.variables(s))
		}
	}
	return variables
}

// foldersWith returns the folders that hold a file with one of the names, without those in vendored code.
func (s Scratch) foldersWith(names ...string) []string {
	var dirs []string
	for _, file := range s.Files {
		if slices.Contains(names, path.Base(file)) && !IsVendored(file) {
			dirs = append(dirs, path.Dir(file))
		}
	}
	return distinct.InOrder(dirs)
}

// globsBeside returns a glob for a pattern in each folder that holds the manifest.
func (s Scratch) globsBeside(manifest, pattern string) []string {
	var globs []string
	for _, dir := range s.foldersWith(manifest) {
		globs = append(globs, globIn(dir, pattern))
	}
	return globs
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// globIn returns a glob for a pattern within a folder, whatever characters the folder's name has.
func globIn(dir, pattern string) string {
	return path.Join(globEscaper.Replace(dir), pattern)
}
