package outcome

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	failingLine = lazyre.New(`^(?:\s*(?:--- FAIL: |not ok\b|[✖✕×] |● .* › |FAIL(?:ED)?(?:$|[ \t:])|SIG[A-Z]+ \[|TRY \d+ FAIL )` +
		`|ERROR[: ]|panic: |fatal error: |Fatal Python error: |error(?:\[E\d+\])?: |thread '.*panicked at |\S+\.go:\d+:\d+: ` +
		`|test result: FAILED|.* (?:\.\.\.|---) (?:FAILED|FAIL|ERROR)$|\S+::.* (?:FAILED|ERROR)\b|\{.*"Action":"fail")`)
	passingLine = lazyre.New(`^(?:\s*(?:--- PASS: |ok \d|[✔✓√] |PASS(?:ED)?(?:$| ))|ok  ?\s|OK(?:$| \()` +
		`|test result: ok|.* \.\.\. ok$|\S+::.* PASSED\b|\{.*"Action":"pass")`)
)

// Mark returns Passed or Failed when this one line, without colours, announces
// a passing or a failing test, a panic or a build error. Otherwise it returns "".
// It is for highlighting: only a Reader can judge a log.
func Mark(line string) Kind {
	line = line[:min(len(line), longestText)]
	switch {
	case strings.Contains(line, " # SKIP"), strings.Contains(line, " # TODO"):
		return ""
	case failingLine().MatchString(line):
		return Failed
	case passingLine().MatchString(line):
		return Passed
	}
	return ""
}
