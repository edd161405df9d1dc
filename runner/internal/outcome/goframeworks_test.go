package outcome

import (
	"slices"
	"strings"
	"testing"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

const gocheckLog = `=== RUN   Test

----------------------------------------------------------------------
FAIL: pages_test.go:19: PagesSuite.TestLast

pages_test.go:20:
    c.Assert(Count(11), Equals, 2)
... obtained int = 1


----------------------------------------------------------------------
PASS: pages_test.go:15: PagesSuite.TestNone	0.000s
OOPS: 1 passed, 1 FAILED
--- FAIL: Test (0.02s)
FAIL
FAIL	example.com/pages	0.045s
`

func TestGocheckMethodsAreSubtests(t *testing.T) {
	cases, report := readCases(t, []byte(gocheckLog), 1)
	failed := caseNamed(t, cases, "example.com/pages.Test/PagesSuite.TestLast")
	if failed.File != "pages_test.go" || failed.Line != 20 || !strings.Contains(failed.Message, "obtained int = 1") {
		t.Errorf("got %+v", failed)
	}
	if want := (Counts{Passed: 1, Failed: 1}); report.Counts != want || countCases(cases) != want || !report.NamesPasses {
		t.Errorf("got %+v", report)
	}
	quiet := "=== RUN   Test\nOK: 2 passed\n--- PASS: Test (0.00s)\nPASS\nok  \texample.com/pages\t0.1s\n"
	if _, report := readCases(t, []byte(quiet), 0); report.Kind != Passed || report.NamesPasses {
		t.Errorf("without -check.v: got %+v", report)
	}
}

func TestGinkgoResultsHoldOnlyTheSelectedSpecs(t *testing.T) {
	const results = `<testsuites><testsuite name="Pages Suite">
<testcase name="[BeforeSuite]" classname="Pages Suite" status="passed"></testcase>
<testcase name="[It] Pages counts none" classname="Pages Suite" status="skipped"><skipped message="skipped"></skipped></testcase>
<testcase name="[It] Pages counts the last" classname="Pages Suite" status="failed">
<failure message="Expected 2" type="failed">[FAILED] Expected 2&#xA;In [It] at: /p/pages_test.go:9 @ 12/30/26 05:00:46.247&#xA;</failure>
</testcase></testsuite></testsuites>`
	var cases []testcase.Case
	junit := NewJUnit(Options{OnCase: func(c testcase.Case) { cases = append(cases, c) }})
	if err := junit.Read(strings.NewReader(results)); err != nil {
		t.Fatal(err)
	}
	reading, err := junit.End(1)
	if err != nil || reading.Counts != (Counts{Failed: 1}) || len(cases) != 1 {
		t.Fatalf("got %+v, %+v, %v", reading, cases, err)
	}
	if c := cases[0]; !slices.Equal(c.ID.Path, []string{"Pages Suite", "[It] Pages counts the last"}) || c.File != "/p/pages_test.go" || c.Line != 9 {
		t.Errorf("got %+v", c)
	}
}

func TestAFailedScriptIsToldByItsVerdictAndNotItsEnvironment(t *testing.T) {
	const verdict = "FAIL: testdata/trim.txtar:2: got and want differ"
	log := "=== RUN   TestScript\n    testscript.go:584: WORK=$WORK\n" + numbered(20, "        NAME%d=value\n") +
		"        > cmp got want\n        " + verdict + "\n--- FAIL: TestScript (0.01s)\nFAIL\nFAIL\tshop\t0.1s\n"
	cases, report := readCases(t, []byte(log), 1)
	message := cases[0].Message
	if !strings.HasPrefix(message, verdict+"\n") || !strings.HasSuffix(message, "> cmp got want") || report.Failures[0].Message != verdict {
		t.Errorf("got %q, and %+v", message, report.Failures)
	}
}
