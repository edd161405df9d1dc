package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
	"github.com/drill-tui/drill-tui/ledger"
)

// A sample is one small project on a real toolchain. Its last(n) is one short of the last index, and should be 0 for
// an empty list.
type sample struct {
	name  string
	needs []string
	files testrepo.Files
	// codeFile and testFile may be the same file.
	codeFile, testFile string
	// code takes a version's expression. A fix that adds a helper function has it in helper.
	code                string
	buggy, fixed, wrong string
	helper              string
	// tests takes the regression test. That takes what skips it, an expression and the expected value.
	tests, test, skip string
	readsData         string // an expression for the number in golden/want.txt
	one, every        string
}

var samples = []sample{
	{
		name: "go", files: testrepo.Files{"go.mod": "module list\n\ngo 1.22\n"}, codeFile: "list.go", testFile: "list_test.go",
		code: "package list\n\nfunc last(n int) int { return %s }\n", buggy: "n - 1", fixed: "max(n-1, 0)", wrong: "max(n-1, -1)",
		helper: "\nfunc none() int { return 0 }\n",
		tests: "package list\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc want(t *testing.T) int {\n\tb, err := os.ReadFile(\"golden/want.txt\")\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n\treturn int(b[0] - '0')\n}\n" +
			"\nfunc TestThree(t *testing.T) {\n\tif last(3) != 2 {\n\t\tt.Fail()\n\t}\n}\n%s",
		test: "\nfunc TestEmpty(t *testing.T) {\n\t%s\n\tif got := %s; got != %s {\n\t\tt.Errorf(\"got %%d\", got)\n\t}\n}\n", skip: "t.Skip()",
		readsData: "want(t)", one: "go test -vet=off -run Empty", every: "go test -vet=off ./...",
	},
	{
		name: "node", needs: []string{"node"}, files: testrepo.Files{"package.json": "{}"}, codeFile: "list.js", testFile: "list.test.js",
		code: "exports.last = n => %s\n", buggy: "n - 1", fixed: "Math.max(n - 1, 0)", wrong: "Math.max(n - 1, -1)",
		helper: "exports.none = () => 0\n",
		tests: "const test = require('node:test')\nconst assert = require('assert')\nconst { last, none } = require('./list')\n" +
			"test('three', () => assert.equal(last(3), 2))\n%s",
		test: "test('empty', t => {\n  %s\n  assert.equal(%s, %s)\n})\n", skip: "return t.skip()",
		readsData: "Number(require('fs').readFileSync('golden/want.txt'))", one: "node --test --test-name-pattern=empty", every: "node --test",
	},
	{
		name: "rust", needs: []string{"cargo"}, codeFile: "src/lib.rs", testFile: "src/lib.rs",
		files: testrepo.Files{"Cargo.toml": "[package]\nname = 'list'\nversion = '0.1.0'\nedition = '2021'\n[profile.dev]\ndebug = false\n", ".gitignore": "/target\nCargo.lock\n"},
		code:  "pub fn last(n: i32) -> i32 { %s }\n", buggy: "n - 1", fixed: "(n - 1).max(0)", wrong: "(n - 1).max(-1)",
		helper: "pub fn none() -> i32 { 0 }\n",
		tests:  "\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn three() { assert_eq!(last(3), 2); }\n%s}\n",
		test:   "    #[test]\n    %s\n    fn empty() {\n        assert_eq!(%s, %s);\n    }\n", skip: "#[ignore]",
		readsData: `std::fs::read_to_string("golden/want.txt").expect("golden/want.txt").parse::<i32>().unwrap()`, one: "cargo test --lib empty", every: "cargo test --lib",
	},
	{
		name: "python", needs: []string{"python3"}, files: testrepo.Files{"tests/__init__.py": ""}, codeFile: "lists.py", testFile: "tests/test_lists.py",
		code: "def last(n):\n    return %s\n", buggy: "n - 1", fixed: "max(n - 1, 0)", wrong: "max(n - 1, -1)",
		helper: "\n\ndef none():\n    return 0\n",
		tests:  "import unittest\nfrom lists import *\n\n\nclass Last(unittest.TestCase):\n    def test_three(self):\n        self.assertEqual(last(3), 2)\n%s",
		test:   "\n    def test_empty(self):\n        %s\n        self.assertEqual(%s, %s)\n", skip: "self.skipTest('later')",
		readsData: "int(open('golden/want.txt').read())", one: "python3 -m unittest -k empty", every: "python3 -m unittest",
	},
}

