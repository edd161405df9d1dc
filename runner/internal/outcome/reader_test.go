package outcome

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestUnknownRunnersAreJudgedByExitCode(t *testing.T) {
	for exit, want := range map[int]Kind{0: Passed, 1: Failed, 2: Failed, 255: Failed, 124: TimedOut, 126: NotRun, 127: NotRun, 134: Crashed, 139: Crashed} {
		if got := read("checking…\n✔ done\nok then", exit); got.Kind != want || got.Runner != "" || got.NamesPasses {
			t.Errorf("exit %d: got %+v, want %s", exit, got, want)
		}
	}
}

func TestARefusedCommandLineNeverRanUnlessATestProvokedIt(t *testing.T) {
	for log, want := range map[string]Kind{
		"bash: line 1: cd: nope: No such file or directory\n":             NotRun,
		"grep: unrecognized option '--nope'\nUsage: grep [OPTION]...\n":   NotRun,
		"usage: lint [-h]\nlint: error: unrecognized arguments: --nope\n": NotRun,
		"checking the flags\ntool: unknown option -x\nwanted exit 0\n":    Failed,
	} {
		if got := read(log, 2); got.Kind != want {
			t.Errorf("%q: got %s, want %s", log, got.Kind, want)
		}
	}
}

func TestAnUnknownRunnersExcerptShowsWhatWasThrown(t *testing.T) {
	got := read("loading\nAssertionError: 1 is not 2\n"+strings.Repeat("    at somewhere\n", 20), 1)
	if !strings.HasPrefix(got.Excerpt, "AssertionError: 1 is not 2") {
		t.Errorf("got %q", got.Excerpt)
	}
}

func verboseGo(tests int) []byte {
	var log bytes.Buffer
	for i := range tests {
		fmt.Fprintf(&log, "=== RUN   TestCheckoutKeepsTotal%d\n    cart_test.go:%d: adding an item to the cart and reading the total back\n--- PASS: TestCheckoutKeepsTotal%d (0.00s)\n", i, i, i)
	}
	return log.Bytes()
}

func TestWatchedNamesSurviveTheCap(t *testing.T) {
	const last, absent = "ex.com/a.b.TestCheckoutKeepsTotal999", "ex.com/other.TestCheckoutKeepsTotal998"
	got := read(string(verboseGo(1000))+"PASS\nok  \tex.com/a.b\t0.1s\n", 0, last, absent)
	if got.Counts.Passed != 1000 || len(got.Passing) > maxPassing+1 || !slices.Contains(got.Passing, last) || slices.Contains(got.Passing, absent) {
		t.Errorf("got %v and %d names", got.Counts, len(got.Passing))
	}
}

func TestVeryLongNamesMatchBetweenRuns(t *testing.T) {
	long := strings.Repeat("x", 2*longestText)
	for _, logs := range [][2]string{
		{"--- FAIL: Test" + long + " (0.00s)\nFAIL\tex\t0.1s\n", "=== RUN   Test" + long + "\n--- PASS: Test" + long + " (0.00s)\nok  \tex\t0.1s\n"},
		{"not ok 1 - " + long + "\n", "ok 1 - " + long + "\n"},
	} {
		name := read(logs[0], 1).Failures[0].Name
		if got := read(logs[1], 0, name); !slices.Contains(got.Passing, name) {
			t.Errorf("%.20s… is not among %.20q", name, got.Passing)
		}
	}
}

func TestASkippedNamesakeOutweighsAPass(t *testing.T) {
	if got := read("TAP version 13\nok 1 - empty\nok 2 - empty # SKIP\n1..2\n", 0, "empty"); len(got.Passing) > 0 {
		t.Errorf("got %q", got.Passing)
	}
}

func TestACachedPackageOfAWatchedTestProvesNothing(t *testing.T) {
	if got := read("ok  \tex/a\t(cached)\nok  \tex/b\t0.1s\n", 0, "ex/a.TestX"); got.Kind != NoTests {
		t.Errorf("got %s", got.Kind)
	}
}

