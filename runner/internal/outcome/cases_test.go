package outcome

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

func readCases(t *testing.T, log []byte, exit int) ([]testcase.Case, Report) {
	t.Helper()
	var cases []testcase.Case
	r := NewCaseReader(Options{OnCase: func(c testcase.Case) { cases = append(cases, c) }})
	_, _ = r.Write(log)
	reading, err := r.End(exit)
	if err != nil {
		t.Fatal(err)
	}
	return cases, reading.Report
}

func countCases(cases []testcase.Case) Counts {
	var counts Counts
	for _, c := range cases {
		switch c.Status {
		case testcase.Passed, testcase.PassedOnRetry:
			counts.Passed++
		case testcase.Failed:
			counts.Failed++
		case testcase.Skipped:
			counts.Skipped++
		}
	}
	return counts
}

func caseNamed(t *testing.T, cases []testcase.Case, name string) testcase.Case {
	t.Helper()
	i := slices.IndexFunc(cases, func(c testcase.Case) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("no case %q in %+v", name, cases)
	}
	return cases[i]
}

func outputOf(c testcase.Case, log []byte) string {
	var text strings.Builder
	for _, span := range c.Output {
		text.Write(log[span.Start:span.End])
	}
	return text.String()
}

func TestCasesAgreeWithTheReport(t *testing.T) {
	countedOtherwise := map[string]Counts{
		// These logs name no test.
		"pytest/v/module-skipped": {}, "pytest/no-traceback": {},
		// pytest counts a failing subtest apart from its test, and does not count a test whose fixture failed.
		"pytest/subtests": {1, 1, 0}, "pytest/named/rerun": {3, 3, 0}, "pytest/v/rerun": {3, 3, 0},
		"pytest/q/fixture": {0, 1, 0}, "pytest/plain/fixture": {0, 1, 0}, "pytest/v/fixture": {0, 1, 0}, "pytest/named/fixture": {0, 1, 0},
	}
	for _, c := range captures(t) {
		cases, report := readCases(t, c.log, c.exit)
		if diff := cmp.Diff(read(string(c.log), c.exit), report); diff != "" {
			t.Errorf("%s: asking for cases changed the report:\n%s", c, diff)
		}
		got := countCases(cases)
		want, isException := countedOtherwise[c.String()]
		if !isException {
			want = report.Counts
		}
		if !report.NamesPasses {
			want.Passed = min(want.Passed, got.Passed)
		}
		if namesSkips := c.runner == "go" || c.runner == "node" || c.mode == "v"; !namesSkips {
			want.Skipped = min(want.Skipped, got.Skipped)
		}
		if got != want {
			t.Errorf("%s: the cases add up to %v, want %v", c, got, want)
		}
		for _, f := range report.Failures {
			if failed := caseNamed(t, cases, f.Name); failed.Status != testcase.Failed {
				t.Errorf("%s: %s is %s", c, f.Name, failed.Status)
			}
		}
		for _, each := range cases {
			if each.Status == testcase.Passed && !slices.Contains(report.Passing, each.Name) {
				t.Errorf("%s: the report does not name %q", c, each.Name)
			}
			if len(each.ID.Path) == 0 || !hasSoundSpans(each, len(c.log)) {
				t.Errorf("%s: %+v", c, each)
			}
		}
	}
}

func hasSoundSpans(c testcase.Case, logSize int) bool {
	var end int64
	for _, span := range c.Output {
		if span.Start < end || span.End <= span.Start {
			return false
		}
		end = span.End
	}
	return end > 0 && end <= int64(logSize)
}

