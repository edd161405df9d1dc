package outcome

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

func TestColouredLogsWithRetries(t *testing.T) {
	for file, want := range map[string]map[string]testcase.Status{
		"vitest-colours.log": {
			"v/a.test.mjs > g > flaky": testcase.PassedOnRetry, "v/a.test.mjs > g > steady": testcase.Passed,
			"v/a.test.mjs > g > bad": testcase.Failed, "v/a.test.mjs > g > skipped": testcase.Skipped,
		},
		"jest-retry.log": {"j/a.test.js > g > flaky": testcase.PassedOnRetry, "j/a.test.js > g > steady": testcase.Passed},
	} {
		log, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		cases, _ := readCases(t, log, 0)
		got := map[string]testcase.Status{}
		for _, c := range cases {
			got[c.Name] = c.Status
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", file, diff)
		}
	}
}

func TestTheLastTestOfATAPPlanHasItsMessageInTheReport(t *testing.T) {
	_, report := readCases(t, []byte("1..1\nnot ok 1 - zero\n# got 1, want 0\n"), 1)
	if len(report.Failures) != 1 || report.Failures[0].Message != "got 1, want 0" {
		t.Errorf("got %+v", report)
	}
}
