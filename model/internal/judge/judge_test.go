package judge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/inplace"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/proof"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func audit(t testing.TB, p *tasktest.Project) *judge.Judgement {
	t.Helper()
	judgement, err := judge.Audit(t.Context(), p.Task())
	p.Must(err)
	return judgement
}

// wantGreen checks the doubt that stands against green, and a part of its message. The code "" means that green holds.
func wantGreen(t *testing.T, p *tasktest.Project, code gate.Code, part string) {
	t.Helper()
	green := audit(t, p).Gate(gate.Green)
	doubt := green.OpenDoubt()
	if doubt == nil && code == "" && green.OK {
		return
	}
	if doubt == nil || doubt.Code != code || !strings.Contains(doubt.Message, part) {
		t.Fatalf("green is %s with %+v, want %q about %q", green.State, doubt, code, part)
	}
}

func run(t *testing.T, p *tasktest.Project, id gate.ID, cmd string) {
	t.Helper()
	current := p.Task()
	_, err := inplace.Run(t.Context(), current, p.Trials(current), inplace.Request{Gate: id, Cmd: cmd})
	p.Must(err)
}

func prove(t *testing.T, p *tasktest.Project) *proof.Result {
	t.Helper()
	current := p.Task()
	result, err := proof.Prove(t.Context(), current, p.Trials(current), proof.Request{Cmd: tasktest.Command})
	p.Must(err)
	return result
}

func TestCommittingAStrayThatWasThereKeepsTheProof(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{"CHANGELOG.md": "- fixed\n", ".vscode/settings.json": "{}"})
	p.RecordRedAndGreen()
	head := p.Commit("Fix it")
	wantGreen(t, p, "", "")

	p.Record(trial.Hygiene, "true")
	if green := gate.Deciding(gate.Green, p.Task().Records); green.Head != head {
		t.Errorf("green was not carried to the commit, so the plugin would not accept its review: %s", green.Raw())
	}
	p.Write(testrepo.Files{"CHANGELOG.md": "- edited\n"})
	wantGreen(t, p, gate.Stale, "CHANGELOG.md")
	p.Write(testrepo.Files{"CHANGELOG.md": "- fixed\n", "later.txt": "new"})
	p.Commit("Add a file that no run saw")
	wantGreen(t, p, gate.Stale, "later.txt changed")
}

func TestAChangeToAnIgnoredTestCounts(t *testing.T) {
	t.Parallel()
	const check = `check empty "$(last 0)" 0`
	p := tasktest.Started(t, testrepo.Files{".gitignore": "repro.sh\n"})
	p.Write(testrepo.Files{"repro.sh": tasktest.Script(check)})
	run(t, p, gate.Red, "sh repro.sh")
	p.Fix()
	p.Write(testrepo.Files{"repro.sh": tasktest.Script("# Why.", check)})
	run(t, p, gate.Green, "sh repro.sh")
	wantGreen(t, p, "", "")

	p.Write(testrepo.Files{"repro.sh": tasktest.Script("check empty 0 0")})
	run(t, p, gate.Green, "sh repro.sh")
	wantGreen(t, p, gate.TestChanged, "repro.sh")
}

func TestAPassInPlaceDoesNotOutweighACleanCheckout(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ file, read string }{
		"a stray":                      {"zero.txt", "cat zero.txt"},
		"a stray, missed in silence":   {"zero.txt", "cat zero.txt 2>/dev/null"},
		"ignored, with a made-up name": {"zero.dat", "n=zero; cat $n.dat"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := tasktest.Started(t, testrepo.Files{".gitignore": "*.dat\n"})
			p.AddTest()
			code := fmt.Sprintf("last() { if [ $1 = 0 ]; then %s; else echo $(($1 - 1)); fi; }\n", tc.read)
			p.Write(testrepo.Files{tc.file: "0\n", tasktest.CodeFile: code})
			if prove(t, p).Proven {
				t.Fatal("the clean checkout has the file")
			}
			run(t, p, gate.Green, tasktest.Command)
			wantGreen(t, p, gate.Contradicted, tc.file)

			p.Git("add", "--force", tc.file)
			run(t, p, gate.Green, tasktest.Command)
			wantGreen(t, p, "", "")
		})
	}
}

func TestAProofOfACommentIsRecordedAndDoubted(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{
		tasktest.TestFile: tasktest.Script("check empty $(grep -c empty list.sh) 1"),
		tasktest.CodeFile: "# Handles the empty list.\n" + tasktest.BuggyCode,
	})
	if result := prove(t, p); result.Proven || result.Green == nil {
		t.Fatalf("got %+v", result)
	}
	wantGreen(t, p, gate.NoFix, tasktest.CodeFile)
}

func TestMakingAScriptExecutableIsAFix(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{tasktest.TestFile: tasktest.Script(`check runs "$(test -x list.sh && echo yes)" yes`)})
	p.Must(os.Chmod(p.Path(tasktest.CodeFile), 0o755))
	if result := prove(t, p); !result.Proven {
		t.Errorf("not proven: %v", result.Hints)
	}
}

func TestAnEdgeCaseHoldsOnlyForTheCodeThatItChecked(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Write(testrepo.Files{"NOTES.md": "x"})
	current := p.Task()
	_, err := inplace.CheckEdge(t.Context(), current, p.Trials(current), inplace.EdgeRequest{Text: "zero", Cmd: "true"})
	p.Must(err)
	p.Must(evidence.Append(t.Context(), current, ledger.Record{Kind: ledger.KindEdge, Text: "huge"}))
	p.Commit("Add the notes")
	if got := fmt.Sprint(audit(t, p).EdgeCases); got != "[{zero true checked} {huge  listed}]" {
		t.Errorf("got %s", got)
	}
	p.Fix()
	if got := audit(t, p).EdgeCases[0].State; got != judge.EdgeStale {
		t.Errorf("after an edit it is %s", got)
	}
}

func TestVerifyChecksEveryLog(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	first := p.Record(trial.Hygiene, "echo one")
	p.Record(trial.Hygiene, "echo two")
	p.Must(os.WriteFile(p.Task().Folder.FindLog(first), []byte("edited"), 0o644))
	got, err := judge.Verify(t.Context(), p.Task())
	p.Must(err)
	if got.OK || len(got.Problems) != 1 || got.Problems[0].Code != gate.LogAltered || got.Problems[0].Line != first.Line() {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkAuditOf200ChangedTestFiles(b *testing.B) {
	tests := func(version int) testrepo.Files {
		files := testrepo.Files{}
		for i := range 200 {
			files[fmt.Sprintf("tests/test_%d.py", i)] = strings.Repeat(fmt.Sprintf("def test_it():\n    assert f(%d)\n", version), 30)
		}
		return files
	}
	p := tasktest.Started(b, tests(1))
	p.AddTest()
	p.Record(trial.Red, tasktest.Command)
	p.Fix()
	p.Write(tests(2))
	p.Commit("Fix it")
	p.Record(trial.Green, tasktest.Command)
	for b.Loop() {
		audit(b, p)
	}
}