func TestAFailingCaseHasItsPathPlaceAndMessage(t *testing.T) {
	for _, tc := range []struct{ captures, name, path, place, message string }{
		{"go/plain/failed go/v/failed go/json/failed", "ex/a.TestTable/empty", "ex/a|TestTable|empty", "a_test.go:5", "a_test.go:5: no total"},
		{
			"go/plain/subtests go/v/subtests go/json/subtests", "ex/a.TestTurns/left", "ex/a|TestTurns|left", "a_test.go:12",
			"a_test.go:9: left starts\na_test.go:12: totals differ:\n      got:  1\n      want: 2",
		},
		{"go/plain/subtests go/v/subtests go/json/subtests", "ex/a.TestOwn", "ex/a|TestOwn", "a_test.go:23", "a_test.go:23: the parent is wrong"},
		{
			"go/plain/subtest-panic go/v/subtest-panic go/json/subtest-panic", "ex/a.TestDeep/boom", "ex/a|TestDeep|boom", "a_test.go:28",
			"panic: deep [recovered, repanicked]",
		},
		{"go/v/goroutine go/json/goroutine", "ex/a.TestGoroutine", "ex/a|TestGoroutine", "a_test.go:10", "panic: boom"},
		{
			"cargo/failed cargo/uncaptured cargo/colour nextest/failed nextest/retried", "tests::bad", "ex|tests|bad", "lib.rs:12",
			"assertion `left == right` failed\n  left: 1\n right: 2",
		},
		{
			"pytest/q/failed pytest/v/failed pytest/named/failed", "tests/test_a.py::TestCart::test_param[a - b]",
			"tests/test_a.py|TestCart|test_param[a - b]", "test_a.py:7", "AssertionError: assert 'a - b' == 'c'\n  - c\n  + a - b",
		},
		{"pytest/named/rerun pytest/v/rerun", "tests/test_r.py::test_teardown", "tests/test_r.py|test_teardown", "test_r.py:14", "RuntimeError: still locked"},
		{"pytest/subtests", "tests/test_u.py::Cart::test_sub", "tests/test_u.py|Cart|test_sub", "test_u.py:11", "AssertionError: 2 != 1"},
		{"unittest/plain/failed unittest/v/failed", "tests.test_u.Cart.test_bad", "tests.test_u|Cart|test_bad", "test_u.py:7", "AssertionError: 1 != 2"},
		{"node/tap/failed", "bad #1", "bad #1", "a.test.js:3", "Expected values to be strictly equal:\n\n1 !== 2"},
		{"node/spec/failed", "cart > inner bad", "cart|inner bad", "a.test.js:4", "TypeError [Error]: Cannot read properties of null (reading 'total')"},
		{"node/tape/failed", "empty cart", "empty cart", "tape.js:1", "expected: 2\nactual:   1\nError: should be strictly equal"},
		{
			"node/perl/failed", "empty cart", "empty cart", "-e:1",
			"  Failed test 'empty cart'\n         got: '1'\n    expected: '2'\nLooks like you failed 1 test of 2.",
		},
		{
			"jest/failed jest/two-files jest/verbose", "j/a.test.js > bad", "j/a.test.js|bad", "a.test.js:2",
			"expect(received).toBe(expected) // Object.is equality\n\nExpected: 2\nReceived: 1",
		},
		{
			"vitest/failed vitest/verbose", "v/a.test.js > cart > inner bad", "v/a.test.js|cart|inner bad", "a.test.js:3",
			"TypeError: Cannot read properties of null (reading 'total')",
		},
		{
			"mocha/failed", "cart > inner bad", "cart|inner bad", "a.test.js:3",
			"AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n\n1 !== 2\n\n+ expected - actual\n\n-1\n+2",
		},
	} {
		for name := range strings.FieldsSeq(tc.captures) {
			capture := captured(t, name)
			cases, _ := readCases(t, capture.log, capture.exit)
			c := caseNamed(t, cases, tc.name)
			got := []string{strings.Join(c.ID.Path, "|"), fmt.Sprint(path.Base(c.File), ":", c.Line), c.Message}
			if diff := cmp.Diff([]string{tc.path, tc.place, tc.message}, got); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}

func TestParallelGoTestsKeepTheirOwnOutput(t *testing.T) {
	for _, name := range []string{"go/v/subtests", "go/json/subtests"} {
		capture := captured(t, name)
		cases, _ := readCases(t, capture.log, capture.exit)
		left := outputOf(caseNamed(t, cases, "ex/a.TestTurns/left"), capture.log)
		if !strings.Contains(left, "left starts") || !strings.Contains(left, "want: 2") || strings.Contains(left, "right") {
			t.Errorf("%s: the left test has\n%s", name, left)
		}
		right := outputOf(caseNamed(t, cases, "ex/a.TestTurns/right"), capture.log)
		if !strings.Contains(right, "right is fine") || strings.Contains(right, "left") {
			t.Errorf("%s: the right test has\n%s", name, right)
		}
	}
}

func TestDurations(t *testing.T) {
	for _, tc := range []struct {
		capture, name string
		want          time.Duration
	}{
		{"go/v/parallel", "ex/a.TestParA", 20 * time.Millisecond},
		{"go/json/parallel", "ex/a.TestParA", 20 * time.Millisecond},
		{"nextest/failed", "outer_fine", 7 * time.Millisecond},
		{"node/tap/failed", "fine", 2189528 * time.Nanosecond},
		{"node/spec/failed", "fine", 1522440 * time.Nanosecond},
		{"jest/failed", "j/a.test.js > bad", 3 * time.Millisecond},
		{"vitest/verbose", "v/a.test.js > bad", 11 * time.Millisecond},
	} {
		capture := captured(t, tc.capture)
		cases, _ := readCases(t, capture.log, capture.exit)
		if got := caseNamed(t, cases, tc.name).Duration; got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.capture, got, tc.want)
		}
	}
}

