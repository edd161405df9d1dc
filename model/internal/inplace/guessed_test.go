package inplace

import (
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/judge"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/runner"
)

func TestGuessedHygieneChecksTheFormatAlthoughTheLinterHasOldFindings(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "gofmt")
	p := tasktest.Started(t, testrepo.Files{
		"go.mod": "module list\n\ngo 1.22\n",
		"old.go": "package list\n\nfunc old(n int)  { n = n }\n", // both checks find fault with this
	})
	lint := func(changed testrepo.Files) (exit int, excerpt string) {
		p.Write(changed)
		result := run(t, p, Request{Gate: gate.Hygiene})
		return result.Exit, result.Excerpt
	}
	if exit, excerpt := lint(testrepo.Files{"new.go": "package  list\n"}); exit == 0 || strings.TrimSpace(excerpt) != "new.go" {
		t.Errorf("unformatted code: exit %d with %q", exit, excerpt)
	}
	if exit, excerpt := lint(testrepo.Files{"new.go": "package list\n", "sub/a.go": "package  sub\n"}); exit == 0 || strings.TrimSpace(excerpt) != "sub/a.go" {
		t.Errorf("a file that came after the first guess: exit %d with %q", exit, excerpt)
	}
	if exit, excerpt := lint(testrepo.Files{"sub/a.go": "package sub\n", "old.go": p.Read("old.go") + "\nvar a int\n"}); exit != 0 {
		t.Errorf("a good change: exit %d with %q", exit, excerpt)
	}
	verdict, err := judge.Audit(t.Context(), p.Task())
	p.Must(err)
	if hygiene := verdict.Gate(gate.Hygiene); !hygiene.OK {
		t.Errorf("the earlier guesses still count: %+v", hygiene.Doubts)
	}
}

func TestALinterThatFailsBeforeItReadsTheCodeIsNoCheck(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "gofmt", "make")
	const broken = "sh -c 'echo Error: cannot load the settings; exit 3'"
	p := tasktest.Started(t, testrepo.Files{"go.mod": "module list\n\ngo 1.22\n", "Makefile": "lint:\n\t@" + broken + "\n", "old.go": "package  list\n"})
	p.Write(testrepo.Files{"old.go": "package  list\n\nvar a int\n"})
	if guessed := run(t, p, Request{Gate: gate.Hygiene}); guessed.Exit != 0 || !strings.HasPrefix(guessed.Cmd, "go vet . && ! gofmt") {
		t.Errorf("the guess should go on without make: %+v", guessed)
	}
	if typed := run(t, p, Request{Gate: gate.Hygiene, Cmd: broken, NewOnly: true}); typed.Exit != 3 || typed.Outcome != runner.NotRun {
		t.Errorf("got %+v", typed)
	}
}

func TestAnAcceptedGuessIsRecordedAsAGuess(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "make")
	p := tasktest.Started(t, testrepo.Files{"Makefile": "test:\n\tfalse\n"})
	for line, want := range map[string]bool{"make test": true, "false": false} {
		run(t, p, Request{Gate: gate.Red, Cmd: line})
		if got := gate.Deciding(gate.Red, p.Task().Records).Guessed; got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}
