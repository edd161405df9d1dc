package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testrepo"
)

// samplesDir has NAME.txtar for each row of the ecosystem table, and NAME-RUNNER.txtar for its further runners.
const samplesDir = "testdata/ecosystems"

// TestEcosystemsConform holds every ecosystem to the same stories, with its guessed commands and its real tools.
func TestEcosystemsConform(t *testing.T) {
	for _, name := range ecosystem.Names() {
		if _, err := os.Stat(filepath.Join(samplesDir, name+".txtar")); err != nil {
			t.Errorf("the ecosystem %s needs a sample project: %v", name, err)
		}
	}
	if t.Failed() {
		return
	}
	testrepo.Long(t)
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(samplesDir, "*.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	stories := map[string]func(*testing.T, sample){
		"a bug is red":     aBugIsRed,
		"its fix is green": itsFixIsGreen,
		"a typo":           aTypoIsNotRed,
		"a skipped test":   aSkippedTestIsNotGreen,
		"no tests":         noTestsAreNotGreen,
		"two projects":     twoProjectsBothRun,
		"one of two tests": oneOfTwoTestsRuns,
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			t.Parallel()
			s := loadSample(t, file)
			for name, story := range stories {
				isLeftOut := s.Stories != nil && !slices.Contains(s.Stories, name)
				if isLeftOut || name == "one of two tests" && !s.hasLayer("two") {
					continue
				}
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					story(t, s)
				})
			}
		})
	}
}

func aBugIsRed(t *testing.T, s sample) {
	run := s.runAtTop(t, "test")
	s.expectOutcome(t, run, Failed)
	s.expectTest(t, run, "failed")
	for _, c := range run.cases {
		if place := fmt.Sprintf("%s:%d", c.File, c.Line); !strings.HasSuffix(place, s.Place) || !strings.Contains(c.Message, s.Message) {
			t.Errorf("it failed at %s with %q, want %s and %q", place, c.Message, s.Place, s.Message)
		}
	}
}

// oneOfTwoTestsRuns narrows the command by the id from a first run, and passes it on as a shell line, as the model does.
func oneOfTwoTestsRuns(t *testing.T, s sample) {
	repo := s.newRepo(t)
	repo.addProject(".", "two")
	both := repo.runGuess()
	i := slices.IndexFunc(both.cases, func(c Case) bool { return c.ID.Path[len(c.ID.Path)-1] == s.Test })
	hasNotFailed := func(c Case) bool { return c.Status != testcase.Failed }
	if i < 0 || len(both.cases) != 2 || slices.ContainsFunc(both.cases, hasNotFailed) {
		t.Fatalf("want two failing tests, one of them %q", s.Test)
	}
	narrowed, isKnown := ecosystem.Only(both.invocations[0], []testcase.ID{both.cases[i].ID})
	if !isKnown {
		t.Fatal("the command cannot be narrowed")
	}
	s.expectTest(t, repo.run(invocation.Parse(narrowed.ShellLine())), "failed")
}

func itsFixIsGreen(t *testing.T, s sample) {
	run := s.runAtTop(t, "test", "fix")
	s.expectOutcome(t, run, Passed)
	s.expectTest(t, run, "passed")
}

func aTypoIsNotRed(t *testing.T, s sample) {
	run := s.runAtTop(t, "typo")
	s.expectOutcome(t, run, BuildError)
}

func aSkippedTestIsNotGreen(t *testing.T, s sample) {
	run := s.runAtTop(t, "skipped")
	s.expectOutcome(t, run, NoTests)
	if run.Report.Counts != (Counts{Skipped: 1}) {
		t.Errorf("the counts are %+v, want one skipped test", run.Report.Counts)
	}
	if s.SkipsUnnamed {
		s.expectTest(t, run)
	} else {
		s.expectTest(t, run, "skipped")
	}
}

func noTestsAreNotGreen(t *testing.T, s sample) {
	run := s.runAtTop(t, "empty")
	s.expectOutcome(t, run, NoTests)
	s.expectTest(t, run)
}

// twoProjectsBothRun has a test of the same name in each. The first fails, which must not keep the second from running.
func twoProjectsBothRun(t *testing.T, s sample) {
	repo := s.newRepo(t)
	repo.addProject("a", "test")
	repo.addProject("b", "test", "fix")
	run := repo.runGuess()
	s.expectOutcome(t, run, Failed)
	s.expectTest(t, run, "failed in a", "passed in b")
	if len(run.invocations) != 2 || run.invocations[0].Dir != "a" || run.invocations[1].Dir != "b" {
		t.Error("want one invocation in a, and one in b")
	}
}

func (s sample) runAtTop(t *testing.T, layers ...string) sampleRun {
	t.Helper()
	repo := s.newRepo(t)
	repo.addProject(".", layers...)
	return repo.runGuess()
}

func (s sample) expectOutcome(t *testing.T, run sampleRun, want Outcome) {
	t.Helper()
	if run.Report.Kind != want {
		t.Errorf("the outcome is %q, want %q", run.Report.Kind, want)
	}
}

// expectTest checks that the run names only the sample's test, and how that ended each time, such as "failed in a".
func (s sample) expectTest(t *testing.T, run sampleRun, want ...string) {
	t.Helper()
	var got []string
	for _, c := range run.cases {
		if len(c.ID.Path) == 0 || c.ID.Path[len(c.ID.Path)-1] != s.Test {
			t.Errorf("the test is named %q, want %q", c.ID.Path, s.Test)
		}
		ending := string(c.Status)
		if c.ID.Project != "" {
			ending = fmt.Sprintf("%s in %s", c.Status, c.ID.Project)
		}
		got = append(got, ending)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the test ended as %q, want %q", got, want)
	}
}

// TestGotestsumIsReadTestByTest has a command that is typed, since gotestsum is never guessed.
func TestGotestsumIsReadTestByTest(t *testing.T) {
	testrepo.Long(t)
	testrepo.Need(t, "gotestsum")
	t.Parallel()
	s := loadSample(t, filepath.Join(samplesDir, "go.txtar"))
	for layer, want := range map[string]Outcome{"test": Failed, "typo": BuildError} {
		repo := s.newRepo(t)
		repo.addProject(".", layer)
		run := repo.run(Invocation{Line: "gotestsum"})
		s.expectOutcome(t, run, want)
		if want == Failed {
			s.expectTest(t, run, "failed")
		}
	}
}