func statuses(cases []testcase.Case) map[string]testcase.Status {
	byTitle := map[string]testcase.Status{}
	for _, c := range cases {
		byTitle[c.ID.Path[len(c.ID.Path)-1]] += c.Status // a second case of a test shows as a wrong status
	}
	return byTitle
}

func readJUnitCases(t *testing.T, xml []byte) ([]testcase.Case, Report) {
	t.Helper()
	var cases []testcase.Case
	junit := NewJUnit(Options{OnCase: func(c testcase.Case) { cases = append(cases, c) }})
	if err := junit.Read(bytes.NewReader(xml)); err != nil {
		t.Fatal(err)
	}
	reading, err := junit.End(1)
	if err != nil {
		t.Fatal(err)
	}
	return cases, reading.Report
}

func TestPytestRerunsAreOneCaseEach(t *testing.T) {
	want := map[string]testcase.Status{
		"test_steady": testcase.Passed, "test_flaky": testcase.PassedOnRetry, "test_after": testcase.Passed,
		"test_hopeless": testcase.Failed, "test_teardown": testcase.Failed, "test_sub": testcase.Failed,
	}
	xml, err := os.ReadFile(filepath.Join("testdata", "pytest-rerun.xml"))
	if err != nil {
		t.Fatal(err)
	}
	bySource := map[string][]testcase.Case{}
	bySource["JUnit"], _ = readJUnitCases(t, xml)
	for _, name := range []string{"pytest/named/rerun", "pytest/v/rerun"} {
		bySource[name], _ = readCases(t, captured(t, name).log, 1)
	}
	for source, cases := range bySource {
		if diff := cmp.Diff(want, statuses(cases)); diff != "" {
			t.Errorf("%s:\n%s", source, diff)
		}
	}
}

func TestANextestRetryThatPasses(t *testing.T) {
	log := strings.Replace(string(captured(t, "nextest/retried").log), "TRY 2 FAIL", "TRY 2 PASS", 1)
	cases, report := readCases(t, []byte(log), 0)
	if len(cases) != 1 || cases[0].Status != testcase.PassedOnRetry || len(report.Failures) > 0 {
		t.Errorf("got %+v and %+v", cases, report.Failures)
	}
}

