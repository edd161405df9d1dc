// Package ecosystem holds what drill-tui knows about each kind of project, such as Go or Python: one row of one table
// for each, in a file of its own. The other files of the package only combine the rows.
//
// Paths are relative to the repository's top, with forward slashes. A repository is an fs.FS, so it can be the working
// tree or any git tree.
package ecosystem

import (
	"io/fs"

	"github.com/drill-tui/drill-tui/internal/invocation"
)

// Ecosystem is one kind of project. A function that is marked optional may be nil.
type Ecosystem struct {
	Name string

	// manifests mark the folder of a project: it holds at least one of them.
	manifests []string
	// extensions are those of the files that can hold its tests.
	extensions []string
	// holdsTests says whether a file of the project holds tests, as opposed to their data or helpers.
	holdsTests func(p folder, file string) bool
	// testFiles returns the shell lines that run one or more test files. Each line starts in the project's folder.
	testFiles func(p folder, files []testFile) []string
	// testAll returns the shell line that runs all of the project's tests, or "" if that is unknown.
	testAll func(p folder) string
	// testData returns the run of the tests that read the changed files, if it can tell. Optional.
	testData func(repo fs.FS, changed []string) []invocation.Invocation
	// lint returns the shell line of the project's linter, or "" if none is installed. Optional.
	lint func(p folder) string
	// manifestOptional means that a repository without any manifest can be such a project all the same.
	manifestOptional bool

	// inPlaceEnv adjusts the variables of a run in the user's own checkout. Optional.
	inPlaceEnv func(top string, files []string, env []string) []string
}

// table lists the ecosystems. Where several fit, the first one wins.
var table []Ecosystem

// The table is filled here because some rows ask what all the rows say, which Go forbids in a variable's initializer.
func init() {
	table = []Ecosystem{
		golang,
		cargo,
		python,
		node,
		jvm,
		ruby,
	}
}
