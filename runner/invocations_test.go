package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
)

const (
	passingTAP = `echo "ok 1 - total"`
	failingTAP = `echo "not ok 1 - total"; exit 3`
	skippedTAP = `echo "ok 1 - total # SKIP"`
	brokenGo   = `printf 'FAIL\tex [build failed]\n'; exit 2`
)

// specOf returns a spec for the invocations, with their folders made, and the cases that a run of it gives.
func specOf(t *testing.T, invocations ...Invocation) (Spec, *[]Case) {
	t.Helper()
	spec := specFor(t, "echo Cmd must not run")
	spec.Invocations = invocations
	for _, each := range invocations {
		if err := os.MkdirAll(filepath.Join(spec.Dir, each.Dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	var cases []Case
	spec.OnCase = func(c Case) { cases = append(cases, c) }
	return spec, &cases
}

func TestInvocationsShareOneLog(t *testing.T) {
	spec, cases := specOf(t,
		Invocation{Dir: "a", Line: `echo "ok 1 - $TITLE"`, Env: []string{"TITLE=total"}},
		Invocation{Dir: "b", Line: failingTAP},
		Invocation{Dir: "c", Line: `echo "ok 1 - other"; exit 4`},
	)
	result, log := mustRun(t.Context(), t, spec)
	var got []string
	for _, c := range *cases {
		got = append(got, fmt.Sprintf("%s %s: %s", c.ID.Project, c.Status, log[c.Output[0].Start:c.Output[0].End]))
	}
	if diff := cmp.Diff([]string{"a passed: ok 1 - total\n", "b failed: not ok 1 - total\n", "c passed: ok 1 - other\n"}, got); diff != "" {
		t.Error(diff)
	}
	report := result.Report
	if result.Exit != 3 || report.Counts != (Counts{Passed: 2, Failed: 1}) || !slices.Equal(report.Passing, []string{"other"}) {
		t.Errorf("got %+v", result)
	}
	if !strings.HasPrefix(log[report.Failures[0].Offset:], "not ok") {
		t.Errorf("the failure's offset is %d", report.Failures[0].Offset)
	}
}

func TestWhichInvocationDecides(t *testing.T) {
	for _, tc := range []struct {
		lines  []string
		kind   Outcome
		runner string
	}{
		{[]string{passingTAP, "true"}, Passed, "tap"},
		{[]string{brokenGo, failingTAP}, Failed, "tap"},
		{[]string{passingTAP, skippedTAP, brokenGo}, NoTests, "tap"},
		{[]string{brokenGo, "false"}, BuildError, "go test"},
		{[]string{passingTAP, "false"}, Failed, ""},
	} {
		spec := specFor(t, "")
		for _, line := range tc.lines {
			spec.Invocations = append(spec.Invocations, Invocation{Line: line})
		}
		result, _ := mustRun(t.Context(), t, spec)
		if result.Report.Kind != tc.kind || result.Report.Runner != tc.runner {
			t.Errorf("%q: got %+v", tc.lines, result.Report)
		}
	}
}

func TestAPassInOneProjectDoesNotHideASkipInAnother(t *testing.T) {
	spec, _ := specOf(t, Invocation{Dir: "a", Line: passingTAP}, Invocation{Dir: "b", Line: skippedTAP})
	spec.Watch = []string{"total"}
	if result, _ := mustRun(t.Context(), t, spec); len(result.Report.Passing) > 0 {
		t.Errorf("got %q", result.Report.Passing)
	}
}

func TestEachInvocationHasItsOwnTimeLimit(t *testing.T) {
	spec, _ := specOf(t,
		Invocation{Line: "sleep 0.05; echo none", Timeout: -1},
		Invocation{Line: "sleep 0.05; echo own", Timeout: time.Minute},
		Invocation{Line: "while :; do :; done"},
		Invocation{Line: "echo too late", Timeout: -1},
	)
	spec.Timeout = 20 * time.Millisecond
	result, log := mustRun(t.Context(), t, spec)
	if log != "none\nown\n" || result.Exit != 124 || result.Report.Kind != TimedOut {
		t.Errorf("got %+v and %q", result, log)
	}
}

func TestCancellingOutranksAFailureAndStartsNothingMore(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	spec, _ := specOf(t, Invocation{Line: failingTAP}, Invocation{Line: "echo too late"})
	spec.OnCase = func(Case) { cancel() }
	result, log := mustRun(ctx, t, spec)
	if result.Report.Kind != Cancelled || strings.Contains(log, "too late") {
		t.Errorf("got %+v and %q", result, log)
	}
}

// writeSuite is a line that writes JUnit XML with one passing test.
func writeSuite(file, test string) string {
	return fmt.Sprintf(`mkdir -p "$(dirname '%[1]s')"; echo '<testsuite><testcase name="%[2]s"/></testsuite>' > '%[1]s'; `, file, test)
}

func TestResultsAreAFileAFolderOrAGlob(t *testing.T) {
	writeAll := writeSuite("out/a[1].xml", "a") + writeSuite("out/deep/b.xml", "b") + `echo '<coverage/>' > out/c.xml; ` + failingTAP
	for results, want := range map[string]string{
		"app/out/a[1].xml": "a", "app/out": "a b", "./app/out/": "a b", "**/b.xml": "b", "*/out": "a b", "TOP/app/out/*.xml": "a",
	} {
		spec, cases := specOf(t, Invocation{Line: writeSuite("app/out/old.xml", "old")}, Invocation{Dir: "app", Line: writeAll})
		spec.Invocations[1].Results = strings.Replace(results, "TOP", spec.Dir, 1)
		result, _ := mustRun(t.Context(), t, spec)
		var names []string
		for _, c := range *cases {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want || result.Report.Counts != (Counts{Passed: len(names)}) || result.Warnings != nil {
			t.Errorf("%s: got %q and %+v", results, got, result)
		}
	}
}

func TestResultsThatCannotBeReadProveNothing(t *testing.T) {
	for _, tc := range []struct {
		line, warning string
		kind          Outcome
	}{
		{passingTAP, "the command did not write it", NoTests},
		{"exit 127", "the command did not write it", NotRun},
		{brokenGo, "the command did not write it", BuildError},
		{"echo '<html/>' > out/a.xml", "no <testsuite>", NoTests},
		{writeSuite("out/a.xml", "a") + "echo '<testsuite>' > out/cut.xml", "cut.xml", NoTests},
	} {
		spec, cases := specOf(t, Invocation{Line: writeSuite("out/old.xml", "old")}, Invocation{Line: tc.line, Results: "out"})
		result, _ := mustRun(t.Context(), t, spec)
		if result.Report.Kind != tc.kind || len(*cases) > 0 || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], tc.warning) {
			t.Errorf("%s: got %+v and %d cases", tc.line, result, len(*cases))
		}
	}
}

func TestReadCasesGivesWhatTheRunGave(t *testing.T) {
	spec, live := specOf(t, Invocation{Line: `printf '1..2\nok 1 - a\nnot ok 2 - b\n# no total\n'; exit 1`})
	result, log := mustRun(t.Context(), t, spec)
	var later []Case
	err := ReadCases(strings.NewReader(log), result.Exit, func(c Case) { later = append(later, c) })
	if diff := cmp.Diff(*live, later); err != nil || diff != "" || len(later) != 2 || later[1].Message != "no total" {
		t.Errorf("got %+v, %v\n%s", later, err, diff)
	}
	if err := ReadCases(iotest.ErrReader(os.ErrClosed), 0, func(Case) {}); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestARunThatNeverEndsIsStoppedAtItsLimit(t *testing.T) {
	for _, tc := range []struct {
		line   string
		limits Spec
		want   Outcome
	}{
		{`echo "not ok 1 - total"; yes`, Spec{StopAtFailure: true, LongestLog: 64 << 20}, Failed},
		{`printf '=== RUN   TestA\n--- FAIL: TestA (0.00s)\n=== RUN   TestB\n'; yes`, Spec{StopAtFailure: true, LongestLog: 64 << 20}, Failed},
		{"yes", Spec{LongestLog: 1 << 20}, TimedOut},
	} {
		spec := specFor(t, tc.line)
		spec.StopAtFailure = tc.limits.StopAtFailure
		spec.LongestLog = tc.limits.LongestLog
		if result, _ := mustRun(t.Context(), t, spec); result.Report.Kind != tc.want || result.Exit == 0 {
			t.Errorf("%s: got %s with exit %d, want %s", tc.line, result.Report.Kind, result.Exit, tc.want)
		}
	}
}