func TestJUnitCases(t *testing.T) {
	cases, report := readJUnitCases(t, []byte(`<testsuite name="shop.CartTest">
		<testcase classname="shop.CartTest" name="flaky" time="0.25"><flakyFailure message="too slow"/></testcase>
		<testcase classname="shop.CartTest" name="bad" file="CartTest.java" line="7"><skipped/><failure message="no total">
			at shop.CartTest.bad</failure></testcase>
		<testcase name="later"><skipped message="not yet"/></testcase>
	</testsuite>`))
	want := []testcase.Case{
		{
			ID: testcase.ID{Path: []string{"shop.CartTest", "flaky"}}, Name: "shop.CartTest.flaky", Status: testcase.PassedOnRetry,
			Duration: 250 * time.Millisecond, Message: "too slow",
		},
		{
			ID: testcase.ID{Path: []string{"shop.CartTest", "bad"}}, Name: "shop.CartTest.bad", Status: testcase.Failed,
			File: "CartTest.java", Line: 7, Message: "no total\n\t\t\tat shop.CartTest.bad",
		},
		{ID: testcase.ID{Path: []string{"later"}}, Name: "later", Status: testcase.Skipped, Message: "not yet"},
	}
	if diff := cmp.Diff(want, cases); diff != "" || report.Counts != (Counts{1, 1, 1}) {
		t.Errorf("counts %v\n%s", report.Counts, diff)
	}
}

func TestTheAssertionsOfATapeTestAreOneCase(t *testing.T) {
	cases, _ := readCases(t, []byte("TAP version 13\n# sums\nok 1 a\nnot ok 2 b\nok 3 c\n# empty\nok 4 a\nok 5 b\n1..5\n"), 1)
	if diff := cmp.Diff(map[string]testcase.Status{"sums": testcase.Failed, "empty": testcase.Passed}, statuses(cases)); diff != "" {
		t.Error(diff)
	}
}

func TestTwoMochaRunsKeepTheirTestsApart(t *testing.T) {
	one := captured(t, "mocha/failed").log
	cases, report := readCases(t, slices.Concat([]byte("  ✔ installed\n  - a package\n"), one, one), 1)
	if got := countCases(cases); got != (Counts{4, 2, 2}) || got != report.Counts {
		t.Errorf("the cases add up to %v, and the report to %v", got, report.Counts)
	}
}

// numbered repeats a format, whose verbs are all %[1]d.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestCasesAreNotCapped(t *testing.T) {
	const n = maxOpenFailures + 1_000
	totals := fmt.Sprintf("%[1]d failed, %[1]d passed", n)
	for runner, log := range map[string]string{
		"go": "=== RUN   TestAll\n" + numbered(n, "=== RUN   TestAll/bad%[1]d\n    a_test.go:1: wrong %[1]d\n=== RUN   TestAll/ok%[1]d\n") +
			"--- FAIL: TestAll (0.00s)\n" + numbered(n, "    --- FAIL: TestAll/bad%[1]d (0.00s)\n    --- PASS: TestAll/ok%[1]d (0.00s)\n") + "FAIL\nFAIL\tex\t1s\n",
		"tap": "TAP version 13\n" + numbered(n, "not ok - bad%[1]d\n#   wrong %[1]d\nok - ok%[1]d\n"),
		"pytest": "=== test session starts ===\n" + numbered(n, "t.py::bad%[1]d FAILED\nt.py::ok%[1]d PASSED\n") + "=== short test summary info ===\n" +
			numbered(n, "PASSED t.py::ok%[1]d\nFAILED t.py::bad%[1]d - wrong %[1]d\n") + totals + " in 1s\n",
		"quiet pytest": "=== short test summary info ===\n" + numbered(n, "PASSED t.py::ok%[1]d\nFAILED t.py::bad%[1]d - wrong %[1]d\n") + totals + " in 1s\n",
		"cargo": "running 2 tests\n" + numbered(n, "test bad%[1]d ... FAILED\ntest ok%[1]d ... ok\n") + "failures:\n" +
			numbered(n, "---- bad%[1]d stdout ----\nwrong %[1]d\n") + "test result: FAILED. " + totals + "\n",
		"jest": "FAIL a.test.js\n" + numbered(n, "  ✕ bad%[1]d\n  ✓ ok%[1]d\n") + numbered(n, "\n  ● bad%[1]d\n    wrong %[1]d\n") + "Tests: " + totals + "\n",
		"mocha": numbered(n, "  ✔ ok%[1]d with a title that is long enough to fill a block\n") + fmt.Sprintf("  %[1]d passing (1s)\n  %[1]d failing\n", n) +
			numbered(n, "  %[1]d) bad%[1]d:\n      wrong %[1]d\n"),
	} {
		cases, report := readCases(t, []byte(log), 1)
		if got := countCases(cases); got != (Counts{n, n, 0}) || got != report.Counts || len(statuses(cases)) != 2*n {
			t.Errorf("%s: the cases add up to %v, and the report to %v", runner, got, report.Counts)
		}
		i := slices.IndexFunc(cases, func(c testcase.Case) bool { return strings.HasSuffix(c.Name, "bad1000") })
		if i < 0 || !strings.HasSuffix(cases[i].Message, "wrong 1000") {
			t.Errorf("%s: the 1,000th failure lacks its message", runner)
		}
	}
}

