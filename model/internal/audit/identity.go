package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
)

// passedOnlyAsNamesakes lists red's failing tests whose names green shows passing, but only for other tests: those of
// another project, or of another Go package.
func (a *Auditor) passedOnlyAsNamesakes(red, green *ledger.Record) []string {
	if red.Cmd == green.Cmd && len(red.Invocations) <= 1 {
		return nil // one command in one project, where a name is enough; this spares most audits the reading
	}
	failed, _ := a.world.Cases(red, func(c testcase.Case) bool { return c.Status == testcase.Failed })
	byName := map[string][]testcase.ID{}
	for _, c := range failed {
		byName[c.Name] = nil
	}
	passed, isKnown := a.world.Cases(green, func(c testcase.Case) bool {
		_, failedInRed := byName[c.Name]
		return failedInRed && c.Status != testcase.Failed && c.Status != testcase.Skipped
	})
	if !isKnown {
		return nil
	}
	for _, c := range passed {
		byName[c.Name] = append(byName[c.Name], c.ID)
	}
	var unseen []string
	for _, c := range failed {
		namesakes := byName[c.Name]
		isThisTest := func(other testcase.ID) bool { return mayBeOneTest(red.Tests.Runner, c.ID, other) }
		if len(namesakes) > 0 && !slices.ContainsFunc(namesakes, isThisTest) {
			unseen = append(unseen, c.Name+" of "+homeOf(red.Tests.Runner, c.ID))
		}
	}
	return unseen
}

// mayBeOneTest compares two tests of one name. A command that starts above a project runs its tests too, and then
// they carry the outer folder as their project.
func mayBeOneTest(runnerName string, a, b testcase.ID) bool {
	if packageA, packageB := goPackageOf(runnerName, a), goPackageOf(runnerName, b); packageA != "" && packageB != "" {
		return packageA == packageB
	}
	return contains(a.Project, b.Project) || contains(b.Project, a.Project)
}

func contains(outer, inner string) bool {
	return outer == "" || strings.HasPrefix(inner+"/", outer+"/")
}

// goPackageOf is "" for other runners, whose paths depend on the folder that the command starts in.
func goPackageOf(runnerName string, id testcase.ID) string {
	if runnerName != "go test" || len(id.Path) < 2 {
		return ""
	}
	return id.Path[0]
}

func homeOf(runnerName string, id testcase.ID) string {
	return cmp.Or(goPackageOf(runnerName, id), id.Project, "the top project")
}
