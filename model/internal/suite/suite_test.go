package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/evidence"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

const (
	// breakingFix also turns last 5 from 4 into 14.
	breakingFix = "last() { echo $(($1 > 0 ? $1 - 1 + $1 * ($1 - 3) : 0)); }\n"
	checkFive   = `check five "$(last 5)" 4`
	checkEmpty  = `check empty "$(last 0)" 0`
)

// changed has a base with these checks among its tests, and the code and the checks of a change in the working tree.
func changed(t *testing.T, oldChecks []string, code string, newChecks ...string) *tasktest.Project {
	t.Helper()
	p := tasktest.Started(t, testrepo.Files{tasktest.TestFile: tasktest.Script(oldChecks...)})
	p.Write(testrepo.Files{tasktest.CodeFile: code, tasktest.TestFile: tasktest.Script(newChecks...)})
	return p
}

func run(t *testing.T, p *tasktest.Project, cmd string) *Result {
	t.Helper()
	current := p.Task()
	result, err := RunAlone(t.Context(), current, p.Trials(current), Request{Cmd: cmd})
	p.Must(err)
	return result
}

func TestEachFailureIsHeldAgainstTheBase(t *testing.T) {
	t.Parallel()
	const hopeless = "check hopeless 1 2"
	type checks = []string
	for name, tc := range map[string]struct {
		old  checks
		code string
		now  checks
		ok   bool
		line string
	}{
		"all pass":            {nil, tasktest.FixedCode, checks{checkEmpty}, true, "2 passed · none newly failing"},
		"broken":              {checks{checkFive}, breakingFix, checks{checkFive}, false, "1 passed · newly failing: five"},
		"failing on the base": {checks{hopeless}, tasktest.FixedCode, checks{hopeless}, true, "1 passed · none newly failing · 1 fails on the base too"},
		"new and failing":     {nil, tasktest.FixedCode, checks{hopeless}, false, "1 passed · newly failing: hopeless"},
		"rewritten":           {checks{checkFive}, breakingFix, checks{`check five "$(last 5)" 14`}, true, "2 passed · none newly failing · 1 rewritten"},
		"loosened":            {checks{checkFive}, breakingFix, checks{"check five 4 4"}, false, "2 passed · none newly failing · weakened: five"},
		"removed":             {checks{checkFive}, breakingFix, nil, false, "1 passed · none newly failing · weakened: five"},
		"removed harmlessly":  {checks{checkFive}, tasktest.FixedCode, nil, true, "1 passed · none newly failing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := run(t, changed(t, tc.old, tc.code, tc.now...), tasktest.Command)
			if result.OK != tc.ok || !result.Complete || result.Line != tc.line {
				t.Errorf("ok is %v, with %q; want %q", result.OK, result.Line, tc.line)
			}
		})
	}
}

func TestATestThatFailsOnlyOnceIsFlaky(t *testing.T) {
	t.Parallel()
	marker := filepath.Join(t.TempDir(), "ran")
	check := fmt.Sprintf(`check warm "$(test -e '%s' && echo yes)" yes; touch '%[1]s'`, marker)
	result := run(t, changed(t, []string{check}, tasktest.FixedCode, check), tasktest.Command)
	if !result.OK || fmt.Sprint(result.Flaky) != "[warm]" {
		t.Errorf("got %+v", result)
	}
}

