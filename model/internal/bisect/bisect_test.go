package bisect

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

type files = testrepo.Files

// past is a project with one commit for each set of files, oldest first, and a task on a branch of its own.
type past struct {
	*tasktest.Project
	commits []string
}

func newPast(t *testing.T, changes ...files) past {
	t.Helper()
	repo := testrepo.New(t, changes[0])
	commits := []string{strings.TrimSpace(repo.Git("rev-parse", "HEAD"))}
	for i, change := range changes[1:] {
		repo.Write(change)
		commits = append(commits, repo.Commit(fmt.Sprintf("Change %d (#%d)", i+1, 101+i)))
	}
	repo.Git("checkout", "-qb", "fix")
	p := past{tasktest.Open(t, repo), commits}
	p.Start(task.StartRequest{})
	return p
}

// shellPast has one commit for each version of the shell project's code, and the new test in the working tree.
func shellPast(t *testing.T, versions ...string) past {
	t.Helper()
	var changes []files
	for i, code := range versions {
		changes = append(changes, files{tasktest.CodeFile: fmt.Sprintf("%s# version %d\n", code, i), tasktest.TestFile: tasktest.Script()})
	}
	p := newPast(t, changes...)
	p.AddTest()
	return p
}

func (p past) try(t *testing.T, r Request) (*Result, error) {
	current := p.Task()
	return Run(t.Context(), current, p.Trials(current), r, func(Progress) {})
}

func (p past) expect(t *testing.T, r Request, want ledger.BisectResult, commit string) *Result {
	t.Helper()
	result, err := p.try(t, r)
	p.Must(err)
	if result.Result != want || result.Commit != commit {
		t.Fatalf("got %q, want %s with %q:\n%s", result.Line, want, commit, p.Notices())
	}
	return result
}

const (
	good, bad = tasktest.FixedCode, tasktest.BuggyCode
	unusable  = "exit 127\n"
)

var inShell = Request{Cmd: tasktest.Command}

func TestTheAnswerNamesThePullRequestAndTheFirstReleaseAndIsRecorded(t *testing.T) {
	t.Parallel()
	p := shellPast(t, good, good, bad, bad, bad)
	for tag, commit := range map[string]int{"v1.8.0": 1, "nightly": 2, "v1.9.0": 3, "v1.10.0": 4} {
		p.Git("tag", tag, p.commits[commit])
	}
	p.Fix()
	result := p.expect(t, inShell, ledger.BisectIntroduced, p.commits[2])
	if want := "introduced by " + p.commits[2][:7] + " (#102), first in v1.9.0"; result.Line != want {
		t.Errorf("got %q, want %q", result.Line, want)
	}
	records := p.Task().Records
	if note := records[len(records)-1]; note.Kind != ledger.KindNote || note.Bisection() == nil || *note.Bisection() != result.Bisection {
		t.Errorf("the last record is %+v", note)
	}
}

func TestCommitsThatCannotBeTestedGiveARange(t *testing.T) {
	t.Parallel()
	p := shellPast(t, good, unusable, unusable, bad, bad)
	result := p.expect(t, inShell, ledger.BisectRange, "")
	if result.From != p.commits[0] || result.To != p.commits[3] || result.OpenEnded {
		t.Errorf("got %+v", result.Bisection)
	}
}

func TestOnlyAWholeHistoryShowsThatItAlwaysFailed(t *testing.T) {
	t.Parallel()
	p := shellPast(t, bad, bad, bad)
	p.expect(t, inShell, ledger.BisectAlways, "")
	p.Write(files{".git/shallow": p.commits[1] + "\n"})
	if result := p.expect(t, inShell, ledger.BisectRange, ""); !result.Shallow || result.To != p.commits[1] {
		t.Errorf("in a shallow clone: %+v", result)
	}
}

func TestAGoodCommitIsTriedFirstAndMustBeOlder(t *testing.T) {
	t.Parallel()
	p := shellPast(t, good, bad, bad, bad)
	result := p.expect(t, Request{Cmd: tasktest.Command, Good: "main~1"}, ledger.BisectIntroduced, p.commits[1])
	if result.Probes[1].Commit != p.commits[2] {
		t.Errorf("the probes were %+v", result.Probes)
	}
	for revision, want := range map[string]string{"main": "is not older", "--all": "is not a commit"} {
		if _, err := Prepare(t.Context(), p.Task(), Request{Cmd: tasktest.Command, Good: revision}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", revision, err)
		}
	}
}

