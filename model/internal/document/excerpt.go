package document

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
)

const (
	excerptLines = 8
	excerptLead  = 4 // lines kept before the failure's message
	excerptWidth = 160
)

var (
	// Progress, rulers, summaries and the runner's own frames tell a reader nothing about the bug.
	noise = lazyre.New(`^\s*(?:$|[-=_~^.⎯ ]+$|=== (?:RUN|PAUSE|CONT|NAME)|--- (?:PASS|SKIP)|(?:FAIL|PASS|ok)(?:\s+\S+\s+[\d.]+s)?$|exit status \d|` +
		`Traceback \(most|note: run with .RUST_BACKTRACE|at .*\(?node:|test .* \.\.\. ok$|\[signal )`)
	stackDump = lazyre.New(`^\s*(?:goroutine \d+ \[|stack backtrace:)`)
	message   = lazyre.New(`^\s*(?:E  |panic:|fatal error:|[\w.]*(?:Error|Exception)\b.*:|error(?:\[\w+\])?:|\S+_test\.go:\d+:)|panicked at`)
	complaint = lazyre.New(`(?i)fail|error|assert|expected|not ok`)
)

// excerpt picks the few lines of a log that show what went wrong.
func excerpt(log string) string {
	lines := slices.DeleteFunc(strings.Split(log, "\n"), noise().MatchString)
	if dump := slices.IndexFunc(lines, stackDump().MatchString); dump > 0 {
		lines = lines[:dump]
	}
	at := slices.IndexFunc(lines, message().MatchString)
	if at < 0 {
		at = slices.IndexFunc(lines, complaint().MatchString)
	}
	if at < 0 {
		at = len(lines)
	}
	start := max(0, min(at-excerptLead, len(lines)-excerptLines))
	shown := each(lines[start:min(len(lines), start+excerptLines)], func(line string) string {
		return phrase.Cut(strings.TrimRight(line, " \t"), excerptWidth)
	})
	return dedent(shown)
}

func dedent(lines []string) string {
	for len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, " ") }) {
		lines = each(lines, func(line string) string { return line[1:] })
	}
	return strings.Join(lines, "\n")
}

// Failure is what a run that failed has to say.
type Failure struct {
	// Test names the test whose own message Text is. Where it is "", Text is a part of the run's log.
	Test string
	Text string
}
