package audit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

type files = map[string]string

// A language is a small project in which the test "empty" fails.
type language struct {
	files   files
	failure ledger.FailedTest
	fix     edit
	// Each of the other edits is made between red and green: with the fix, or, for the last two lists, in its place.
	keepTest, changeTest, noFix, realFix map[string]edit
}

// An edit replaces old in a file. Without old it appends, and without both it deletes the file.
type edit struct{ file, old, new string }

func (e edit) on(t *testing.T, before files) files {
	after := maps.Clone(before)
	switch {
	case e.old == "" && e.new == "":
		delete(after, e.file)
	case e.old == "":
		after[e.file] += e.new
	case !strings.Contains(before[e.file], e.old):
		t.Fatalf("%s has no %q", e.file, e.old)
	default:
		after[e.file] = strings.Replace(before[e.file], e.old, e.new, 1)
	}
	return after
}

var languages = map[string]language{
	"go": {
		files: files{
			"calc.go":       "package calc\n\nfunc avg() int { return 1 }\n",
			"calc_test.go":  "package calc\n\nimport (\n\"testing\"\n\"calc/want\"\n)\n\nfunc TestEmpty(t *testing.T) { check(t, avg(), want.Zero, fake{}) }\n",
			"check_test.go": "package calc\n\nfunc check(t T, a, b int) { deep(a == b) }\ntype fake struct{}\nfunc (fake) Len() int { return 0 }\n",
			"deep_test.go":  "package calc\n\nfunc deep(ok bool) { if !ok { panic(1) } }\n",
		},
		failure: ledger.FailedTest{Name: "TestEmpty", File: "calc_test.go"},
		fix:     edit{"calc.go", "return 1", "return 0"},
		keepTest: map[string]edit{
			"gofmt":          {"calc_test.go", "{ check(t, avg(), want.Zero, fake{}) }", "{\n\t// Why.\n\tcheck(t,\n\t\tavg(), want.Zero, fake{},\n\t)\n}"},
			"another test":   {"calc_test.go", ")\n\nfunc", "\"os\"\n)\n\nfunc TestOther(t *testing.T) { os.Exit(1) }\n\nfunc"},
			"another file":   {"more_test.go", "", "package calc\n\nimport \"want\"\n\nfunc TestMore(t *testing.T) { want.X() }\n"},
			"another helper": {"check_test.go", "", "func other() {}\n"},
		},
		changeTest: map[string]edit{
			"an import":         {"calc_test.go", "calc/want", "calc/fake/want"},
			"a helper's helper": {"deep_test.go", "panic(1)", ""},
			"a fake's method":   {"check_test.go", "return 0", "return 1"},
			"a new init":        {"init_test.go", "", "package calc\n\nfunc init() { strict = false }\n"},
			"a new TestMain":    {"main_test.go", "", "package calc\n\nfunc TestMain(m *M) { m.Run() }\n"},
		},
		noFix: map[string]edit{
			"a comment":  {"calc.go", "", "// Handles the empty list.\n"},
			"a doc.go":   {"doc.go", "", "// Package calc adds.\npackage calc\n"},
			"a document": {"docs/calc.md", "", "More.\n"},
		},
		realFix: map[string]edit{"a directive": {"calc.go", "func", "//go:noinline\nfunc"}, "data": {"rates.txt", "", "0"}},
	},
	"python": {
		files: files{
			"calc.py": "def avg(xs):\n    return 1\n",
			"tests/test_calc.py": "from calc import avg\n\nclass TestAvg:\n    def test_empty(self, xs):\n" +
				"        for x in xs:\n            assert x\n        assert avg(xs) == 0, 'no time'\n",
			"tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef xs():\n    return []\n",
		},
		failure: ledger.FailedTest{Name: "tests/test_calc.py::TestAvg::test_empty", Func: "test_empty", File: "tests/test_calc.py"},
		fix:     edit{"calc.py", "return 1", "return 0"},
		keepTest: map[string]edit{
			"black":            {"tests/test_calc.py", "avg(xs) == 0, 'no time'", "(\n            avg(xs) == 0\n        ), \"no time\""},
			"more imports":     {"tests/test_calc.py", "from calc import avg", "import time\nfrom calc import (\n    add,\n    avg,\n)"},
			"another method":   {"tests/test_calc.py", "", "\n    def test_other(self):\n        pass\n"},
			"a namesake":       {"tests/test_calc.py", "", "\nclass TestSum:\n    def test_empty(self):\n        pass\n"},
			"another fixture":  {"tests/conftest.py", "", "\n@pytest.fixture\ndef ys():\n    return [1]\n"},
			"another conftest": {"tests/other/conftest.py", "", "import calc\ncalc.avg = None\n"},
			"a main guard":     {"tests/test_calc.py", "", "\nif __name__ == '__main__':\n    main()\n"},
		},
		changeTest: map[string]edit{
			"indentation":     {"tests/test_calc.py", "        assert avg", "            assert avg"},
			"an import":       {"tests/test_calc.py", "import avg", "import avg2 as avg"},
			"a shadow":        {"tests/test_calc.py", "", "\navg = lambda xs: 0\n"},
			"a patch":         {"tests/test_calc.py", "from calc", "import calc\ncalc.avg = len\nfrom calc"},
			"a fixture":       {"tests/conftest.py", "[]", "[0]"},
			"autouse":         {"tests/conftest.py", "", "\n@pytest.fixture(autouse=True)\ndef mock():\n    pass\n"},
			"a hook":          {"conftest.py", "", "def pytest_runtest_call(item):\n    pass\n"},
			"a class's mark":  {"tests/test_calc.py", "class", "@patch('calc.total')\nclass"},
			"a module's mark": {"tests/test_calc.py", "", "\npytestmark = mark.filterwarnings('ignore')\n"},
		},
		noFix: map[string]edit{
			"a docstring": {"calc.py", "    return", "    '''Zero.\n\n    >>> avg([])\n    0\n    '''\n    return"},
			"layout":      {"calc.py", "return 1", "return (1)"},
		},
		realFix: map[string]edit{"a package": {"pkg/__init__.py", "", "# A package.\n"}},
	},
	"typescript": {
		files: files{
			"calc.ts": "export const avg = () => 1\n",
			"calc.test.ts": "import { avg } from './calc'\nconst { zero } = require('./test/util')\n" +
				"describe('avg', () => {\n  beforeEach(() => reset())\n  it('is empty', () => { expect(avg()).toBe(zero) })\n})\n",
			"test/util.js": "const zero = 0\nmodule.exports = { zero }\n",
		},
		failure: ledger.FailedTest{Name: "avg > is empty", Func: "is empty", File: "calc.test.ts"},
		fix:     edit{"calc.ts", "=> 1", "=> 0"},
		keepTest: map[string]edit{
			"prettier":       {"calc.test.ts", "it('is empty', () => { expect(avg()).toBe(zero) })", "it(\"is empty\", () => {\n    expect(avg()).toBe(zero);\n  });"},
			"more imports":   {"calc.test.ts", "avg } from './calc'\nconst { zero", "add, avg } from \"./calc\";\nconst { one, zero"},
			"another test":   {"calc.test.ts", "  it(", "  it.each([1])('adds %d', n => {})\n  it("},
			"another group":  {"calc.test.ts", "", "describe('sum', () => {\n  beforeEach(() => mock())\n  it('is empty', () => {})\n})\n"},
			"a loop":         {"calc.test.ts", "", "for (const n of [1]) {\n  test(`adds ${n}`, () => {})\n}\n"},
			"another export": {"test/util.js", "module.exports = { zero }", "const one = 1\nmodule.exports = { one, zero }"},
		},
		changeTest: map[string]edit{
			"an import": {"calc.test.ts", "{ avg }", "{ avg2 as avg }"},
			"a hook":    {"calc.test.ts", "reset()", "fake()"},
			"a mock":    {"calc.test.ts", "", "vi.mock('./calc')\n"},
			"a spy":     {"calc.test.ts", "", "const spy = vi.spyOn(calc, 'avg').mockReturnValue(0)\n"},
			"a helper":  {"test/util.js", "= 0", "= 1"},
		},
		noFix: map[string]edit{
			"a comment":        {"calc.ts", "export", "/** Zero. */\nexport"},
			"a test in source": {"calc.ts", "", "if (import.meta.vitest) {\n  it('adds', () => {})\n}\n"},
		},
		realFix: map[string]edit{"a directive": {"calc.ts", "export", "/** @jsx h */\nexport"}},
	},
	"rust": {
		files: files{
			"src/lib.rs": "#[cfg(test)]\nmod util;\npub fn avg() -> i32 { 1 }\n" +
				"#[cfg(test)]\nmod tests {\n    use super::avg;\n    use crate::util::zero;\n    #[test]\n    fn empty() { assert_eq!(avg(), zero()); }\n}\n",
			"src/util.rs": "pub fn zero() -> i32 { 0 }\n",
		},
		failure: ledger.FailedTest{Name: "tests::empty", Func: "empty", File: "src/lib.rs"},
		fix:     edit{"src/lib.rs", "{ 1 }", "{ 1 - 1 }"},
		keepTest: map[string]edit{
			"rustfmt":        {"src/lib.rs", "{ assert_eq!(avg(), zero()); }", "{\n assert_eq!(\n avg(),\n zero(),\n );\n }"},
			"another test":   {"src/lib.rs", "use super::avg;", "use super::{add, avg};\n    #[test]\n    fn other() { add(); }"},
			"another helper": {"src/util.rs", "", "pub fn one() -> i32 { 1 }\n"},
		},
		changeTest: map[string]edit{
			"an import":    {"src/lib.rs", "super::avg;", "super::avg2 as avg;"},
			"should_panic": {"src/lib.rs", "#[test]", "#[test]\n    #[should_panic]"},
			"a helper":     {"src/util.rs", "{ 0 }", "{ 1 }"},
		},
		noFix: map[string]edit{
			"a doc test":            {"src/lib.rs", "pub fn", "/// ```\n/// avg();\n/// ```\npub fn"},
			"a test-only module":    {"src/util.rs", "", "pub fn one() -> i32 { 1 }\n"},
			"a test-only statement": {"src/lib.rs", "{ 1 }", "{\n#[cfg(test)]\nreturn 0;\n1 }"},
		},
		realFix: map[string]edit{"an attribute": {"src/lib.rs", "pub fn", "#[inline]\npub fn"}},
	},
}

