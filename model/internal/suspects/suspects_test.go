package suspects

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
	"github.com/drill-tui/drill-tui/model/internal/tasktest"
	"github.com/drill-tui/drill-tui/model/internal/trial"
)

func TestMain(m *testing.M) { tasktest.Main(m) }

// Each shop gives a price in three steps. The second is wrong for a negative number, and the third then crashes.
// The failing test is named after the third, so that only coverage leads to the second.
const (
	goShop = `package shop

func Price(n int) int { return pad(clamp(n)) }

func clamp(n int) int {
	if n < 0 {
		return n * 2
	}
	return n
}

func pad(n int) int { return len(make([]int, n)) }
`
	goTests = `package shop

import "testing"

func TestPad(t *testing.T) {
	for name, n := range map[string]int{"one": 1, "two": 2} {
		t.Run(name, func(t *testing.T) { Price(n) })
	}
}
`
	pythonShop = `def price(n):
    return pad(clamp(n))


def clamp(n):
    if n < 0:
        return n * 2
    return n


def pad(n):
    return len(bytes(n))
`
	nodeShop = `exports.price = function (n) { return pad(clamp(n)); };




function clamp(n) { if (n < 0) {
    return n * 2;
  }
  return n;
}
function pad(n) { return new Array(n).length; }
`
	faultyLine = 7
)

func started(t *testing.T, committed, added testrepo.Files) *tasktest.Project {
	t.Helper()
	repo := testrepo.New(t, committed)
	repo.Git("checkout", "-qb", tasktest.Branch)
	p := tasktest.Open(t, repo)
	p.Start(task.StartRequest{})
	p.Write(added)
	return p
}

func startedInGo(t *testing.T) *tasktest.Project {
	return started(t,
		testrepo.Files{"api/go.mod": "module example.com/api\n\ngo 1.22\n", "api/shop/shop.go": goShop, "api/shop/shop_test.go": goTests},
		testrepo.Files{"api/shop/shop_test.go": strings.Replace(goTests, `"two": 2`, `"two": 2, "refund": -5`, 1)})
}

func find(ctx context.Context, p *tasktest.Project, r Request, show func(*Result)) (*Result, error) {
	current := p.Task()
	return Find(ctx, current, p.Trials(current), r, show)
}

func mustFind(t *testing.T, p *tasktest.Project, r Request) *Result {
	t.Helper()
	result, err := find(t.Context(), p, r, func(*Result) {})
	p.Must(err)
	if len(result.Suspects) == 0 {
		t.Fatalf("no suspects: %+v", result)
	}
	return result
}

func TestGoSubtestThatPanicsFarFromTheFault(t *testing.T) {
	t.Parallel()
	p := startedInGo(t)
	p.Write(testrepo.Files{"api/shop/shop.go": "// Package shop is fixed.\n" + strings.Replace(goShop, "n * 2", "0", 1)})
	result := mustFind(t, p, Request{})

	first := result.Suspects[0]
	if first.Symbol != "clamp" || first.Reason != "run by the failing test and 0 of 2 passing" {
		t.Errorf("the first suspect is %+v", first)
	}
	if first.Place() != "api/shop/shop.go:8" || first.Was == nil || first.Was.Line != faultyLine || first.Was.Tree != result.Tree {
		t.Errorf("its line was not followed through the fix: %s, was %+v", first.Place(), first.Was)
	}
	if marked := result.OnlyFailing["api/shop/shop.go"]; !slices.Contains(marked, faultyLine) || slices.Contains(marked, faultyLine-1) {
		t.Errorf("only the failing test is said to run lines %v", marked)
	}
	current := p.Task()
	if last := current.Records[len(current.Records)-1]; last.Kind != ledger.KindLocate || last.Files[0] != first.Place() {
		t.Errorf("the last record is %+v", last)
	}
	if logs, _ := os.ReadDir(current.Folder.LogsDir()); len(logs) != 1 {
		t.Errorf("%d runs left %d logs", result.Runs, len(logs))
	}
}

