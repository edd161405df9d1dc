// Package project knows which files of a repository are tests, generated, vendored or clutter.
// Paths are relative to the repository's top, with forward slashes.
package project

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	testFolders = []string{
		"test", "tests", "spec", "specs", "__tests__", "e2e", "integration_tests", "__snapshots__", "__mocks__",
		"testdata", "test_data", "test-data", "fixtures", "__fixtures__", "testutil", "testutils", "test_utils", "test-utils",
	}
	vendoredFolders  = []string{"vendor", "node_modules", "third_party", "site-packages", ".venv", "venv"}
	generatedFolders = []string{"dist", "target", "Target", "__pycache__", ".git", ".next", "coverage"}

	testName      = lazyre.New(`_(test|tests|spec|unittest)\.(go|py|rs|rb|c|cc|cpp|sh|[cm]?[jt]s)$|\.(test|spec)\.[cm]?[jt]sx?$|^test[_-].+\.(py|rb|c|cc|cpp|sh|[cm]?js)$|^(conftest\.py|tests?\.(py|rs|[cm]?[jt]s))$|Tests?\.(java|kt)$|\.(golden|snap|bats)$`)
	generatedName = lazyre.New(`\.(pb\.go|min\.js|min\.css)$|_(pb2\.py|generated\.\w+)$|^zz_generated`)
)

// IsTest reports whether the file is a test or belongs to one, as its data does.
func IsTest(file string) bool {
	return inFolder(file, testFolders) || testName().MatchString(path.Base(file))
}

// IsCode reports whether the file is, by its name, a program's source rather than data or settings.
func IsCode(file string) bool {
	const extensions = ".py .sh .bash .rb .pl .mk .go .rs .c .h .cc .cpp .hpp .java .kt .swift .cs .js .mjs .cjs .jsx .ts .mts .cts .tsx"
	return slices.Contains(strings.Fields(extensions), path.Ext(file)) || path.Base(file) == "Makefile"
}

// IsVendored reports whether the file is a copy of a dependency.
func IsVendored(file string) bool { return inFolder(file, vendoredFolders) }

// IsGenerated reports whether the file is, by its path, the output of a build or a generator.
func IsGenerated(file string) bool {
	return inFolder(file, generatedFolders) || generatedName().MatchString(path.Base(file))
}

func inFolder(file string, names []string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}