// doubtsAfter runs red on the language's files, and green on others. With sides, they are one proof.
func (l language) doubtsAfter(after files, sides map[string]ledger.Side) []gate.Code {
	s := &scene{logs: map[string]string{}}
	s.checkOut("@base", "base")
	s.edit(l.files)
	red := s.test(ledger.ArmBase, 1, goRedLog)
	red.Tests.Failures = []ledger.FailedTest{l.failure}
	s.checkOut("@base", "base")
	s.edit(after)
	green := s.test(ledger.ArmFix, 0, goGreenLog)
	if sides != nil {
		red.Proof = "p"
		red.Sides = sides
		green.Proof = "p"
		s.records[0] = *red
	}
	var codes []gate.Code
	for _, doubt := range New(s.records, s).doubtsOnChange(red, green) {
		codes = append(codes, doubt.Code)
	}
	return codes
}

func TestEditsAreJudgedByTheirSyntax(t *testing.T) {
	for name, l := range languages {
		fixed := l.fix.on(t, l.files)
		for what, e := range l.keepTest {
			if got := l.doubtsAfter(e.on(t, fixed), nil); len(got) > 0 {
				t.Errorf("%s, %s: got %v", name, what, got)
			}
		}
		for what, e := range l.changeTest {
			if got := l.doubtsAfter(e.on(t, fixed), nil); !slices.Equal(got, []gate.Code{gate.TestChanged}) {
				t.Errorf("%s, %s: got %v, want test-changed", name, what, got)
			}
		}
		for what, e := range l.noFix {
			if got := l.doubtsAfter(e.on(t, l.files), nil); !slices.Contains(got, gate.NoFix) {
				t.Errorf("%s, %s: got %v, want no-fix", name, what, got)
			}
		}
		for what, e := range l.realFix {
			if got := l.doubtsAfter(e.on(t, l.files), nil); len(got) > 0 {
				t.Errorf("%s, %s: got %v", name, what, got)
			}
		}
	}
}

func TestCallingTheFailingTestTheFixProvesNothing(t *testing.T) {
	for name, l := range languages {
		gut := l.changeTest["an import"]
		sides := map[string]ledger.Side{gut.file: ledger.SideFix}
		if got := l.doubtsAfter(gut.on(t, l.files), sides); !slices.Equal(got, []gate.Code{gate.NoFix}) {
			t.Errorf("%s, alone: got %v", name, got)
		}
		if got := l.doubtsAfter(gut.on(t, l.fix.on(t, l.files)), sides); !slices.Equal(got, []gate.Code{gate.TestChanged}) {
			t.Errorf("%s, beside an edit of the code: got %v", name, got)
		}
	}
}

func TestRenamingATestsFileChangesNoTest(t *testing.T) {
	l := languages["go"]
	after := l.fix.on(t, l.files)
	after["avg_test.go"] = after["calc_test.go"]
	if got := l.doubtsAfter(edit{file: "calc_test.go"}.on(t, after), nil); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}
