package audit

import (
	"slices"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/runner"
)

// A sighting is what one run saw of its tests.
type sighting struct {
	run    *ledger.Record
	passed map[string][]ledger.TestName // by name
	failed []ledger.TestName
	// homes are the projects and packages in which a test passed. They have no name.
	homes []ledger.TestName
}

// sightings are those of many runs. Each list has the latest run first.
type sightings struct {
	all                 []*sighting
	byPassedName, byCmd map[string][]*sighting
}

// sightingsOf takes runs with the latest first. Of those with one command on one tree, it reads only that one.
func (a *Auditor) sightingsOf(runs []*ledger.Record) sightings {
	found := sightings{byPassedName: map[string][]*sighting{}, byCmd: map[string][]*sighting{}}
	isRead := map[[2]string]bool{}
	for _, run := range runs {
		key := [2]string{run.Tree, run.Cmd}
		if isRead[key] {
			continue
		}
		isRead[key] = true
		s := a.sightingOf(run)
		found.all = append(found.all, s)
		found.byCmd[run.Cmd] = append(found.byCmd[run.Cmd], s)
		for name := range s.passed {
			found.byPassedName[name] = append(found.byPassedName[name], s)
		}
	}
	return found
}

// latestPass is the latest run that shows a test passing, or nil. The test is among those that cmd runs.
func (s sightings) latestPass(test ledger.TestName, cmd string) *ledger.Record {
	lists := [][]*sighting{s.byPassedName[test.Name], s.byCmd[cmd]}
	if test.Name == "" {
		lists = [][]*sighting{s.all}
	}
	var latest *ledger.Record
	for _, list := range lists {
		if i := slices.IndexFunc(list, func(each *sighting) bool { return each.shows(test, cmd) }); i >= 0 {
			latest = laterOf(latest, list[i].run)
		}
	}
	return latest
}

// sightingOf reads a run's list of tests. A run that kept none has only the names in its record.
func (a *Auditor) sightingOf(run *ledger.Record) *sighting {
	s := &sighting{run: run, passed: map[string][]ledger.TestName{}}
	cases, isKnown := a.world.Cases(run, func(c testcase.Case) bool { return c.Status != testcase.Skipped })
	if tests := a.read(run, nil).Tests; !isKnown && tests != nil {
		for _, name := range tests.Passing {
			cases = append(cases, testcase.Case{Name: name, Status: testcase.Passed})
		}
		for _, failure := range tests.Failures {
			cases = append(cases, testcase.Case{Name: failure.Name, Status: testcase.Failed})
		}
	}
	for _, c := range cases {
		test := recorded.TestOf(recorded.RunnerOf(run), c)
		if c.Status == testcase.Failed {
			s.failed = append(s.failed, test)
			continue
		}
		s.passed[c.Name] = append(s.passed[c.Name], test)
		if home := (ledger.TestName{Project: test.Project, Package: test.Package}); !slices.Contains(s.homes, home) {
			s.homes = append(s.homes, home)
		}
	}
	return s
}

// shows reports whether the run shows a test passing; for a test without a name, any test of its project or package.
// The test is known to be among those that cmd runs.
func (s *sighting) shows(test ledger.TestName, cmd string) bool {
	sharesHome := func(other ledger.TestName) bool { return recorded.ShareHome(test, other) }
	if slices.ContainsFunc(s.passed[test.Name], sharesHome) || test.Name == "" && slices.ContainsFunc(s.homes, sharesHome) {
		return true
	}
	// A runner that only counts its passes shows a test passing by not naming it among the failures.
	tests := s.run.Tests
	ranToItsEnd := recorded.AsRun(s.run).Result() == runner.Passed || recorded.AsRun(s.run).Result() == runner.Failed
	hasFailed := slices.ContainsFunc(s.failed, func(other ledger.TestName) bool { return other.Name == test.Name })
	return s.run.Cmd == cmd && ranToItsEnd && tests != nil && !tests.NamesPasses && tests.Passed > 0 && !hasFailed
}
