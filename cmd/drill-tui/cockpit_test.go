package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/internal/testterm"
	"github.com/drill-tui/drill-tui/ledger"
)

const (
	enter  = testterm.Enter
	escape = testterm.Escape
)

func (o operator) cockpit(args ...string) *testterm.Terminal {
	o.t.Helper()
	return o.cockpitWith(nil, args...)
}

func (o operator) cockpitWith(env []string, args ...string) *testterm.Terminal {
	o.t.Helper()
	cmd := o.command(args...)
	cmd.Env = append(cmd.Env, env...)
	term := testterm.Start(o.t, cmd, 120, 36)
	term.Shows("? help")
	return term
}

func startedShop(t *testing.T) operator {
	o := fixedShop(t)
	o.exits(0, "start")
	return o
}

func (o operator) count(kind ledger.Kind) int {
	return len(slices.DeleteFunc(o.records(), func(record ledger.Record) bool { return record.Kind != kind }))
}

// enterAt presses Enter at each prompt in turn.
func enterAt(term *testterm.Terminal, prompts ...string) {
	for _, prompt := range prompts {
		term.Shows(prompt)
		term.Press(enter)
	}
}

// enterUntilTheWrongFixIsCaught takes the demo from its panic to the test that its first fix breaks.
func enterUntilTheWrongFixIsCaught(term *testterm.Terminal) {
	enterAt(term,
		"enter record   b blast", "Record as localize?", "enter find what depends on it", "Record as blast?",
		"enter add an edge case", "Add an edge case", "enter write the test   p", "Demo: write the test",
		"enter run the test on base", "Run red", "enter find the suspects   p", "Demo: find the suspects",
	)
	term.Shows("Recorded the first suspects", "Average: run by the failing test")
	enterAt(term, "enter find the commit   p", "Demo: find the commit")
	term.Shows("Bisect: introduced by", "Reuse Total in Average")
	enterAt(term, "enter try a first fix   p", "Demo: try a first fix", "Not proven")
	term.Shows("breaks other tests", "TestReceiptOfARefund", "enter undo it, and watch   w")
}

func TestTheDemoIsDrilledByEnterAndOneVerdict(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "shop")
	term := testterm.Start(t, exec.Command("drill-tui", "demo", dir), 120, 36)
	term.Shows("integer divide by zero", "▸ 15", "Cart.Average")
	enterUntilTheWrongFixIsCaught(term)
	term.Press(enter)
	enterAt(term, "Demo: undo it, and watch", "watching ✗", "Demo: apply the right fix")
	term.Shows("watching ✗✓")
	enterAt(term,
		"enter run it again", "enter run the other tests", "enter run the linter", "Run hygiene",
		"enter commit the change", "Commit 2 files", "enter review the change", "enter verdict", "Record your review",
	)
	term.Shows("Choose PASS or FAIL: press space")
	term.Press(" ")
	enterAt(term, "● PASS", "enter preview the PR", "preview, not recorded", "Record the PR body?")
	term.Shows("✓ recorded", "   READY", "self-reviewed")
	term.Press("q")
	if code := term.Exit(); code != 0 {
		t.Errorf("exit %d", code)
	}
	if out, err := exec.Command("drill-tui", "-C", dir, "gate", "--json").Output(); err != nil || strings.Contains(string(out), `"ok":false`) {
		t.Errorf("%v: %s", err, out)
	}
}

func TestEnterLeadsFromNoTaskToAProof(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	term := o.cockpitWith([]string{"DRILL_TEST_COMMAND=" + shopTest})
	enterAt(term,
		"enter start a task", "Start a task", "enter name the faulty code", "Name the faulty code", "enter find what depends on it",
		"Record as blast?", "enter add an edge case", "Add an edge case", "enter run the test on base", "Prove the fix", "Proven",
	)
	term.Shows("✓ red*", "✓ green*", "exit code only", "enter run the linter")
	o.lacks("hygiene", "review")
}

func TestAnEditTurnsGreenStaleAndEnterRunsItAgain(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	term := o.cockpit()
	term.Shows("   READY", "Brief")
	o.repo.Write(testrepo.Files{"lib/new/extra.sh": "true\n"})
	term.Shows("NOT READY", "! green*    stale", "lib/new/extra.sh changed")
	// The command is the ledger's, so the cockpit asks once, and only once.
	enterAt(term, "enter run it again", "Run this command?")
	term.Shows("✓ green*")
	o.repo.Write(testrepo.Files{"lib/new/extra.sh": "true # edited\n"})
	term.Shows("! green*    stale")
	enterAt(term, "enter run it again")
	term.Shows("✓ green*")
}

