package ecosystem

import (
	"path"
	"slices"
	"strings"
)

// testCodeRules say which other code a test depends on.
type testCodeRules struct {
	// implicitHelpers are functions that a runner calls around a test, although the test does not name them.
	implicitHelpers []string
	// implicitFile is the name of a file that a runner loads for every test in its folder and below.
	implicitFile string
	// folderModule is the name, without its extension, of the file that is imported by its folder's name.
	folderModule string
	// folderIsPackage means that the files of a folder see each other, and that others import the folder.
	folderIsPackage bool
	// isDeclaredIn reports whether some code makes the file a part of the program.
	isDeclaredIn func(file, code string) bool
	// findFile lists where a file may be that a runner names without its folder, given some files near it.
	findFile func(name string, near []string) []string
}

// ImplicitHelpers lists the functions that runners call around a test, although the test does not name them.
func ImplicitHelpers() []string {
	var names []string
	for _, eco := range table {
		names = append(names, eco.testCode.implicitHelpers...)
	}
	return names
}

// IsLoadedImplicitly reports whether a runner loads the file for every test in its folder and below.
func IsLoadedImplicitly(file string) bool {
	return path.Base(file) == ofFile(file).testCode.implicitFile
}

// CanUse reports whether a test file, whose text is given, can use what another file defines.
func CanUse(test, source, other string) bool {
	rules := ofFile(other).testCode
	dir, name := path.Split(other)
	stem := strings.TrimSuffix(name, path.Ext(name))
	switch {
	case IsLoadedImplicitly(other):
		return strings.HasPrefix(test, dir)
	case rules.folderIsPackage && path.Dir(test) == path.Dir(other):
		return true
	case rules.folderIsPackage, stem == rules.folderModule:
		return dir != "" && strings.Contains(source, path.Base(dir))
	default:
		return strings.Contains(source, stem)
	}
}

// IsDeclaredIn reports whether some code makes the file a part of the program, as `mod name;` does in Rust.
func IsDeclaredIn(file, code string) bool {
	isDeclaredIn := ofFile(file).testCode.isDeclaredIn
	return isDeclaredIn != nil && isDeclaredIn(file, code)
}

// PlacesOf lists where a file may be that a runner has named. near holds files that probably belong to the same tests.
func PlacesOf(named string, near []string) []string {
	places := []string{named}
	if findFile := ofFile(named).testCode.findFile; findFile != nil {
		places = append(places, findFile(named, near)...)
	}
	return places
}

// SameLanguage reports whether one of the files can be a test of the other, going by their extensions.
func SameLanguage(a, b string) bool {
	first, second := path.Ext(a), path.Ext(b)
	return first == second || slices.ContainsFunc(allFiles.OneLanguage, func(extensions []string) bool {
		return slices.Contains(extensions, first) && slices.Contains(extensions, second)
	})
}
