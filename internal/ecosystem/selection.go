package ecosystem

import (
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

// mostNames is how many tests a command names before it runs their files instead.
const mostNames = 6

// testFile is a file whose tests are to run.
type testFile struct {
	// path is relative to the project's folder.
	path string
	// names are the only tests in it to run. Without any, all of them run.
	names []string
}

// changedTests names the tests that are new or differ. It names none if the file is new, or if something that its
// tests share has changed: then all of them should run.
func (e Ecosystem) changedTests(file, before, after string) []string {
	findTests := e.findTests
	if findTests == nil {
		findTests = testsource.Functions
	}
	oldTests, oldShared := findTests(file, before)
	tests, shared := findTests(file, after)
	if before == "" || !slices.Equal(oldShared, shared) {
		return nil
	}
	maps.DeleteFunc(tests, func(name, text string) bool { return oldTests[name] == text })
	return slices.Sorted(maps.Keys(tests))
}

// selectedNames returns the named tests of all the files. It returns none if any file must run whole, or if there are
// too many.
func selectedNames(files []testFile) []string {
	var names []string
	for _, file := range files {
		if len(file.names) == 0 {
			return nil
		}
		names = append(names, file.names...)
	}
	names = distinct.Sorted(names)
	if len(names) > mostNames {
		return nil
	}
	return names
}

// operands returns the files' paths as arguments for a command.
func operands(files []testFile) []string {
	var list []string
	for _, file := range files {
		list = append(list, operand(file.path))
	}
	return list
}

// operand keeps a path from being taken for an option.
func operand(file string) string {
	if strings.HasPrefix(file, "-") {
		return "./" + file
	}
	return file
}

// exactlyOneOf returns a regular expression that matches a whole name if one of the patterns does.
func exactlyOneOf(patterns []string) string {
	if len(patterns) == 1 {
		return "^" + patterns[0] + "$"
	}
	return "^(" + strings.Join(patterns, "|") + ")$"
}
