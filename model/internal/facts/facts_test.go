package facts_test

import (
	"os"
	"slices"
	"testing"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/document"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/facts"
	"github.com/drill-tui/drill-tui/model/internal/lookup"
	"github.com/drill-tui/drill-tui/model/internal/reported"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func gather(t *testing.T, p *tasktest.Project) *facts.Facts {
	t.Helper()
	known, err := facts.Gather(t.Context(), p.Task())
	p.Must(err)
	return known
}

func paste(t *testing.T, p *tasktest.Project, text string) {
	t.Helper()
	current := p.Task()
	trace, err := current.Graph().Trace(t.Context(), []byte(text))
	p.Must(err)
	faulty := trace.Top
	if len(trace.Frames) > 1 {
		faulty = &graph.Frame{File: "chosen.py", Line: 1, Origin: graph.OriginRepo} // as a user may do in the cockpit
	}
	isRecorded, err := lookup.Localize(t.Context(), current, trace, faulty)
	p.Must(err)
	if !isRecorded {
		t.Fatalf("%q was not recorded", text)
	}
}

func traceback(function, message string) string {
	return "Traceback (most recent call last):\n  File \"/srv/app/calc.py\", line 1, in <module>\n  File \"/srv/app/calc.py\", line 2, in " +
		function + "\n" + message + "\n"
}

func TestAPastedFailureIsKeptAndComparedWithRed(t *testing.T) {
	t.Parallel()
	const crash = "ZeroDivisionError: division by zero"
	p := tasktest.Started(t, testrepo.Files{
		"calc.py": "def avg(xs):\n    return sum(xs) / len(xs)\n\ndef top(xs):\n    return xs[0]\n", "red.txt": traceback("avg", crash) + "in the test\n",
	})
	if kept, err := lookup.Failure(p.Task()); kept != nil || err != nil {
		t.Fatalf("before any paste: %q, %v", kept, err)
	}
	red := p.Record(trial.Red, "cat red.txt; exit 1")
	paste(t, p, traceback("avg", crash))
	if match := facts.FailureMatch(t.Context(), p.Task()); match != nil {
		t.Errorf("a part of red's own log counts as a report: %+v", match)
	}
	var last string
	for text, want := range map[string]reported.Likeness{
		"In production:\r\n" + traceback("avg", crash): reported.SameMessage,
		traceback("avg", "TypeError: no len"):          reported.SameFrame,
		traceback("top", "IndexError: out of range"):   reported.Different,
	} {
		paste(t, p, text)
		last = text
		if match := facts.FailureMatch(t.Context(), p.Task()); match == nil || match.Likeness != want {
			t.Errorf("want %s for %q, got %+v", want, text, match)
		}
	}
	log, err := os.ReadFile(red.Log)
	p.Must(err)
	paste(t, p, string(log))

	partner := tasktest.Open(t, p.Repo).Task()
	if kept, err := lookup.Failure(partner); string(kept) != last || err != nil {
		t.Errorf("a partner reads %q, %v", kept, err)
	}
	p.Must(os.WriteFile(reported.Record(partner.Records).Log, []byte("edited"), 0o644))
	if kept, err := lookup.Failure(partner); err == nil {
		t.Errorf("an edited failure was read: %q", kept)
	}
}

func TestTheFailureOfAResultsFileIsNotTakenFromTheLog(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{
		".gitignore": "out.xml\n",
		"failed.xml": "<testsuite><testcase name='sum'><failure message='differs'>differs:\n    -1\n    +0</failure></testcase></testsuite>",
	})
	step := tasktest.Step(trial.Red, "cp failed.xml out.xml; echo 'error: BUILD FAILED'; exit 1")
	step.Invocations[0].Results = "out.xml"
	current := p.Task()
	result, err := p.Trials(current).InPlace(t.Context(), step)
	p.Must(err)
	p.Must(evidence.Append(t.Context(), current, evidence.RecordOf(result)))
	if got := gather(t, p).Failure; got != (document.Failure{Test: "sum", Text: "differs:\n    -1\n    +0"}) {
		t.Errorf("got %+v", got)
	}
	p.Must(os.Remove(result.Cases.Path))
	if got := gather(t, p).Failure; got.Text != "" {
		t.Errorf("without the list of tests: %+v", got)
	}
}

func TestEditedTestsAreThoseWhoseSourceChanged(t *testing.T) {
	t.Parallel()
	const moved = "def test_moved():\n    assert 4\n"
	p := tasktest.Started(t, testrepo.Files{
		"test_a.py": "def test_edited():\n    assert 1\ndef test_gone():\n    assert 2\ndef test_spaced():\n    assert 3==3\n" + moved,
	})
	p.Write(testrepo.Files{"test_a.py": "def test_edited():\n    assert 0\ndef test_spaced():\n    assert 3 == 3\n", "test_b.py": moved})
	p.Commit("Tidy the tests")
	want := []document.EditedTest{{Function: "test_edited", File: "test_a.py"}, {Function: "test_gone", File: "test_a.py", IsRemoved: true}}
	if got := gather(t, p).EditedTests; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestATestThatTheChangeDidNotTouchIsFoundToo(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{tasktest.TestFile: tasktest.Script(`check "empty" "$(last 0)" 0`)})
	p.Record(trial.Red, tasktest.Command)
	p.Fix()
	p.Record(trial.Green, tasktest.Command)
	known := gather(t, p)
	if want := []document.Test{{Name: "empty", Place: "tests/list.sh:10"}}; !slices.Equal(known.Fixed, want) {
		t.Errorf("got %+v", known.Fixed)
	}
	if known.Undo != nil {
		t.Errorf("there are steps for a fix that is not committed: %+v", known.Undo)
	}
}