func TestAFlakyTestNamesNoCommit(t *testing.T) {
	t.Parallel()
	mark := shell.Quote(filepath.Join(t.TempDir(), "has-run"))
	passesOnce := "if [ -e " + mark + " ]; then\n" + bad + "else\ntouch " + mark + "\n" + good + "fi\n"
	p := shellPast(t, passesOnce, bad)
	if result, err := p.try(t, inShell); err == nil || !strings.Contains(err.Error(), "does not do the same each time") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAFailureThatTheBranchBrought(t *testing.T) {
	t.Parallel()
	p := shellPast(t, good, good)
	p.Write(files{tasktest.CodeFile: bad})
	if _, err := p.try(t, inShell); err == nil || !strings.Contains(err.Error(), "uncommitted") {
		t.Errorf("before it is committed: %v", err)
	}
	p.expect(t, inShell, ledger.BisectIntroduced, p.Commit("Simplify"))
}

func TestDataThatCameLaterGoesAlong(t *testing.T) {
	t.Parallel()
	p := newPast(t, files{tasktest.CodeFile: good}, files{tasktest.CodeFile: bad}, files{"samples/zero.txt": "0\n"})
	p.Write(files{tasktest.TestFile: tasktest.Script(`check empty "$(last 0)" "$(cat samples/zero.txt)"`)})
	p.expect(t, inShell, ledger.BisectIntroduced, p.commits[1])
}

func TestARunnerThatNamesNoTests(t *testing.T) {
	t.Parallel()
	p := shellPast(t, good, bad, bad)
	p.expect(t, Request{Cmd: `. ./list.sh; last 0; [ "$(last 0)" = 0 ]`}, ledger.BisectIntroduced, p.commits[1])
}

func TestAGoTestGoesBackWithoutItsFile(t *testing.T) {
	t.Parallel()
	code := func(empty int) string {
		return fmt.Sprintf("package cart\n\nimport \"fmt\"\n\nfunc Total() int { _ = fmt.Sprintf(\"%%d\"); return %d }\n", empty)
	}
	p := newPast(t,
		files{"cart.go": code(0)}, // it has no go.mod, and go vet refuses it
		files{"go.mod": "module example.com/cart\n\ngo 1.12\n", "cart.go": code(-1), "old_test.go": "package cart\n\nvar _ = gone()\n"},
		files{"go.mod": "module example.com/cart\n\ngo 1.22\n", "cart.go": "package cart\n\nfunc Total() int { return -1 }\n", "old_test.go": "package cart\n"},
		files{"fee.go": "package cart\n\nfunc Fee() int { return -1 }\n"},
	)
	p.Write(files{"cart_test.go": `package cart

import (
	"strconv"
	"testing"
)

func TestTotal(t *testing.T) {
	for range -Total() { // it needs Go 1.22
		t.Errorf("got %d", Total())
	}
}

func TestFee(t *testing.T) { t.Error(strconv.Itoa(Fee())) }
`})
	p.expect(t, Request{}, ledger.BisectIntroduced, p.commits[1])
	if result := p.expect(t, Request{Test: "TestFee"}, ledger.BisectSinceAdded, p.commits[3]); result.Lacks != "Fee" {
		t.Errorf("got %q", result.Line)
	}
}

func TestAPythonTestGoesBackWithoutItsFile(t *testing.T) {
	t.Parallel()
	const fee = "def fee():\n    return -1\n"
	for runner, cmd := range map[string]string{"python3": "python3 -m unittest -v test_cart", "pytest": "pytest test_cart.py"} {
		t.Run(runner, func(t *testing.T) {
			t.Parallel()
			testrepo.Need(t, runner)
			p := newPast(t,
				files{"cart.py": "def total():\n    return 0\n", "setup.cfg": "[tool:pytest]\naddopts = --gone\n"},
				files{"cart.py": "def total():\n    return {}['old']\n"},
				files{"cart.py": "def total():\n    return {}['new']\n"},
				files{"cart.py": fee + "def total():\n    return price()\ndef price():\n    return {}['new']\n", "setup.cfg": "[tool:pytest]\n"},
			)
			p.Write(files{"test_cart.py": `import unittest
from cart import fee, total

class Cart(unittest.TestCase):
    def test_fee(self):
        self.assertEqual(fee(), 0)

    def test_total(self):
        self.assertEqual(total(), 0)
`})
			result := p.expect(t, Request{Cmd: cmd, Test: "test_total"}, ledger.BisectIntroduced, p.commits[2])
			if !strings.Contains(result.EarlierFailure, "'old'") {
				t.Errorf("the earlier failure is %q", result.EarlierFailure)
			}
			p.expect(t, Request{Cmd: cmd, Test: "test_fee"}, ledger.BisectSinceAdded, p.commits[3])
		})
	}
}

func TestANodeTestGoesBackWithItsFile(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "node")
	p := newPast(t,
		files{"package.json": "{}", "cart.js": "exports.total = () => 0\n"},
		files{"cart.js": "exports.total = () => -1\n"},
		files{"cart.js": "exports.fee = () => -1\nexports.total = () => -1\n"},
	)
	p.Write(files{"cart.test.js": `const test = require('node:test')
const assert = require('node:assert')
const cart = require('./cart.js')
test('an empty total', () => assert.equal(cart.total(), 0))
test('no fee', () => assert.equal(cart.fee(), 0))
`})
	p.expect(t, Request{Test: "an empty total"}, ledger.BisectIntroduced, p.commits[1])
	p.expect(t, Request{Test: "no fee"}, ledger.BisectSinceAdded, p.commits[2])
}

func TestARustTestGoesBackWithoutTheCodeInItsFile(t *testing.T) {
	t.Parallel()
	testrepo.Need(t, "cargo")
	const broken = "pub fn total() -> i32 { -1 }\n"
	p := newPast(t,
		files{"Cargo.toml": "[package]\nname = \"cart\"\nversion = \"0.1.0\"\n", ".gitignore": "target\nCargo.lock\n", "src/lib.rs": "pub fn total() -> i32 { 0 }\n"},
		files{"src/lib.rs": broken},
		files{"src/lib.rs": "// A cart.\n" + broken},
	)
	p.Write(files{"src/lib.rs": p.Read("src/lib.rs") + "#[cfg(test)]\nmod tests {\n    #[test]\n    fn empty() { assert_eq!(super::total(), 0); }\n}\n"})
	p.expect(t, Request{Cmd: "cargo test --offline --lib"}, ledger.BisectIntroduced, p.commits[1])
}
