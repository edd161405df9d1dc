package hint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/runner"
)

func run(kind runner.Outcome, failing ...string) runner.Report {
	report := runner.Report{Kind: kind}
	for _, name := range failing {
		report.Runner = "tap"
		report.Failures = append(report.Failures, runner.Failure{Name: name})
	}
	return report
}

func TestEveryPairOfOutcomesButAProofGetsAHint(t *testing.T) {
	kinds := []runner.Outcome{runner.Passed, runner.Failed, runner.Crashed, runner.BuildError, runner.NoTests, runner.NotRun, runner.TimedOut}
	for _, red := range kinds {
		for _, green := range kinds {
			proof := (red == runner.Failed || red == runner.Crashed) && green == runner.Passed
			if hints := For(Proof{Red: run(red), Green: run(green), BaseIsOlder: true}); (len(hints) == 0) != proof {
				t.Errorf("%s then %s: got %q", red, green, hints)
			}
		}
	}
}

func TestHintsForTheCockpitNameNoFlag(t *testing.T) {
	kinds := []runner.Outcome{runner.Passed, runner.Failed, runner.BuildError, runner.NoTests, runner.NotRun, runner.TimedOut}
	for _, proof := range []Proof{{BaseIsOlder: true}, {Tests: []string{"a_test.go"}}, {Data: []string{"a.json"}}} {
		for _, red := range kinds {
			for _, green := range kinds {
				proof.Red, proof.Green = run(red, "new", "old"), run(green, "old")
				for _, hint := range For(proof) {
					if text := hint.WithKeys(func(string) string { return "k" }); strings.Contains(text, "--") || strings.Contains(text, "drill-tui") {
						t.Errorf("%s then %s: %s", red, green, text)
					}
				}
			}
		}
	}
}

func TestTheHintNamesTheCause(t *testing.T) {
	passed := run(runner.Passed)
	for want, proof := range map[string]Proof{
		"makes some tests pass, but not old": {Red: run(runner.Failed, "new", "old"), Green: run(runner.Failed, "old")},
		"With the fix, other fails":          {Red: run(runner.Failed, "new"), Green: run(runner.Failed, "other")},
		"the fix breaks them":                {Red: passed, Green: run(runner.Failed, "other")},
		"--base HEAD":                        {Red: run(runner.BuildError), Green: passed, BaseIsOlder: true},
		"once it has conf.json":              {Red: passed, Green: passed, Data: []string{"conf.json"}},
		"passed 2 of 3 times":                {Red: run(runner.Failed), Green: run(runner.Failed), Rounds: 3, RedFailed: 3, GreenPassed: 2},
	} {
		if got := strings.Join(advice.Strings(For(proof)), "\n"); !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func TestMissedInReadsBothEndsOfALongLog(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	text := "open data/a.txt: no such file or directory\nread b.txt\n" + strings.Repeat("noise\n", searched/2) + "ENOENT: open 'c.txt'\n"
	if err := os.WriteFile(log, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	missed := MissedIn(log)
	for file, want := range map[string]bool{"data/a.txt": true, "data/": true, "c.txt": true, "b.txt": false, "a": false} {
		if missed(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}

func TestAHintNeverBlamesATestThatDidNotRun(t *testing.T) {
	passed := run(runner.Passed)
	stopped := func(kind runner.Outcome, excerpt string) runner.Report {
		return runner.Report{Kind: kind, Excerpt: excerpt}
	}
	for want, proof := range map[string]Proof{
		"ran other tests, but not TestNew": {Red: passed, Green: passed, NotRun: []string{"TestNew"}},
		"did not run. Only on Mars.":       {Red: run(runner.NoTests), Green: run(runner.NoTests), CannotRunHere: []string{"Only on Mars."}},
		"says: “jest: not found”":          {Red: run(runner.NotRun), Green: stopped(runner.NotRun, "jest: not found")},
		"may have stopped before any ran":  {Red: run(runner.Failed), Green: run(runner.Failed)},
		"reached by `pytest` either":       {Red: run(runner.NotRun), Green: run(runner.NotRun), AlsoTried: []string{"pytest"}},
		"needs a name that the fix adds":   {Red: stopped(runner.BuildError, "./a_test.go:3: undefined: New"), Green: passed, Fix: []string{"a.go"}},
		"error. The log says: “./a.go:3:":  {Red: stopped(runner.BuildError, "./a.go:3: undefined: x"), Green: passed, Fix: []string{"a.go"}},
		"says: “t.cc:9: error: no f”.":     {Red: stopped(runner.BuildError, "t.cc:9: error: no f\n    9 | f();\n      | ^"), Green: passed},
		"error. The log says: “t.cc:9:":    {Red: stopped(runner.BuildError, "t.cc:9: error: call is ambiguous"), Green: passed},
	} {
		if got := strings.Join(advice.Strings(For(proof)), "\n"); !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}
