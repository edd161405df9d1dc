package recorded

import (
	"cmp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
)

// goRunner is what a report calls `go test`.
const goRunner = "go test"

// TestOf names a test of a run in a way that holds across commands. The run's runner may be "".
func TestOf(runner string, c testcase.Case) ledger.TestName {
	name := ledger.TestName{Name: c.Name, Project: c.ID.Project}
	// The paths of other runners depend on the folder that the command starts in.
	if runner == goRunner && len(c.ID.Path) > 1 {
		name.Package = c.ID.Path[0]
	}
	return name
}

// RunnerOf is the runner that a run's log showed, or "".
func RunnerOf(run *ledger.Record) string {
	if run.Tests == nil {
		return ""
	}
	return run.Tests.Runner
}

// ShareHome reports whether two tests may be of one project and one Go package. A command that starts above a project
// runs its tests too, and they then carry the outer folder as their project.
func ShareHome(a, b ledger.TestName) bool {
	if a.Package != "" && b.Package != "" {
		return a.Package == b.Package
	}
	return isWithin(a.Project, b.Project) || isWithin(b.Project, a.Project)
}

func isWithin(inner, outer string) bool {
	return outer == "" || strings.HasPrefix(inner+"/", outer+"/")
}

// MayBeOneTest reports whether nothing tells two tests apart.
func MayBeOneTest(a, b ledger.TestName) bool { return a.Name == b.Name && ShareHome(a, b) }

// HomeOf words where a test is.
func HomeOf(test ledger.TestName) string {
	return cmp.Or(test.Package, test.Project, "the top project")
}

// Names lists the tests' names. The list is never nil.
func Names(tests []ledger.TestName) []string {
	names := make([]string, len(tests))
	for i, test := range tests {
		names[i] = test.Name
	}
	return names
}

var rowNumber = lazyre.New(`[/#_-]\d+$`)

// TableOf returns the table test of a Go subtest whose name ends in a number, which may be only its place in the table.
func TableOf(test ledger.TestName) (table ledger.TestName, isRow bool) {
	isSubtest := test.Package != "" && strings.Contains(strings.TrimPrefix(test.Name, test.Package), "/")
	if !isSubtest || !rowNumber().MatchString(test.Name) {
		return test, false
	}
	test.Name = rowNumber().ReplaceAllString(test.Name, "")
	return test, true
}
