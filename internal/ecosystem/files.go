package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// Files are the conventions by which an ecosystem names files and folders. A name is one part of a path.
type Files struct {
	// TestFolders hold tests, and TestDataEndings mark their data in any folder.
	TestFolders     []string
	TestDataEndings []string
	// TestSettings are regular expressions for the names of files that only configure a test runner.
	TestSettings []string
	// CommandFiles say what a command such as `npm test` does. They are given in lower case.
	CommandFiles []string
	Manifests    []Manifest

	// DependencyFolders hold copies of other people's code.
	DependencyFolders []string
	// GeneratedNames are regular expressions for the names of files that a program writes.
	GeneratedNames []string
	BuildFolders   []BuildFolder

	// Caches are folders, and ClutterNames and ClutterEndings mark files, that tools leave behind. They are not code.
	Caches         []Cache
	ClutterNames   []string
	ClutterEndings []string
	// TextInputs are how the names of text files start that are input for a build, and so are not notes.
	TextInputs []string

	// OneLanguage lists sets of extensions. A file with one of a set can test a file with another.
	OneLanguage [][]string
}

// Manifest is a file that lists a project's dependencies.
type Manifest struct {
	Name string
	// LockFiles change when it does.
	LockFiles []string
	// OnlyServesTests reports whether a change to it leaves the code as it was, and only adds what tests need.
	OnlyServesTests func(before, after string) bool
}

// BuildFolder is a folder that a build writes to. Elsewhere, a folder of the same name may hold source.
type BuildFolder struct {
	Name string
	// Beside lists files, one of which must lie next to the folder. Without any, the folder may be anywhere.
	Beside []string
	// Holds lists files, one of which must lie in the folder. Without any, it may hold anything.
	Holds []string
}

// Cache is a folder that a tool keeps for itself.
type Cache struct {
	// Name may be a glob.
	Name string
	// Holds, if set, is a file or folder that must lie in the folder.
	Holds string
}

// cachesNamed returns caches that are known by their name alone.
func cachesNamed(names ...string) []Cache {
	var caches []Cache
	for _, name := range names {
		caches = append(caches, Cache{Name: name})
	}
	return caches
}

var allFiles Files

// AllFiles returns the conventions of all ecosystems together. The caller must not change them.
func AllFiles() *Files { return &allFiles }

func (f *Files) add(more Files) {
	f.TestFolders = append(f.TestFolders, more.TestFolders...)
	f.TestDataEndings = append(f.TestDataEndings, more.TestDataEndings...)
	f.TestSettings = append(f.TestSettings, more.TestSettings...)
	f.CommandFiles = append(f.CommandFiles, more.CommandFiles...)
	f.Manifests = append(f.Manifests, more.Manifests...)
	f.DependencyFolders = append(f.DependencyFolders, more.DependencyFolders...)
	f.GeneratedNames = append(f.GeneratedNames, more.GeneratedNames...)
	f.BuildFolders = append(f.BuildFolders, more.BuildFolders...)
	f.Caches = append(f.Caches, more.Caches...)
	f.ClutterNames = append(f.ClutterNames, more.ClutterNames...)
	f.ClutterEndings = append(f.ClutterEndings, more.ClutterEndings...)
	f.TextInputs = append(f.TextInputs, more.TextInputs...)
	f.OneLanguage = append(f.OneLanguage, more.OneLanguage...)
}

// IsSource reports whether the file has the extension of a programming language.
func IsSource(file string) bool { return byExtension[path.Ext(file)] != nil }

// IsTest reports whether the file is a test or belongs to one, as its data does.
func IsTest(file string) bool {
	if inFolder(file, allFiles.TestFolders) {
		return true
	}
	if isTestFolder := ofFile(file).testFolder; isTestFolder != nil && isTestFolder().MatchString(path.Dir(file)) {
		return true
	}
	hasEnding := func(ending string) bool { return strings.HasSuffix(file, ending) }
	return slices.ContainsFunc(allFiles.TestDataEndings, hasEnding) || ofFile(file).testName().MatchString(path.Base(file))
}

// IsSettings reports whether the file describes a project, or configures one of its tools.
func IsSettings(file string) bool {
	name := path.Base(file)
	isManifest := slices.ContainsFunc(table, func(eco Ecosystem) bool { return slices.Contains(eco.manifests, name) })
	return isManifest || slices.Contains(allFiles.CommandFiles, strings.ToLower(name)) || settingsName().MatchString(name)
}

var settingsName = lazyre.New(`\.config\.|\.(?:toml|ini|cfg|neon|dist|lock)$`)

// IsVendored reports whether the file is a copy of a dependency.
func IsVendored(file string) bool { return inFolder(file, allFiles.DependencyFolders) }

// inFolder reports whether any of the folders above a file has one of the names.
func inFolder(file string, names []string) bool {
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}
