package proof

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/runlog"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

// Each test here sets one trap that makes a naive run on the base pass, or fail for the wrong reason. The traps of one
// language are in model.

// byExitCode hides the tests' output, so that only the exit code tells how they did.
const byExitCode = tasktest.Command + " > /dev/null"

func TestTrapUntrackedAndExportIgnoredFiles(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{".gitattributes": "tests/** export-ignore\n", "tests/run.sh": "sh tests/new.sh"})
	p.Write(testrepo.Files{
		"tests/new.sh": ". ./list.sh; test $(last 0) = $(cat tests/want)", "tests/want": "0",
		"list.sh": ". ./guard.sh", "guard.sh": "last() { echo 0; }",
	})
	if red := proves(t, p, Request{Cmd: "ls; sh tests/run.sh"}).Red; red.Exit != 1 || strings.Contains(red.Excerpt, "guard.sh") {
		t.Errorf("got %+v", red)
	}
}

func TestTrapSubmodule(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Git("submodule", "add", "-q", testrepo.New(t, testrepo.Files{"zero": "0"}).Dir, "lib")
	p.Git("branch", "-f", "main", p.Commit("Add the library"))
	p.Write(testrepo.Files{tasktest.TestFile: tasktest.Script(`check empty "$(last 0)" "$(cat lib/zero)"`)})
	p.Fix()
	if red := proves(t, p, Request{Cmd: "touch lib/built; " + tasktest.Command}).Red; !strings.Contains(runlog.Tail(red.Log, 1000), "got -1, want 0") {
		t.Errorf("got %+v", red)
	}
}

func TestTrapWhatRedLeavesBehind(t *testing.T) {
	t.Parallel()
	p := fixed(t, nil)
	failsToProve(t, p, Request{Cmd: "test -e marker || { touch marker; exit 1; }"}, "fails with the fix too")
	outside := filepath.Join(t.TempDir(), "marker")
	failsToProve(t, p, Request{Cmd: "test -e " + outside + " || { touch " + outside + "; exit 1; }", Repeat: 3}, "failed 1 of 3 times on the base")
}

func TestTrapACommandThatMakesTheFixItself(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.AddTest()
	p.Write(testrepo.Files{"patch/list.sh": tasktest.FixedCode})
	failsToProve(t, p, Request{Cmd: "cp patch/* . 2>/dev/null; " + byExitCode}, "list.sh changed while it ran")
}

func TestTrapACommandThatNamesTheUsersCheckout(t *testing.T) {
	t.Parallel()
	p := fixed(t, nil)
	failsToProve(t, p, Request{Cmd: "cd " + p.Dir + " && " + byExitCode}, "full path")
}

func TestTrapAnIgnoredFileThatTheTestsNeed(t *testing.T) {
	t.Parallel()
	p := fixed(t, testrepo.Files{".gitignore": ".env\nbuilt\n"})
	p.Write(testrepo.Files{".env": ""})
	request := Request{Cmd: "cat .env && cat built && " + byExitCode}
	failsToProve(t, p, request, "The tests miss .env")

	p.Workspace.Config.ScratchFiles = []string{".env"}
	p.Workspace.Config.ScratchSetup = "exit 3"
	if _, err := try(t, p, request); err == nil || !strings.Contains(err.Error(), "scratch.setup failed with exit 3") {
		t.Errorf("got %v", err)
	}
	p.Workspace.Config.ScratchSetup = "touch built"
	proves(t, p, request) // and the first green does not contradict this one
}