func TestABareOKAfterAskingForNames(t *testing.T) {
	for command, want := range map[string]Kind{
		"go test ./early -run '^(A|B)$'": NoTests,
		"go test -v=false ./early":       Passed,
		"go test ./early | tail -n 1":    Passed,
		"cd 'a b' && go test ./early":    NoTests,
		"go test ./early -run A\\|B":     NoTests,
		"GOFLAGS= go test ./early":       Passed,
		"go test ./early\necho done":     Passed,
		"go testify":                     Passed,
		"make test":                      Passed,
	} {
		r := NewReader()
		r.Expect(command)
		_, _ = r.Write(captured(t, "go/v/early").log)
		if got := r.Finish(0).Kind; got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestAMissingNameInTheCodeUnderTestIsARealFailure(t *testing.T) {
	log := strings.Replace(string(captured(t, "pytest/q/new-attribute").log), "tests/test_a.py:16:", "cart/total.py:3:", 1)
	if got := read(log, 1); got.Kind != Failed {
		t.Errorf("got %s", got.Kind)
	}
}

func TestCountsGrowWhileTheLogStreams(t *testing.T) {
	r := NewReader()
	_, _ = r.Write(verboseGo(5))
	if got := r.Counts().Passed; got < 4 {
		t.Errorf("got %d of 5", got)
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	r := NewReader()
	endless, tests := bytes.Repeat([]byte("x"), 1<<20), verboseGo(5000)
	var before, now runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 64 {
		_, _ = r.Write(tests)
	}
	_, _ = r.Write([]byte("=== RUN   TestLong\n"))
	for range 64 {
		_, _ = r.Write(endless)
	}
	_, _ = r.Write([]byte("--- FAIL: TestLong (0.00s)\nFAIL\tex\t1s"))
	runtime.ReadMemStats(&now)
	if grown := now.TotalAlloc - before.TotalAlloc; grown > 24<<20 {
		t.Errorf("allocated %d bytes", grown)
	}
	if got := r.Finish(1); got.Counts != (Counts{64 * 5000, 1, 0}) || got.Failures[0].Name != "ex.TestLong" {
		t.Errorf("got %v %v", got.Counts, got.Failures)
	}
}

func TestJUnit(t *testing.T) {
	for file, want := range map[string]string{
		"pytest.xml":        "failed {1 1 1} [tests.test_a.test_ok] tests.test_a.test_bad\n  assert 1 == 2",
		"pytest-import.xml": "build-error {0 0 0} [] tests.test_import\nE   ModuleNotFoundError: No module named 'guard'",
	} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		r, err := ReadJUnit(bytes.NewReader(data), 1)
		if got := fmt.Sprint(r.Kind, " ", r.Counts, " ", r.Passing, " ", r.Excerpt); err != nil || got != want {
			t.Errorf("%s: got %q, %v", file, got, err)
		}
	}
	if r, err := ReadJUnit(strings.NewReader(`<?xml version="1.0" encoding="ISO-8859-1"?><testsuite/>`), 0); err != nil || r.Kind != NoTests {
		t.Errorf("an empty suite: got %s, %v", r.Kind, err)
	}
	for _, bad := range []string{"", "<html/>", "<testsuite><testcase name='cut"} {
		if _, err := ReadJUnit(strings.NewReader(bad), 0); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestMark(t *testing.T) {
	for want, lines := range map[Kind][]string{
		Passed: {"    --- PASS: TestX/a (0.00s)", "ok  \tex\t0.1s", "ok 1 - x", "test a::b ... ok", "t.py::test_x PASSED [ 50%]", " ✓ a.test.js", "OK"},
		Failed: {"--- FAIL: TestX (0.00s)", "FAIL\tex\t0.1s", "panic: boom", "not ok 2 - x", "test a::b ... FAILED", "FAILED t.py::test_x", "error[E0425]: no", "  ✕ bad"},
		"":     {"=== RUN   TestFAIL", "okay", "PASSWORD=x", "ok 4 - x # SKIP", "not ok 5 - x # TODO", ""},
	} {
		for _, line := range lines {
			if got := Mark(line); got != want {
				t.Errorf("%q: got %q, want %q", line, got, want)
			}
		}
	}
}