func TestATieForFirstPlaceIsNamed(t *testing.T) {
	t.Parallel()
	const refund = "package shop\nimport \"testing\"\nfunc TestRefund(t *testing.T) { if Price(1) != 0 { t.Fail() } }\n"
	p := started(t, testrepo.Files{"go.mod": "module shop\n\ngo 1.22\n", "shop.go": goShop}, testrepo.Files{"shop_test.go": refund})
	if method := mustFind(t, p, Request{}).Method; !strings.HasSuffix(method, "It cannot tell the first 3 apart.") {
		t.Errorf("it says: %s", method)
	}
}

func TestANewRowOfAGoTableIsToldFromTheOldOnes(t *testing.T) {
	t.Parallel()
	const table = "package shop\nimport \"testing\"\nfunc TestPad(t *testing.T) { pad(1); for _, n := range []int{1} { if clamp(n) < 0 { t.Fail() } } }\n"
	p := started(t,
		testrepo.Files{"go.mod": "module shop\n\ngo 1.22\n", "shop.go": goShop, "shop_test.go": table},
		testrepo.Files{"shop_test.go": strings.Replace(table, "{1}", "{1, -5}", 1)})
	result := mustFind(t, p, Request{})
	if first := result.Suspects[0]; len(result.Suspects) != 1 || first.Symbol != "clamp" || first.Line != faultyLine {
		t.Errorf("got %+v", result.Suspects)
	}
}