func TestAnUnchangedBaseRunsOnceAndEveryRunIsANote(t *testing.T) {
	t.Parallel()
	seen := filepath.Join(t.TempDir(), "seen")
	cmd := fmt.Sprintf("cat %s >>'%s'; %s", tasktest.CodeFile, seen, tasktest.Command)
	p := changed(t, []string{checkFive}, breakingFix, checkFive)
	run(t, p, cmd)
	p.Write(testrepo.Files{tasktest.CodeFile: "# Second try.\n" + breakingFix})
	if result := run(t, p, cmd); fmt.Sprint(result.Broken) != "[five]" {
		t.Errorf("got %+v", result)
	}
	codes, err := os.ReadFile(seen)
	p.Must(err)
	if onBase, withFix := strings.Count(string(codes), tasktest.BuggyCode), strings.Count(string(codes), breakingFix); onBase != 1 || withFix != 4 {
		t.Errorf("it ran %d times on the base and %d times with a fix, want 1 and 4", onBase, withFix)
	}
	for _, record := range p.Task().Records {
		if record.Kind != ledger.KindNote {
			t.Errorf("the plugin would judge this: %s", record.Raw())
		}
	}
}

func TestARunnerThatNamesNoTestsIsComparedByExitCode(t *testing.T) {
	t.Parallel()
	for cmd, want := range map[string]string{
		"true":                 "none newly failing · compared by exit code only",
		"! grep -q 0 list.sh":  "newly failing: `! grep -q 0 list.sh` · compared by exit code only",
		"false":                "none newly failing · 1 fails on the base too · compared by exit code only · incomplete: `false` fails on the base too",
		"no-such-test-program": "0 passed · none newly failing · incomplete: `no-such-test-program` could not start",
	} {
		t.Run(cmd, func(t *testing.T) {
			t.Parallel()
			if got := run(t, changed(t, nil, tasktest.FixedCode), cmd).Line; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAnOldFailureThatStopsTheRunLeavesItIncomplete(t *testing.T) {
	t.Parallel()
	const hopeless = "check hopeless 1 2"
	result := run(t, changed(t, []string{hopeless}, tasktest.FixedCode, hopeless), tasktest.Command+" --bail")
	if !result.OK || result.Complete || !strings.Contains(result.Line, "stops at a failure") {
		t.Errorf("got %+v", result)
	}
}

func TestWhatTheBudgetCutsShortIsIncompleteAndNotBroken(t *testing.T) {
	t.Parallel()
	p := changed(t, nil, tasktest.FixedCode)
	current := p.Task()
	change, err := presentChange(t.Context(), current, Request{})
	p.Must(err)
	scratch, err := p.Trials(current).OpenScratch(t.Context())
	p.Must(err)
	defer scratch.Close()
	result, err := New(t.Context(), current, scratch, change).Run(t.Context(), Request{Cmd: "sleep 600"}, 50*time.Millisecond)
	p.Must(err)
	if !result.OK || result.Complete || !strings.Contains(result.Line, "incomplete: `sleep 600`") {
		t.Errorf("got %+v", result)
	}
}

func TestItNeedsAChangeAndACommand(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	if _, err := Prepare(t.Context(), p.Task(), Request{Cmd: "true"}); err == nil || !strings.Contains(err.Error(), "nothing differs from the base") {
		t.Errorf("with no change: %v", err)
	}
	p.Fix()
	if _, err := Prepare(t.Context(), p.Task(), Request{}); !errors.Is(err, ErrNoCommand) {
		t.Errorf("with no command: %v", err)
	}
	p.Workspace.Config.SuiteCommand = "make all-tests"
	if cmd, err := Prepare(t.Context(), p.Task(), Request{}); err != nil || cmd != "make all-tests" {
		t.Errorf("with suite.command: %q, %v", cmd, err)
	}
}

func TestATestThatTwoCommandsRunCountsOnce(t *testing.T) {
	t.Parallel()
	p := changed(t, []string{checkFive}, breakingFix, checkFive)
	twice := []invocation.Invocation{{Line: tasktest.Command}, {Line: tasktest.Command}}
	line := invocation.ShellLine(twice)
	p.Must(evidence.Append(t.Context(), p.Task(), ledger.Record{Kind: ledger.KindNote, Text: "earlier", Cmd: line, Invocations: twice}))
	if result := run(t, p, line); result.Line != "1 passed · newly failing: five" {
		t.Errorf("got %q", result.Line)
	}
}