func TestADoubtIsWaivedWithAReason(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	o.exits(1, "review", "--verdict", "FAIL", "--summary", "No.")
	o.exits(0, "review", "--verdict", "PASS")
	term := o.cockpit()
	term.Shows("! review*   contradicted")
	term.Press("w")
	enterAt(term, "Waive contradicted on review")
	term.Shows("A waiver needs a reason.")
	term.Press("talked it over", enter)
	term.Shows("~ review*   waived", "   READY")
}

func TestAnUnmarkedPasteIsAFailureAndNotKeys(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := o.cockpit()
	term.Press("quota exceeded at\r\rcart.sh:1: bad total\r\r\r\r")
	term.Shows("▸ 1  echo 0")
	if records := o.records(); len(records) != 1 {
		t.Errorf("the paste recorded %+v", records[1:])
	}
	term.Paste("no frames in this\ntext\n")
	term.Shows("That text has no frames", "▸ 1  echo 0")
}

func TestAPipeOpensOnItsFrames(t *testing.T) {
	t.Parallel()
	cmd := startedShop(t).command()
	cmd.Stdin = strings.NewReader("tests/cart.sh:1: got 1\n")
	term := testterm.Start(t, cmd, 80, 24)
	term.Shows("got=$(sh cart.sh)")
	term.Press("q")
	if code := term.Exit(); code != 0 {
		t.Errorf("exit %d", code)
	}
}

func TestALogIsSearchedAndKeepsItsPlaceWhenResized(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.exits(1, "run", "-q", "--arm", "base", "--", `seq -f 'row %.0f.' 200000 | sed 's/^row 1234[.]/--- FAIL: TestCart (0.00s)/'; exit 1`)
	term := o.cockpit()
	term.Press("3")
	term.Shows("Failed on the base")
	term.Press("L")
	term.Shows("of 200000")
	term.Press("G")
	term.Shows("row 200000.", "of 200000")
	term.Press("F")
	term.Shows("▸ --- FAIL: TestCart", "row 1235.")
	term.Press("/ROW", enter)
	term.Shows("No line has")
	term.Press("/row 77777.", enter)
	term.Shows("▸ row 77777.", "line 77770 of")
	for _, size := range [][2]int{{20, 5}, {200, 50}, {80, 24}} {
		term.Resize(size[0], size[1])
	}
	term.Shows("▸ row 77777.", "line 77770 of", "○ localize ○ blast")
	term.Press("y")
	term.Shows("Copied")
	if !strings.Contains(term.Raw(), "\x1b]52;c;") {
		t.Error("nothing was sent to the terminal's clipboard")
	}
}

func TestQuittingLeavesARunGoingAndAnotherCockpitCancelsIt(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	first := o.cockpitWith([]string{"DRILL_TEST_COMMAND=echo begun-$((1+1)); sleep 600"})
	first.Press(":run green", enter)
	enterAt(first, "Command (configured)")
	first.Shows("begun-2", "● green*")
	first.Press("q")
	first.Shows("Still running")

	second := o.cockpit()
	second.Shows("begun-2")
	second.Press("p")
	second.Shows("A run is in progress")
	second.Press("x")
	enterAt(second, "Cancel the run?")
	second.Shows("○ green*", "cancelled")
	if o.count(ledger.KindTest) != 0 {
		t.Error("a cancelled run was recorded as a test")
	}
}

func TestAPartnerMarksABlocker(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := o.cockpit()
	term.Press("4")
	term.Shows("1 + echo 0")
	term.Press("/echo 0", enter, "m")
	term.Shows("Blocker at cart.sh:1")
	term.Press("You forgot the tax")
	term.Shows("you forgot")
	term.Press(testterm.Clear, "The tax is missing", enter, "q")
	term.Shows("Quit without recording your review?")
	term.Press(escape)
	term.Shows("1 blocker to record", "enter verdict")
	term.Press(enter)
	term.Shows("● undecided")
	term.Press(" ")
	term.Shows("● PASS")
	term.Press(" ")
	term.Shows("● FAIL")
	term.Press(testterm.Tab, testterm.Tab, testterm.Tab, testterm.Clear, "Partner", enter)
	term.Shows("✗ review*   1 blocker", "Partner")

	o.repo.Write(testrepo.Files{"tax.sh": "echo 19\n"})
	o.repo.Commit("Add the tax")
	term.Press("4")
	term.Shows("3 files")
	term.Press("v")
	term.Shows("1 file", "since the failed review")
}

