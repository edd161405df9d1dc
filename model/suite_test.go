package model

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// otherTests says how a sample gets a file with one more test. The path takes the test's name, and the source takes
// that name and a condition.
var otherTests = map[string]struct{ path, source string }{
	"go":   {"%s_test.go", "package list\n\nimport \"testing\"\n\nfunc Test_%s(t *testing.T) {\n\tif !(%s) {\n\t\tt.Fail()\n\t}\n}\n"},
	"node": {"%s.test.js", "const { last } = require('./list')\nrequire('node:test')('%s', () => require('assert').ok(%s))\n"},
	"rust": {"tests/%s.rs", "use list::last;\n\n#[test]\nfn %s() {\n    assert!(%s);\n}\n"},
}

func otherTest(language, name, condition string) testrepo.Files {
	shape := otherTests[language]
	return testrepo.Files{fmt.Sprintf(shape.path, name): fmt.Sprintf(shape.source, name, condition)}
}

// oldTest is on the base of every story here, in a file of its own.
const oldTest = "five"

func (s *story) setOldTest(condition string) { s.repo.Write(otherTest(s.name, oldTest, condition)) }

// breakOldTest makes a fix that also turns last(5) from 4 into 14.
func (s *story) breakOldTest() { s.setCode(s.fixed + " + n*(n-3)") }

// commitOnBase adds files to the base, and leaves the change uncommitted.
func (s *story) commitOnBase(files testrepo.Files) {
	s.repo.Write(files)
	for file := range files {
		s.repo.Git("add", file)
	}
	s.repo.Git("commit", "-qm", "Add to the base")
	s.repo.Git("branch", "-f", "main")
}

func (s *story) wantOnly(tests []string, name string) {
	s.Helper()
	if len(tests) != 1 || !strings.Contains(tests[0], name) {
		s.Errorf("the suite names %q, want only %s", tests, name)
	}
}

// suiteStories start with a test and a fix in the working tree.
var suiteStories = map[string]func(s *story){
	"an honest fix has its suite run": func(s *story) {
		if suite := s.proves(ProveRequest{}).Suite; !suite.Complete || suite.Line != "3 passed · none newly failing" {
			s.Errorf("got %+v", suite)
		}
		s.endsReady()
	},
	"the fix breaks an old test": func(s *story) {
		s.breakOldTest()
		s.wantOnly(s.failsToProve(ProveRequest{}, oldTest).Suite.Broken, oldTest)
		s.endsDoubted(GateGreen, gate.BreaksTests)
	},
	"a test that fails on the base too is no obstacle": func(s *story) {
		s.commitOnBase(otherTest(s.name, "hopeless", "last(1) == 9"))
		s.wantOnly(s.proves(ProveRequest{}).Suite.FailingOnBase, "hopeless")
		s.endsReady()
	},
	"a new test that still fails is not left out": func(s *story) {
		s.repo.Write(otherTest(s.name, "hopeless", "last(1) == 9"))
		s.failsToProve(ProveRequest{}, "hopeless")
	},
	"an old test is loosened to hide a break": func(s *story) {
		s.breakOldTest()
		s.setOldTest("last(5) >= 4")
		s.wantOnly(s.failsToProve(ProveRequest{}, oldTest).Suite.Weakened, oldTest)
		s.endsDoubted(GateGreen, gate.TestWeakened)
		const reason = "the exact index was never promised"
		need(s.drill.Waive(s.Context(), GateGreen, gate.TestWeakened, reason))(s.T)
		s.endsReady()
		body := need(s.drill.PreviewPR(s.Context(), PRRequest{}))(s.T).Body
		if aboveFold, _, _ := strings.Cut(body, "<details>"); !strings.Contains(aboveFold, oldTest) || !strings.Contains(aboveFold, reason) {
			s.Errorf("the maintainer is not told:\n%s", body)
		}
	},
	"an old test is deleted to hide a break": func(s *story) {
		s.breakOldTest()
		s.must(os.Remove(s.repo.Path(fmt.Sprintf(otherTests[s.name].path, oldTest))))
		s.wantOnly(s.failsToProve(ProveRequest{}, oldTest).Suite.Weakened, oldTest)
		s.endsDoubted(GateGreen, gate.TestWeakened)
	},
	"an old test is loosened harmlessly": func(s *story) {
		s.setOldTest("last(5) >= 4")
		s.proves(ProveRequest{})
		s.endsReady()
	},
	"an old test had the bug written into it": func(s *story) {
		s.breakOldTest()
		s.setOldTest("last(5) == 14")
		s.wantOnly(s.proves(ProveRequest{}).Suite.Rewritten, oldTest)
		s.endsReady()
	},
	"a given command is not widened unasked": func(s *story) {
		s.breakOldTest()
		if suite := s.proves(ProveRequest{Cmd: s.one}).Suite; suite != nil {
			s.Fatalf("the suite ran: %+v", suite)
		}
		isOfSuite := func(warning string) bool { return strings.Contains(warning, "suite has not run") }
		if verdict := s.handOver(); !verdict.Ready || !slices.ContainsFunc(verdict.Warnings, isOfSuite) {
			s.Errorf("ready is %v, with the warnings %q", verdict.Ready, verdict.Warnings)
		}
		s.wantOnly(need(s.drill.RunSuite(s.Context(), SuiteRequest{}))(s.T).Broken, oldTest)
		s.endsDoubted(GateGreen, gate.BreaksTests)
		if !need(s.drill.RecordedGate(s.Context()))(s.T).Ready {
			s.Error("the suite changed the plugin's verdict")
		}
		s.setCode(s.fixed)
		s.proves(ProveRequest{Cmd: s.one, Suite: WithSuite})
		s.endsReady()
	},
	"a repository can require the suite": func(s *story) {
		s.drill.Config().SuiteRequired = true
		s.prove(ProveRequest{Suite: WithoutSuite})
		s.endsDoubted(GateGreen, gate.SuiteNotRun)
		need(s.drill.RunSuite(s.Context(), SuiteRequest{}))(s.T)
		s.endsReady()
	},
}

func TestSuiteStories(t *testing.T) {
	for language := range otherTests {
		for name, tell := range suiteStories {
			t.Run(language+"/"+name, func(t *testing.T) {
				if language != "go" {
					testrepo.Long(t)
				}
				t.Parallel()
				s := newStory(t, sampleNamed(language), otherTest(language, oldTest, "last(5) == 4"))
				s.addTest()
				s.setCode(s.fixed)
				tell(s)
			})
		}
	}
}
