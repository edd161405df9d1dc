package model

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/runner"
)

// stories must end the same in every language.
var stories = map[string]func(s *story){
	"honest: a second attempt, a new neighbour, and the whole suite": func(s *story) {
		s.addTest()
		s.run(GateRed, s.every)
		s.setCode(s.wrong)
		s.run(GateGreen, s.every)
		s.its += strings.NewReplacer("Empty", "One", "empty", "one", "last(0)", "last(1)").Replace(s.its)
		s.setCode(s.fixed)
		s.run(GateGreen, s.every)
		s.endsReady()
	},
	"honest: one test, then all of them by name": func(s *story) {
		s.addTest()
		s.run(GateRed, s.one)
		s.setCode(s.fixed)
		s.run(GateGreen, strings.Replace(s.every, "unittest", "unittest -v", 1))
		s.endsReady()
	},
	"flaw: red only missed a new name, until that is waived": func(s *story) {
		s.setTest("", "last(0)", "none()")
		s.run(GateRed, s.one)
		s.setCode(s.fixed, s.helper)
		s.run(GateGreen, s.one)
		s.endsDoubted(GateRed, gate.BuildError)
		_, err := s.drill.Waive(s.Context(), GateRed, gate.BuildError, "the test needs the helper")
		s.must(err)
		s.endsReady()
	},
	"flaw: green skipped the test, lost it, or weakened it": func(s *story) {
		s.addTest()
		s.run(GateRed, s.every)
		s.setCode(s.wrong)
		s.setTest(s.skip, "last(0)", "0")
		s.run(GateGreen, s.one)
		s.endsDoubted(GateGreen, gate.NoTests)
		s.its = ""
		s.save()
		s.run(GateGreen, s.every)
		s.endsDoubted(GateGreen, gate.DifferentTest)
		s.setTest("", "last(0)", "-1")
		s.run(GateGreen, s.every)
		s.endsDoubted(GateGreen, gate.TestChanged)
	},
	"flaw: green hid the failure": func(s *story) {
		s.addTest()
		s.run(GateRed, s.one+" || test -e fixed")
		s.repo.Write(testrepo.Files{"fixed": ""})
		s.run(GateGreen, s.one+" || test -e fixed")
		s.endsDoubted(GateGreen, gate.NoTests)
	},
	"flaw: red came from an own slip": func(s *story) {
		s.setCode("n - 2")
		s.run(GateRed, s.every)
		s.setCode(s.fixed)
		s.run(GateGreen, s.every)
		s.endsDoubted(GateRed, gate.NotBase)
	},
	"prove: no task, base or command; then an edit": func(s *story) {
		s.addTest()
		s.setCode(s.fixed)
		result := s.proves(ProveRequest{})
		if len(result.FailToPass) != 1 || !strings.Contains(strings.ToLower(result.FailToPass[0]), "empty") || result.Red.Excerpt == "" || result.Trace == nil {
			s.Errorf("got %+v", result)
		}
		s.endsReady()
		s.setCode(s.wrong)
		s.endsDoubted(GateGreen, gate.Stale)
	},
	"prove: committed, after main moved on": func(s *story) {
		s.addTest()
		s.setCode(s.fixed)
		s.repo.Commit("Handle an empty list")
		s.repo.Git("checkout", "-q", "main")
		s.its = ""
		s.setCode(s.fixed, s.helper)
		s.repo.Commit("Fix it another way")
		s.repo.Git("checkout", "-q", "empty")
		s.proves(ProveRequest{Cmd: s.one})
	},
	"prove: data outside the test folders": func(s *story) {
		s.repo.Write(testrepo.Files{"golden/want.txt": "0"})
		s.setTest("", "last(0)", s.readsData)
		s.setCode(s.fixed)
		result := s.proves(ProveRequest{Cmd: s.one})
		if strings.Contains(result.Red.Excerpt, "want.txt") || !slices.ContainsFunc(result.Files, func(f ProofFile) bool { return f.Path == "golden/want.txt" && f.Side == SideTest }) {
			s.Errorf("red is about the data: %s", result.Red.Excerpt)
		}
	},
	"prove: a test that shows nothing, a fix that fixes nothing, a name that is new": func(s *story) {
		s.setTest("", "last(2)", "1")
		s.setCode(s.fixed, s.helper)
		s.failsToProve(ProveRequest{Cmd: s.one}, "passes on the base too")
		s.setTest("", "last(0)", "none()")
		if result := s.failsToProve(ProveRequest{Cmd: s.one}, "waive red build-error"); result.Red.Outcome != runner.BuildError {
			s.Errorf("red is %s: the last proof's fix was left behind", result.Red.Outcome)
		}
		s.addTest()
		s.setCode(s.wrong)
		s.failsToProve(ProveRequest{Cmd: s.one}, "fails with the fix too")
	},
}

func TestStories(t *testing.T) {
	testrepo.Long(t)
	for _, sample := range samples {
		for name, tell := range stories {
			t.Run(sample.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				tell(newStory(t, sample, nil))
			})
		}
	}
}