func TestCancellingKeepsTheAnswerSoFarAndClosesNoGate(t *testing.T) {
	t.Parallel()
	p := startedInGo(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := find(ctx, p, Request{}, func(soFar *Result) {
		if len(soFar.Suspects) > 0 {
			cancel()
		}
	})
	if !errors.Is(err, trial.ErrCancelled) && !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if len(result.Suspects) != 3 || result.Suspects[0].Symbol != "pad" || result.RunsLeft == 0 || len(result.OnlyFailing) > 0 {
		t.Errorf("after the failing test alone: %+v", result)
	}
	if records := p.Task().Records; records[len(records)-1].Kind != ledger.KindNote {
		t.Errorf("the last record is %+v", records[len(records)-1])
	}
}

func TestOtherRunners(t *testing.T) {
	const (
		unittestStart = "import unittest\nfrom shop import price\n\nclass Price(unittest.TestCase):\n"
		nodeStart     = "const { describe, it, test } = require('node:test');\nconst { price } = require('../shop.js');\n"
	)
	for name, tc := range map[string]struct {
		program, cmd     string
		committed, added testrepo.Files
		passing          string
	}{
		"pytest, with the passing tests in another file": {
			program: "pytest", cmd: "pytest -x 'tests/test_pad.py::test_pad[-5]'", passing: "2 passing",
			committed: testrepo.Files{"shop.py": pythonShop, "conftest.py": "",
				"tests/test_old.py": "from shop import price\ndef test_one(): price(1)\ndef test_old_failure(): price(-1)\n"},
			added: testrepo.Files{"tests/test_pad.py": "import pytest, shop\n@pytest.mark.parametrize('n', [-5, 2])\ndef test_pad(n): shop.price(n)\n"},
		},
		"unittest": {
			program: "python3", passing: "1 passing",
			committed: testrepo.Files{"shop.py": pythonShop, "test_shop.py": unittestStart + "    def test_one(self): price(1)\n"},
			added:     testrepo.Files{"test_shop.py": unittestStart + "    def test_one(self): price(1)\n    def test_pad(self): price(-5)\n"},
		},
		"node, with a group, subtests and another file": {
			program: "node", passing: "3 passing",
			committed: testrepo.Files{"shop.js": nodeShop, "package.json": "{}", "test/old.test.js": nodeStart + "test('old', () => { price(3) });\n"},
			added: testrepo.Files{"test/pad.test.js": nodeStart +
				"describe('pad', () => { it('one', () => { price(1) }); it('pads a refund', () => { price(-5) }) });\n" +
				"test('outer', async (t) => { await t.test('inner', () => { price(2) }) });\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			testrepo.Need(t, tc.program)
			t.Parallel()
			result := mustFind(t, started(t, tc.committed, tc.added), Request{Cmd: tc.cmd})
			first := result.Suspects[0]
			if first.Symbol != "clamp" || first.Line != faultyLine || first.Reason != "run by the failing test and 0 of "+tc.passing {
				t.Errorf("got %+v", result)
			}
			if marked := slices.Collect(maps.Values(result.OnlyFailing)); len(marked) != 1 || !slices.Equal(marked[0], []int{faultyLine}) {
				t.Errorf("only the failing test is said to run %v", result.OnlyFailing)
			}
		})
	}
}

func TestWithoutCoverageTheCallGraphAndTheWordsDecide(t *testing.T) {
	t.Parallel()
	p := started(t,
		testrepo.Files{
			"src/shop.js": "export function price(n) { return round(applyDiscount(n)); }\nfunction round(n) { return n; }\n" +
				"function applyDiscount(n) { return n; }\nexport function unusedDiscount() {}\n",
			"tap.sh": "echo 'TAP version 13'; echo 'not ok 1 - gives a discount'; echo 1..1; exit 1\n",
		},
		testrepo.Files{"test/shop.test.js": "import { price } from '../src/shop.js';\nit('gives a discount', () => { check(total(10), 9); });\n" +
			"function total(n) { return price(n); }\n"})
	result := mustFind(t, p, Request{Cmd: "sh tap.sh", NoRecord: true})
	var names []string
	for _, suspect := range result.Suspects {
		names = append(names, suspect.Symbol)
	}
	if !slices.Equal(names, []string{"price", "applyDiscount", "round"}) && !slices.Equal(names, []string{"applyDiscount", "price", "round"}) {
		t.Errorf("got %+v", result.Suspects)
	}
	if result.Coverage || !strings.HasPrefix(result.Method, "No coverage was used") || result.Runs != 1 {
		t.Errorf("after %d runs it says: %s", result.Runs, result.Method)
	}
	if result.Recorded || len(p.Task().Records) != 1 {
		t.Error("it was recorded all the same")
	}
}

func TestInlineTestsAndTheirHelpersAreNoSuspects(t *testing.T) {
	t.Parallel()
	const code = "pub fn price(n: i32) -> i32 { n - 2 }\n"
	const output = "running 1 test\ntest tests::discount ... FAILED\n\nfailures:\n\n---- tests::discount stdout ----\n" +
		"thread 'tests::discount' panicked at src/lib.rs:4:18:\nno\n\nfailures:\n    tests::discount\n\n" +
		"test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n"
	p := started(t,
		testrepo.Files{"Cargo.toml": "[package]\nname = 'shop'\n", "src/lib.rs": code, "output.txt": output},
		testrepo.Files{"src/lib.rs": code + "#[cfg(test)]\nmod tests {\n    fn check() { assert_eq!(super::price(10), 9); }\n" +
			"    #[test]\n    fn discount() { check() }\n}\n"})
	result := mustFind(t, p, Request{Cmd: "cat output.txt; exit 101"})
	if first := result.Suspects[0]; len(result.Suspects) != 1 || first.Symbol != "price" || first.Reason != "2 calls away from the failing test" {
		t.Errorf("got %+v", result.Suspects)
	}
}

func TestGoCrashThatLeavesNoProfileGoesByTheStack(t *testing.T) {
	t.Parallel()
	p := startedInGo(t)
	p.Write(testrepo.Files{"api/shop/shop_test.go": strings.Replace(goTests, "{ Price(n) }", "{ go Price(-n); select {} }", 1)})
	result := mustFind(t, p, Request{})
	isTop := func(s Suspect) bool { return s.Symbol == "pad" && s.Reason == "at the top of the failure's stack" }
	if result.Coverage || !slices.ContainsFunc(result.Suspects[:2], isTop) {
		t.Errorf("got %+v", result)
	}
}

func TestNoFailingTestIsAnAnswer(t *testing.T) {
	t.Parallel()
	p := tasktest.Started(t, nil)
	result, err := find(t.Context(), p, Request{Cmd: tasktest.Command}, func(*Result) {})
	if err != nil || len(result.Suspects) > 0 || !strings.Contains(result.Problem, "no test fails") {
		t.Errorf("got %+v, %v", result, err)
	}
}
