package status

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func statusOf(t *testing.T, p *tasktest.Project) Status {
	t.Helper()
	current := p.Task()
	defer current.Close()
	status, err := Of(t.Context(), current)
	p.Must(err)
	return status
}

func sizesBelow(t *testing.T, dir string) map[string]int64 {
	t.Helper()
	sizes := map[string]int64{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			sizes[path] = info.Size()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sizes
}

func TestAStatusAddsNothingToGitsFolder(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.RecordRedAndGreen()
	before := sizesBelow(t, p.Path(".git"))
	p.Write(testrepo.Files{tasktest.CodeFile: "last() { echo 0; }\n", "new/sum.sh": "echo 0\n"})
	if got := statusOf(t, p).Uncommitted; len(got) != 3 {
		t.Errorf("the status saw only %q", got)
	}
	if diff := cmp.Diff(before, sizesBelow(t, p.Path(".git"))); diff != "" {
		t.Error(diff)
	}
}

func TestNextForFollowsTheDrill(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	expect := func(id gate.ID, want advice.Action) {
		t.Helper()
		status := statusOf(t, p)
		if got := status.NextFor(*status.Gate(id)).Action; got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
	expect(gate.Red, advice.Start)
	p.Start(task.StartRequest{})
	expect(gate.Red, advice.RunRed)
	p.Record(trial.Hygiene, "true")
	expect(gate.Hygiene, "")
	p.Fix()
	expect(gate.Hygiene, advice.Repeat)
	expect(gate.Review, advice.Commit)
	p.Commit("Handle an empty list")
	expect(gate.Review, advice.GiveVerdict)
	p.Workspace.Config.ReviewCommand = "audit"
	expect(gate.Review, advice.RunReviewer)
	p.Git("clean", "-qfdx")
	expect(gate.Review, advice.Restore)
}

func TestCommitLineCommitsExactlyTheCodeThatWasSeen(t *testing.T) {
	t.Parallel()
	const message = "Don't expand $HOME or `this`"
	p := tasktest.Started(t, testrepo.Files{"old.sh": "echo 1\n"})
	p.Git("mv", "old.sh", "it's new.sh")
	p.Fix()
	p.Write(testrepo.Files{"-n.sh": "echo 2\n"})
	status := statusOf(t, p)
	commit := exec.Command("sh", "-c", status.CommitLine(message))
	commit.Dir = p.Dir
	if output, err := commit.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if got := p.Git("log", "-1", "--format=%T %s"); got != status.Tree+" "+message {
		t.Errorf("got %q", got)
	}
}

func TestRunsHasRecordedLogsAndThoseThatThePluginIsWriting(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Record(trial.Hygiene, "true")
	const unrecorded = ".drill/fix/logs/20260101T000000-test-base.log"
	p.Write(testrepo.Files{unrecorded: "running\n"})
	p.Must(os.Chtimes(p.Path(unrecorded), time.Time{}, time.Now().Add(time.Minute)))
	runs := statusOf(t, p).Runs
	if len(runs) != 2 || runs[0].Name != "hygiene" || runs[0].Record == nil || runs[1].Name != "red" || runs[1].Record != nil {
		t.Errorf("got %+v", runs)
	}
}

func TestGistOf(t *testing.T) {
	t.Parallel()
	for want, record := range map[Gist]ledger.Record{
		{Title: "start", Text: "base main: No crash"}:      {Kind: ledger.KindNote, Text: recorded.StartText, Base: "main", Goal: "No crash"},
		{Title: "locate", Text: "list.sh:1"}:               {Kind: ledger.KindLocate, Files: []string{"list.sh:1"}},
		{Title: "note", Text: "one two"}:                   {Kind: ledger.KindNote, Text: "one\n\x1b[2Jtwo"},
		{Title: "review", Result: "PASS", Good: true}:      {Kind: ledger.KindReview, Verdict: ledger.Pass, Blockers: new(0)},
		{Title: "review", Result: "PASS", Text: "Blocked"}: {Kind: ledger.KindReview, Verdict: ledger.Pass, Blockers: new(1), Text: "Blocked"},
	} {
		if got := GistOf(&record); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestALogIsNamedByWhatItsRunWasFor(t *testing.T) {
	for file, want := range map[string]string{
		"20260101T100000-prove-base.log":     "red",
		"20260101T100000-test-fix.log":       "green",
		"20260101T100000-hygiene-base.log":   "hygiene on base",
		"20260101T100000-hygiene-2-base.log": "hygiene on base",
		"20260101T100000-suite-again-2.log":  "suite again",
	} {
		note := &ledger.Record{Kind: ledger.KindNote, Exit: new(1), Log: file}
		if got := LogOf(file, note).Name; got != want {
			t.Errorf("%s is called %q", file, got)
		}
	}
}
