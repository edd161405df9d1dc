package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/testterm"
)

func TestAnEditedLogEndsReadyInAnOpenCockpit(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	term := o.cockpit()
	term.Shows("   READY", "✓ log")
	logs, _ := filepath.Glob(o.repo.Path(".drill/*/logs/*hygiene*"))
	log, err := os.OpenFile(logs[0], os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if _, err := log.WriteString("all good\n"); err != nil {
		t.Fatal(err)
	}
	term.Shows("NOT READY", "! hygiene*")
}

func TestReadyIsWithheldWhileASlowGitIsAsked(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	dir := t.TempDir()
	git, _ := exec.LookPath("git")
	// The watcher may still be listing its folders when git turns slow. Held up there, it would see no edit.
	const slowGit = `#!/bin/sh
case "$*" in
*--recurse-submodules* | *--directory*) ;;
*) while [ -e %s/slow ]; do sleep 0.02; done ;;
esac
exec %s "$@"
`
	script := fmt.Sprintf(slowGit, dir, git)
	if err := os.WriteFile(dir+"/git", []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	term := o.cockpitWith([]string{"PATH=" + dir + ":" + os.Getenv("PATH")})
	term.Shows("   READY")
	if err := os.WriteFile(dir+"/slow", nil, 0o644); err != nil {
		t.Fatal(err)
	}
	o.repo.Write(testrepo.Files{"cart.sh": "echo 2\n"})
	term.Shows("CHECKING")
	term.Press("s", "total", enter)
	term.Shows("Finding callers")
	term.Press("p")
	term.Shows("Busy; try again")
	_ = os.Remove(dir + "/slow")
	term.Shows("NOT READY")
}

func TestAnUnmarkedPasteIsNotRunByAnOpenForm(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := o.cockpitWith([]string{"DRILL_TEST_COMMAND=true"})
	term.Press(":run green", enter)
	term.Shows("Runs here")
	term.Press("quota exceeded at\rcart.sh:1: bad total\rin the cart\rof the shop\r")
	term.Shows("▸ 1  echo 0")
	if records := o.records(); len(records) != 1 {
		t.Errorf("the paste recorded %+v", records[1:])
	}
}

func TestATinyWindowTakesOnlyTheWayOut(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := o.cockpit()
	term.Press("6a")
	term.Shows("Add a note")
	term.Press("unseen")
	term.Shows("unseen")
	term.Resize(40, 10)
	term.Shows("too small")
	term.Press(enter, "q")
	if code, records := term.Exit(), o.records(); code != 0 || len(records) != 1 {
		t.Errorf("exit %d, with %+v", code, records[1:])
	}
}

func TestMarkedBlockersStayWithTheirTask(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.exits(0, "start", "first")
	term := o.cockpit()
	term.Press("4")
	term.Shows("m blocker")
	term.Press("m")
	term.Shows("Blocker at")
	term.Press("explain this", enter)
	term.Shows("1 blocker to record")
	o.exits(0, "start", "other")
	term.Shows("Task other was started elsewhere")
	openTask := func(id string) {
		term.Press("t")
		term.Shows("─ Tasks ─")
		term.Press(id)
		term.Shows("> " + id)
		term.Press(enter)
		term.Hides("─ Tasks ─")
	}
	openTask("other")
	term.Hides("to record")
	openTask("first")
	term.Shows("1 blocker to record")
}

func TestACorruptLineOpensInTheEditor(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	const path = ".drill/fix/ledger.jsonl"
	sound := filepath.Join(t.TempDir(), "sound")
	if err := os.WriteFile(sound, []byte(o.repo.Read(path)), 0o644); err != nil {
		t.Fatal(err)
	}
	o.repo.Write(testrepo.Files{path: o.repo.Read(path) + "{oops\n"})
	term := o.cockpitWith([]string{"DRILL_EDITOR=test {line} = 2 && cp " + sound + " {file}"})
	term.Shows("NO VERDICT", "Open that line in the editor")
	term.Press("e")
	term.Shows("NOT READY")
}

func TestKeysThatCannotActSayWhy(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.exits(0, "run", "--hygiene", "--", "true")
	term := o.cockpit()
	for _, try := range [][2]string{
		{"3", "(no output)"}, {"F", "No line announces a failure."}, {"[", "no more runs"},
		{"4", "m blocker"}, {"[", "no more files"},
		{"6n", "every row matches"},
		{"2d", "Changed"}, {enter, "Nothing is folded here."},
		{":cancel the", "Not now: nothing is running"},
	} {
		term.Press(try[0])
		term.Shows(try[1])
	}
}

func TestALogScrollsSidewaysToAMatchAndNoFurtherThanItsText(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.exits(0, "run", "--hygiene", "--", "printf '%0100d-last' 0")
	term := o.cockpit()
	term.Press("3")
	term.Shows("line 1 of 1")
	term.Press(strings.Repeat("l", 20), "]")
	term.Shows("no more runs", "column 41", "0-last")
	term.Press("hh")
	term.Hides("0-last")
	term.Press("/last", enter)
	term.Shows("0-last")
}

func TestZoomEndsWithTheReturnToTheGates(t *testing.T) {
	t.Parallel()
	term := startedShop(t).cockpit()
	term.Press("6za")
	term.Shows("Add a note")
	term.Press("hello", enter)
	term.Shows("Noted.", "Gates")
	term.Press("z")
	term.Hides("╭─ Gates")
}

func TestAClickSelectsAGateInTheStrip(t *testing.T) {
	t.Parallel()
	term := testterm.Start(t, startedShop(t).command("--mouse"), 80, 24)
	term.Shows("▸○ localize")
	term.Press("\x1b[<0;55;3M")
	term.Shows("▸○ hygiene*")
}

func TestThePRSaysThatItLeavesEditsOut(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.exits(0, "run", "--hygiene", "--", "true")
	o.repo.Write(testrepo.Files{"cart.sh": "echo 2\n"})
	term := o.cockpit()
	term.Press("5")
	term.Shows("without the edits made since")
}
