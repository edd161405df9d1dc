package review

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/reviewer"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// committedFix has a started task, and one commit on its branch.
func committedFix(t *testing.T) *tasktest.Project {
	t.Helper()
	p := tasktest.Started(t, testrepo.Files{"api.sh": ". ./list.sh\n"})
	p.Fix()
	p.Commit("Handle an empty list\n\nCo-authored-by: Pair <pair@example.com>")
	return p
}

func TestAVerdictByAnAuthorIsMarkedAsSelfReviewed(t *testing.T) {
	t.Parallel()
	p := committedFix(t)
	for by, want := range map[string]bool{"": true, "pair": true, "pair@example.com": true, "Partner": false} {
		got, err := RecordVerdict(t.Context(), p.Task(), VerdictRequest{Verdict: ledger.Pass, By: by, Blockers: []string{" "}})
		if err != nil || got.SelfReviewed != want || !got.Approved {
			t.Errorf("by %q: got %+v, %v", by, got, err)
		}
	}
}

func TestTheSheetAfterAFailedReview(t *testing.T) {
	t.Parallel()
	p := committedFix(t)
	mark := Mark{File: "api.sh", Line: 1, Text: "it counts too"}
	failed, err := RecordVerdict(t.Context(), p.Task(), VerdictRequest{Verdict: ledger.Fail, Blockers: []string{mark.String(), "no changelog"}, By: "Partner"})
	p.Must(err)
	p.Write(testrepo.Files{"api.sh": ". ./list.sh || true\n"})
	var sheet Sheet
	for since, want := range map[bool][]string{false: {"api.sh", "list.sh"}, true: {"api.sh"}} {
		sheet, err = GatherSheet(t.Context(), p.Task(), SheetRequest{SinceFailed: since})
		p.Must(err)
		var files []string
		for _, file := range sheet.Files {
			files = append(files, file.Path)
		}
		if !cmp.Equal(files, want) || sheet.FailedAt != failed.Head || sheet.Plan.Gate.Files != 2 || len(sheet.Role.Checklist) == 0 {
			t.Errorf("since %t: got %v in %+v", since, files, sheet)
		}
	}
	if !cmp.Equal(sheet.Marks, []Mark{mark}) || !cmp.Equal(*sheet.Last, failed) || !cmp.Equal(sheet.Uncommitted, []string{"api.sh"}) {
		t.Errorf("got %+v", sheet)
	}

	pass := VerdictRequest{Verdict: ledger.Pass, Tree: sheet.Tree}
	if _, err := RecordVerdict(t.Context(), p.Task(), pass); err == nil {
		t.Error("a verdict on uncommitted code was bound to HEAD")
	}
	p.Commit("Guard the API too")
	if got, err := RecordVerdict(t.Context(), p.Task(), pass); err != nil || !got.Approved {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAProgramsPassCountsOnlyIfItKeptTheRules(t *testing.T) {
	t.Parallel()
	const pass = `echo '{"verdict":"PASS","blockers":[],"unverified":[],"summary":"Sound."}'`
	p := committedFix(t)
	for cmd, summary := range map[string]string{
		pass:                       "Sound.",
		pass + "; exit 3":          "exited with 3",
		pass + "; echo >> list.sh": "changed list.sh in its checkout",
		pass + " >&2":              "The reviewer ",
	} {
		p.Workspace.Config.ReviewCommand = cmd
		current := p.Task()
		got, err := RunProgram(t.Context(), current, p.Trials(current), Request{})
		p.Must(err)
		if isClean := cmd == pass; got.Approved != isClean || got.NoVerdict == isClean || !strings.Contains(got.Summary, summary) {
			t.Errorf("%s: got %+v", cmd, got)
		}
	}
}

func TestAToolPassIsSpentAcrossServersAndEndsWithItsReview(t *testing.T) {
	t.Parallel()
	issued, _, err := issuePass(reviewer.Role{MaxToolCalls: 2}, t.TempDir(), "main")
	if err != nil {
		t.Fatal(err)
	}
	for _, wantRefused := range []bool{false, false, true} {
		opened, err := OpenToolPass(issued.file.Path)
		if err != nil {
			t.Fatal(err)
		}
		if err := opened.Spend(); (err != nil) != wantRefused {
			t.Errorf("got %v, want refused to be %v", err, wantRefused)
		}
	}
	issued.revoke()
	if err := issued.Spend(); err == nil || !strings.Contains(err.Error(), "is over") {
		t.Errorf("got %v", err)
	}
}