func TestAVagueTitleComesBackAndRecordsNothing(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	term := o.cockpit()
	term.Press("5")
	enterAt(term, "How it was verified")
	term.Shows("Record the PR body?")
	term.Press(testterm.Clear, "fix stuff", enter)
	term.Shows("blocker", "Record the PR body?")
	if o.count(ledger.KindPR) != 0 {
		t.Fatal("a blocked body was recorded")
	}
	term.Press(testterm.Clear, "Return zero for an empty cart", enter)
	term.Shows("✓ recorded", "✓ pr")
}

func TestOpeningAnUnrecordedPRRecordsItAndGoesOn(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.becomesReady()
	o.repo.Git("remote", "add", "origin", "https://github.com/acme/shop.git")
	programs := t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "gh"), []byte("#!/bin/sh\nexit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	term := o.cockpitWith([]string{"PATH=" + programs + ":" + os.Getenv("PATH")})
	term.Press("5")
	term.Shows("How it was verified")
	term.Press("o")
	enterAt(term, "Record the PR body first?")
	term.Shows("Open the pull request?", "Repository: github.com/acme/shop", "fix, in github.com/acme/shop", "gh pr create", "✓ pr")
}

func TestReadOnlyChangesNothing(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	before := o.repo.Read(".drill/fix/ledger.jsonl")
	term := o.cockpit("--read-only")
	for _, keys := range []string{"p", "4" + enter, "5" + enter, "6a"} {
		term.Press(escape)
		term.Hides("This cockpit is read-only.")
		term.Press(keys)
		term.Shows("This cockpit is read-only.")
	}
	if o.repo.Read(".drill/fix/ledger.jsonl") != before {
		t.Error("the ledger changed")
	}
}

func TestNotesTodosAndAnotherTask(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.exits(0, "start", "older", "--goal", "The older goal")
	o.exits(0, "start")
	term := o.cockpit()
	term.Press("6a")
	term.Shows("Add a note")
	term.Press("ask about rounding", enter)
	term.Shows("note     ask about rounding", "Noted.")
	term.Press("T")
	term.Shows("Add a todo")
	term.Press("check refunds", enter)
	term.Hides("Add a todo")
	term.Shows("check refunds")
	term.Press("t")
	term.Shows("─ Tasks ─", "task fix")
	term.Press("older", enter)
	term.Shows("drill  The older goal")
}

func TestABadConfigurationIsExplainedUntilFixed(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.repo.Write(testrepo.Files{".drill.toml": "\nthme = 'dark'\n"})
	term := o.cockpit()
	term.Shows("NO VERDICT", ".drill.toml:2", `"theme"`)
	o.repo.Write(testrepo.Files{".drill.toml": "ascii = true\n[keys]\nquit = 'Q'\n"})
	term.Shows("+- Gates", "Q quit")
	if strings.ContainsFunc(term.Text(), func(r rune) bool { return r > '~' }) {
		t.Errorf("not ASCII:\n%s", term.Text())
	}
	term.Press("Q")
	term.Exit()
}

func TestTheEditorOpensAtTheFrame(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	opened := filepath.Join(o.temp, "opened")
	term := o.cockpitWith([]string{"DRILL_EDITOR=echo {line} {file} > " + opened})
	term.Paste("tests/cart.sh:1: got 1\n")
	term.Shows("got=$(sh cart.sh)")
	term.Press("e")
	testrepo.Eventually(t, "the editor", func() bool {
		line, _ := os.ReadFile(opened)
		return string(line) == "1 "+o.repo.Path("tests/cart.sh")+"\n"
	})
}

func TestNoColorSendsNoColour(t *testing.T) {
	t.Parallel()
	term := startedShop(t).cockpitWith([]string{"NO_COLOR=yes"}, "--theme", "dark")
	term.Press("4")
	term.Shows("echo 0")
	for _, colour := range []string{"38;", "48;", "[31m", "[36m", "]11;"} {
		if strings.Contains(term.Raw(), colour) {
			t.Errorf("sent %q", colour)
		}
	}
}

