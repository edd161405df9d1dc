package outcome

import (
	"fmt"
	"strings"
	"testing"
)

func TestCTestsExcerptShowsWhatWentWrong(t *testing.T) {
	const xml = `<testsuite><testcase name="cart" classname="cart" status="fail"><failure message=""/><system-out>%s</system-out></testcase></testsuite>`
	passes := numbered(9, "cart.c:%d:adds:PASS\n")
	for output, wantEnding := range map[string]string{
		passes + "cart.c:20:totals:FAIL: Expected 2\n" + passes: "cart\n  cart.c:20:totals:FAIL: Expected 2",
		passes + "[ RUN      ] cart.crashes\n":                  "PASS\n  [ RUN      ] cart.crashes",
		"no total\n":                                            "cart\n  no total",
		"":                                                      "cart\n  The test's program failed.",
	} {
		if _, report := readJUnitCases(t, fmt.Appendf(nil, xml, output)); !strings.HasSuffix(report.Excerpt, wantEnding) {
			t.Errorf("got %q, want it to end in %q", report.Excerpt, wantEnding)
		}
	}
}

func TestAnExcerptLeavesOutTheMarkupOfADifference(t *testing.T) {
	const log = `TAP version 13
not ok 1 - totals
  ---
    name: AssertionError
    details:
      'Difference (- actual, + expected):': |2-
          @@ -1 +1 @@
        - 1
        + 2
  ...
1..1
`
	if got, want := read(log, 1).Excerpt, "totals\n  Difference (- actual, + expected):\n  - 1\n  + 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
