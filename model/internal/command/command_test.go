package command

import (
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

func expect(t *testing.T, p *tasktest.Project, id gate.ID, start string, origin Origin) {
	t.Helper()
	got, err := For(t.Context(), p.Task(), id)
	if err != nil || !strings.HasPrefix(got.Line, start) || got.Origin != origin {
		t.Errorf("%s: got %+v, %v; want %q, %s", id, got, err, start, origin)
	}
}

func TestTheLastCommandComesBeforeTheConfiguredOneAndThatBeforeAGuess(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	expect(t, p, gate.Hygiene, "git diff --check "+git.Short(p.Git("rev-parse", "main")), FromGuess)
	p.Write(testrepo.Files{"list.cmd": "echo 1\r\n"})
	expect(t, p, gate.Hygiene, "git -c core.whitespace=cr-at-eol diff --check", FromGuess)
	p.Write(testrepo.Files{"go.mod": "module list\n"})
	expect(t, p, gate.Red, "go test", FromGuess)
	expect(t, p, gate.Hygiene, "go vet", FromGuess)

	p.Workspace.Config.TestCommand = "make test"
	p.Workspace.Config.HygieneCommand = "make lint"
	expect(t, p, gate.Red, "make test", FromConfig)
	expect(t, p, gate.Hygiene, "make lint", FromConfig)

	p.Record(trial.Red, "false")
	p.Record(trial.Hygiene, "true")
	expect(t, p, gate.Green, "false", FromLedger)
	expect(t, p, gate.Hygiene, "true", FromLedger)
}

func TestAGreenThatRanAnotherTestGoesBackToRedsCommand(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, testrepo.Files{"tests/old.sh": tasktest.Script()})
	p.AddTest()
	p.Record(trial.Red, tasktest.Command)
	p.Fix()
	p.Record(trial.Green, "sh tests/old.sh")
	expect(t, p, gate.Green, tasktest.Command, FromLedger)
}

func TestARunForAnotherChangeIsNotRepeated(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	p.Workspace.Config.TestCommand = "make test"
	p.Fix()
	p.Record(trial.Green, tasktest.Command)
	p.Write(testrepo.Files{tasktest.CodeFile: tasktest.BuggyCode, "sum.sh": "echo 0\n"})
	expect(t, p, gate.Red, "make test", FromConfig)
}

func TestALineStandsForTheInvocationsThatItWasMadeOf(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	guess := []invocation.Invocation{{Dir: "a", Line: "make one"}, {Dir: "b", Line: "make two"}}
	line := invocation.ShellLine(guess)
	got := Invocations(p.Task(), Command{Line: line, JUnit: p.Path("out.xml"), Timeout: time.Minute}, guess)
	if len(got) != 2 || got[1].Dir != "b" || got[1].Results != "out.xml" || got[1].Timeout != time.Minute {
		t.Errorf("got %+v", got)
	}
	if guess[1].Timeout != 0 {
		t.Error("the guess itself was changed")
	}
	if got := Invocations(p.Task(), Command{Line: line + " -k"}, guess); len(got) != 1 {
		t.Errorf("an edited line gave %+v", got)
	}
}

func TestThePluginsRunIsRepeatedWhereItsTaskWasStarted(t *testing.T) {
	t.Parallel()
	p := tasktest.New(t, nil)
	p.Start(task.StartRequest{Repo: "tests"})
	const ledgerFile = ".drill/fix/ledger.jsonl"
	p.Write(testrepo.Files{ledgerFile: p.Read(ledgerFile) + `{"v":1,"kind":"test","arm":"base","exit":1,"cmd":"sh list.sh"}` + "\n"})
	expect(t, p, gate.Green, "cd ./tests && sh list.sh", FromLedger)
}

func TestARunInPlaceIsGuessedAsNarrowlyAsAProof(t *testing.T) {
	t.Parallel()
	const old = "package list\n\nfunc TestOld(t *testing.T) {\n}\n"
	p := tasktest.Started(t, testrepo.Files{"go.mod": "module list\n", "list_test.go": old})
	p.Write(testrepo.Files{"list_test.go": old + "\nfunc TestNew(t *testing.T) {\n}\n"})
	expect(t, p, gate.Red, "go test . -run '^TestNew$'", FromGuess)
}