func sampleNamed(name string) sample {
	return samples[slices.IndexFunc(samples, func(s sample) bool { return s.name == name })]
}

// A story is a drill on a sample, told step by step.
type story struct {
	*testing.T
	sample
	repo     *testrepo.Repo
	drill    *Drill
	now, its string // the code and its regression test
}

// newStory commits the buggy sample and the extra files on main, and checks out a branch.
func newStory(t *testing.T, of sample, extra testrepo.Files) *story {
	t.Helper()
	testrepo.Need(t, of.needs...)
	s := &story{T: t, sample: of, repo: testrepo.New(t, nil)}
	s.repo.Write(of.files)
	s.setCode(of.buggy)
	s.repo.Write(maps.Clone(extra))
	s.repo.Commit("Add the list")
	s.repo.Git("checkout", "-qb", "empty")
	drill, err := Open(s.Context(), Options{Dir: s.repo.Dir})
	s.must(err)
	drill.Config().CacheDir = s.TempDir()
	s.Cleanup(func() { _ = drill.Close() })
	s.drill = drill
	return s
}

func (s *story) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *story) save() {
	files := testrepo.Files{s.codeFile: s.now}
	files[s.testFile] += fmt.Sprintf(s.tests, s.its)
	s.repo.Write(files)
}

func (s *story) setCode(expression string, more ...string) {
	s.now = fmt.Sprintf(s.code, expression) + strings.Join(more, "")
	s.save()
}

func (s *story) setTest(skip, expression, want string) {
	s.its = fmt.Sprintf(s.test, skip, expression, want)
	s.save()
}

func (s *story) addTest() { s.setTest("", "last(0)", "0") }

func (s *story) run(id GateID, cmd string) {
	s.Helper()
	_, err := s.drill.Run(s.Context(), RunRequest{Gate: id, Cmd: cmd})
	s.must(err)
}

func (s *story) prove(request ProveRequest) ProveResult {
	s.Helper()
	result, err := s.drill.Prove(s.Context(), request)
	s.must(err)
	return result
}

func (s *story) proves(request ProveRequest) ProveResult {
	s.Helper()
	result := s.prove(request)
	if !result.Proven {
		s.Fatalf("not proven by %s: %q\nred: %+v\ngreen: %+v", result.Cmd, result.Hints, result.Red, result.Green)
	}
	return result
}

// failsToProve wants the hints to say why, and the gates to agree.
func (s *story) failsToProve(request ProveRequest, hint string) ProveResult {
	s.Helper()
	result := s.prove(request)
	if result.Proven || !strings.Contains(strings.Join(result.Hints, "\n"), hint) {
		s.Fatalf("proven is %v, with %q; want a hint with %q", result.Proven, result.Hints, hint)
	}
	if verdict, err := s.drill.Gate(s.Context()); err == nil && verdict.Gate(GateRed).OK && verdict.Gate(GateGreen).OK {
		s.Error("red and green hold all the same")
	}
	return result
}

// handOver does all that follows green, and returns the verdict.
func (s *story) handOver() Verdict {
	s.Helper()
	s.repo.Commit("Handle an empty list")
	s.run(GateHygiene, "true")
	_, err := s.drill.RecordVerdict(s.Context(), VerdictRequest{Verdict: ledger.Pass, Summary: "Read it."})
	s.must(err)
	verdict, err := s.drill.Gate(s.Context())
	s.must(err)
	return verdict
}

func (s *story) endsReady() {
	s.Helper()
	if verdict := s.handOver(); !verdict.Ready {
		s.Errorf("not ready: %s %+v", verdict.Pending().Detail, verdict.Pending().Doubts)
	}
}

func (s *story) endsDoubted(id GateID, code DoubtCode) {
	s.Helper()
	verdict := s.handOver()
	g := verdict.Gate(id)
	if verdict.Ready || !slices.ContainsFunc(g.Doubts, func(doubt Doubt) bool { return doubt.Code == code }) {
		s.Errorf("ready is %v, and %s is %s with %+v; want %s", verdict.Ready, id, g.State, g.Doubts, code)
	}
}