func TestALongMessageKeepsItsStartAndItsEnd(t *testing.T) {
	log := "=== RUN   TestLong\n" + numbered(50_000, "    a_test.go:1: line %[1]d\n") + "--- FAIL: TestLong (0.00s)\nFAIL\tex\t1s\n"
	cases, _ := readCases(t, []byte(log), 1)
	got := cases[0].Message
	if len(got) > longestMessage || !strings.HasPrefix(got, "a_test.go:1: line 1\n") || !strings.HasSuffix(got, " 50000") || strings.Count(got, cutMark) != 1 {
		t.Errorf("got %d bytes:\n%s", len(got), got)
	}
}

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestWaitingCasesTakeNoMemory(t *testing.T) {
	const rounds, testsPerRound = 40, 5_000
	seen := 0
	r := NewCaseReader(Options{OnCase: func(testcase.Case) { seen++ }})
	tests := verboseGo(testsPerRound)
	before := liveHeap()
	for range rounds {
		_, _ = r.Write(tests)
	}
	if grown := liveHeap() - before; grown > 2*windowSize {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	_, _ = r.Write([]byte("ok  \tex\t1s\n"))
	if _, err := r.End(0); err != nil || seen != rounds*testsPerRound {
		t.Errorf("saw %d cases: %v", seen, err)
	}
}

func TestLostCasesAreAnError(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	r := NewCaseReader(Options{OnCase: func(testcase.Case) {}})
	_, _ = r.Write(verboseGo(10_000))
	if _, err := r.End(0); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("got %v", err)
	}
}

func TestALastLineWithoutANewlineEndsWithTheLog(t *testing.T) {
	log := []byte("ok 1 - \x1b[32msums\x1b[0m")
	cases, _ := readCases(t, log, 0)
	if got := outputOf(cases[0], log); got != string(log) {
		t.Errorf("got %q", got)
	}
}

func TestATAPFailureIsExplainedByYAMLOrByComments(t *testing.T) {
	log := "TAP version 13\nnot ok 1 - rounds\n  ---\n  message: cents were dropped\n  ...\nnot ok 2 - sums\n# got 3, want 4\n1..2\n"
	cases, _ := readCases(t, []byte(log), 1)
	for name, want := range map[string]string{"rounds": "cents were dropped", "sums": "got 3, want 4"} {
		if got := caseNamed(t, cases, name).Message; strings.TrimSpace(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAGoPackageThatEndsPastTheLimitIsCountedButNotListed(t *testing.T) {
	listed := 0
	reader := NewCaseReader(Options{CasesUpTo: 1000, OnCase: func(testcase.Case) { listed++ }})
	_, _ = reader.Write(append(verboseGo(100), "PASS\nok  \tex\t1s\n"...))
	if reading, err := reader.End(0); err != nil || reading.Counts.Passed != 100 || listed != 0 {
		t.Errorf("%d were listed of %+v, %v", listed, reading.Counts, err)
	}
}
