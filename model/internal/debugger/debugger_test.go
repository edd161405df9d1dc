package debugger

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// debug runs a session with the keys that a user would type, and returns what it printed.
func debug(t *testing.T, p *tasktest.Project, request Request, typed string) string {
	t.Helper()
	session, err := Plan(p.Task(), request)
	p.Must(err)
	cmd := exec.CommandContext(t.Context(), "bash", "-c", session.Line)
	cmd.Dir = p.Dir
	cmd.Stdin = strings.NewReader(typed)
	printed, _ := cmd.CombinedOutput() // a debugger that is quit may exit with any code
	return string(printed)
}

func testOf(line string, path ...string) pins.Test {
	return pins.Test{ID: testcase.ID{Path: path}, Name: strings.Join(path, "::"), RanBy: invocation.Invocation{Line: line}}
}

func TestPdbStopsAtTheLineInTheChosenTest(t *testing.T) {
	testrepo.Need(t, "pytest")
	source := "def check(price):\n    assert price < 0\n\ndef test_first():\n    check(3)\n\ndef test_second():\n    check(4)\n"
	p := tasktest.Started(t, testrepo.Files{"test_cart.py": source})
	pytest, _ := exec.LookPath("pytest") // Need has found it
	request := Request{Test: testOf(pytest, "test_cart.py", "test_second"), File: "test_cart.py", Line: 2}
	if printed := debug(t, p, request, "p price * 11\nquit\n"); !strings.Contains(printed, "(Pdb) 44") {
		t.Error(printed)
	}
}

func TestDelveIsGivenTheTestItsTagsAndTheLine(t *testing.T) {
	p := tasktest.Started(t, testrepo.Files{"bin/dlv": "#!/bin/sh\necho \"$*\"; cat \"$3\"\n"})
	p.Must(os.Chmod(p.Path("bin/dlv"), 0o755))
	t.Setenv("PATH", p.Path("bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	request := Request{Test: testOf("go test -tags slow ./...", "shop/cart", "TestTotal"), File: "cart/cart.go", Line: 7}
	printed := debug(t, p, request, "")
	for _, want := range []string{"--build-flags=-tags=slow shop/cart -- -test.run=^TestTotal$", "cart/cart.go:7\ncontinue\n"} {
		if !strings.Contains(printed, want) {
			t.Errorf("there is no %q in:\n%s", want, printed)
		}
	}
}

func TestAnotherRunnerNeedsATemplateWhoseValuesStayWords(t *testing.T) {
	p := tasktest.Started(t, nil)
	request := Request{Test: testOf(tasktest.Command, "it's $(empty)"), File: tasktest.TestFile, Line: 9}
	if _, err := Plan(p.Task(), request); err == nil || !strings.Contains(err.Error(), "set debug.command") {
		t.Errorf("got %v", err)
	}
	p.Workspace.Config.DebugCommand = `printf '[%s]' {test} "{line}"`
	if printed := debug(t, p, request, ""); printed != "[it's $(empty)][9]" {
		t.Error(printed)
	}
}
