package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
)

// manyTestFiles is how many a project has before its suite is likely to outlast its budget.
const manyTestFiles = 100

// nearestTests returns the lines that run a large project's tests which lie near the changed source files, or are named
// after them. In the order of the whole suite, they might never have their turn.
func (e Ecosystem) nearestTests(p folder, changed []string) []string {
	if !e.suite.nearestFirst {
		return nil
	}
	tests := e.filesAmongTests(p)
	if len(tests) <= manyTestFiles {
		return nil
	}
	var near []string
	for _, file := range changed {
		if slices.Contains(e.extensions, path.Ext(file)) && !IsTest(p.fromTop(file)) {
			near = append(near, testsNear(file, tests)...)
		}
	}
	near = distinct.Sorted(near)
	return e.runThoseWithTests(p, near[:min(len(near), manyTestFiles)])
}

// testsNear returns the tests below the closest folder around a file that has any. If that is the project's top, it
// returns those that are named after the file.
func testsNear(file string, tests []string) []string {
	those := func(isNear func(test string) bool) []string {
		return slices.DeleteFunc(slices.Clone(tests), func(test string) bool { return !isNear(test) })
	}
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if below := those(func(test string) bool { return strings.HasPrefix(test, dir+"/") }); len(below) > 0 {
			return below
		}
	}
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return those(func(test string) bool { return strings.Contains(path.Base(test), stem) })
}