func TestTheMouseIsOptIn(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	if strings.Contains(o.cockpit().Raw(), "?1002h") {
		t.Error("the mouse was taken unasked")
	}
	term := o.cockpit("--mouse")
	for _, at := range [][2]int{{10, 9}, {70, 2}} { // the hygiene gate, and the Review tab
		term.Press(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", at[0], at[1]))
	}
	term.Shows("No linter has been run.", "1 + echo 0")
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		term := o.cockpit()
		if err := term.Cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if code := term.Exit(); code != 0 {
			t.Errorf("%v: exit code %d", signal, code)
		}
		for what, sequence := range map[string]string{"leave the alternate screen": "\x1b[?1049l", "end bracketed paste": "\x1b[?2004l"} {
			if !strings.Contains(term.Raw(), sequence) {
				t.Errorf("%v: the cockpit did not %s", signal, what)
			}
		}
	}
}

func TestOutsideARepositoryTheCockpitSaysWhatToDo(t *testing.T) {
	t.Parallel()
	term := testterm.Start(t, exec.Command("drill-tui", "-C", t.TempDir()), 120, 24)
	if code := term.Exit(); code != 2 || !strings.Contains(term.Text(), "not in a git repository; change to one") {
		t.Errorf("exit %d:\n%s", code, term.Text())
	}
}

func TestLogFollowsNewRecords(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := testterm.Start(t, o.command("log", "--follow", "--kind", "note"), 120, 24)
	term.Shows("base main")
	o.exits(0, "record", "note", "--text", "from a partner")
	term.Shows("from a partner")
	term.Press("\x03")
	if code := term.Exit(); code != 0 || strings.Count(term.Text(), "base main") != 1 {
		t.Errorf("exit %d:\n%s", code, term.Text())
	}
}

func TestThePluginsRunStreamsBeforeItHasARecord(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	term := o.cockpit()
	term.Press("3")
	for _, output := range []string{"compiling\n", "compiling\n--- FAIL: TestCart (0.00s)\n"} {
		o.repo.Write(testrepo.Files{".drill/fix/logs/20260925T090007-test-base.log": output})
		term.Shows(strings.Fields(output)...)
	}
	term.Shows(" red ", "no record yet")
}

func TestTheDemoPlaysItselfWithoutATerminal(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("drill-tui", "demo").CombinedOutput()
	rest := string(out)
	for _, want := range []string{
		"Suspect 1: Cart.Average", "Reuse Total in Average", "Not proven.", "Watch: ", "Watch: ", "Proven.", "none newly failing",
		"Closes #296", "empty-cart READY (4 of 4 required)",
	} {
		var isThere bool
		if _, rest, isThere = strings.Cut(rest, want); err != nil || !isThere {
			t.Fatalf("%v, and no %q in its place in:\n%s", err, want, out)
		}
	}
}

func TestInterruptingACommitHookReturnsToTheForm(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.repo.Write(testrepo.Files{"tax.sh": "echo 19\n", ".git/hooks/pre-commit": "#!/bin/sh\necho hook-began; sleep 600\n"})
	if err := os.Chmod(o.repo.Path(".git/hooks/pre-commit"), 0o755); err != nil {
		t.Fatal(err)
	}
	term := o.cockpit()
	term.Press("c")
	term.Shows("Commit 1 file")
	term.Press("Add the tax", enter)
	term.Shows("hook-began")
	term.Press("\x03")
	term.Shows("Git made no commit", "Add the tax")
}

// The SIGINT of a ctrl+c in a hook or an editor may arrive after the cockpit has the terminal back.
func TestALateInterruptLeavesTheCockpitOpen(t *testing.T) {
	t.Parallel()
	o := startedShop(t)
	o.repo.Write(testrepo.Files{"tax.sh": "echo 19\n"})
	term := o.cockpit()
	for range 3 {
		term.Press("c")
		term.Shows("Commit 1 file")
		if err := term.Cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		term.Press(escape)
		term.Hides("Commit 1 file")
	}
	if err := term.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if code := term.Exit(); code != 0 {
		t.Errorf("exit code %d after SIGTERM", code)
	}
}

func TestALinterThatFailsOnBaseTooIsNoDeadEnd(t *testing.T) {
	t.Parallel()
	o := fixedShop(t)
	o.exits(0, "prove", "--", shopTest)
	o.exits(1, "run", "--hygiene", "--", "echo 'cart.sh:1: no licence'; false")
	term := o.cockpit()
	enterAt(term, "enter run the linter", "It failed on this code")
	term.Shows("✓ hygiene*")
}
