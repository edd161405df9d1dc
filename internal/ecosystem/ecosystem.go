// Package ecosystem holds what drill-tui knows about each kind of project, such as Go or Python: one row of one table
// for each, in a file of its own. The other files of the package only combine the rows.
//
// Paths are relative to the repository's top, with forward slashes. A repository is an fs.FS, so it can be the working
// tree or any git tree.
package ecosystem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// Ecosystem is one kind of project. The fields of the first group are required, and all others are optional.
type Ecosystem struct {
	name string
	// manifests mark the folder of a project: it holds at least one of them. The last part of one may be a glob.
	manifests []string
	// extensions are those of its source files.
	extensions []string
	// testName matches the name of a source file that belongs to the tests, in whichever folder it is.
	testName func() *regexp.Regexp
	// holdsTests says whether a file of the project holds tests, as opposed to their data or helpers.
	holdsTests func(p folder, file string) bool
	// testFiles returns the shell lines that run one or more test files. Each line starts in the project's folder.
	testFiles func(p folder, files []testFile) []string
	// testAll returns the shell line that runs all of the project's tests, or "" if that is unknown.
	testAll func(p folder) string

	// testFolder matches the path of a further folder in which its source files belong to the tests.
	testFolder func() *regexp.Regexp
	// manifestOptional means that a repository without any manifest can be such a project all the same.
	manifestOptional bool
	// needsTestNames means that the runner cannot run a single file, so that only names narrow a run.
	needsTestNames bool
	// wholeBuild returns the folder where commands start, for a project that is a part of a larger build.
	wholeBuild func(part folder) folder
	// otherWays returns further runs of the test files, the likeliest first, for when that of testFiles reaches no test.
	otherWays func(p folder, files []testFile) [][]invocation.Invocation
	// whyNotRunHere returns a sentence if the test file cannot run on this machine, whatever the command.
	whyNotRunHere func(p folder, file string) string
	// testData returns the run of the tests that read the changed files, if it can tell.
	testData func(repo fs.FS, changed []string) []invocation.Invocation
	// findTests returns the text of each test in a file, and the lines outside them. The default is testsource.Functions.
	findTests func(file, source string) (tests map[string]string, shared []string)
	// lint is the project's linter, and checkFormat checks the layout of its code without changing it.
	lint, checkFormat lintRule
	// basicLint is the check that comes with the language, for a project without a linter.
	basicLint lintRule
	// coverage returns the first runs that measure which code single tests run, or none for a runner that it cannot measure.
	coverage func(p folder, f Fault) ([]Probe, error)
	// debug runs one test under the ecosystem's debugger. It returns the zero value for another ecosystem's command.
	debug func(debugSession) Debugger

	files    Files
	testCode testCodeRules
	suite    suiteRules
	runs     runRules
	results  resultRules
	scratch  scratchRules
	history  historyRules
}

var (
	// table lists the ecosystems. Where several fit, the first one wins.
	table []Ecosystem
	// tableAndOthers adds what is known about the languages that have no row.
	tableAndOthers []Ecosystem
	byExtension    = map[string]*Ecosystem{}
)

// The table is filled here because some rows ask what all the rows say, which Go forbids in a variable's initializer.
func init() {
	table = []Ecosystem{
		golang,
		cargo,
		python,
		node,
		jvm,
		ruby,
		php,
		cmake,
		bats,
	}
	tableAndOthers = append(slices.Clone(table), others)
	for i, eco := range tableAndOthers {
		allFiles.add(eco.files)
		for _, extension := range eco.extensions {
			byExtension[extension] = &tableAndOthers[i]
		}
	}
}

// Names lists the ecosystems.
func Names() []string {
	var names []string
	for _, eco := range table {
		names = append(names, eco.name)
	}
	return names
}

// ofFile returns the ecosystem that a source file is written in, and others for any other file.
func ofFile(file string) *Ecosystem {
	if eco := byExtension[path.Ext(file)]; eco != nil {
		return eco
	}
	return &others
}
