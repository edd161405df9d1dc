package document

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
)

// Failure is what a run that failed has to say.
type Failure struct {
	// Test names the test whose own message Text is. Where it is "", Text is a part of the run's log.
	Test string
	Text string
}

const (
	messageLines = 14 // of a test's own message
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

// quoteFailure returns the lines of a failure that are worth reading, as a code block, or "".
func (s Scrubber) quoteFailure(failure Failure) string {
	text := s.plain(failure.Text)
	shown := raceAccesses(text)
	switch {
	case shown != "":
	case failure.Test != "":
		shown = shortMessage(text)
	default:
		shown = excerpt(text)
	}
	if strings.TrimSpace(shown) == "" {
		return ""
	}
	return Fence("text", shown)
}

var (
	// raceAccess is the heading of one access in a race report, and its innermost frames, each on two lines.
	raceAccess = lazyre.New(`(?m)^ *(?:(?:Atomic )?(?:[Rr]ead|[Ww]rite)|Previous (?:atomic )?(?:read|write)) at 0x.*:(?:\n +\S.*\n +\S.*){1,3}`)
	codeOffset = lazyre.New(`(?m) \+0x[0-9a-f]+$`)
)

// raceAccesses returns the two accesses of the first data race that Go reports in the text, or "".
func raceAccesses(text string) string {
	const heading = "WARNING: DATA RACE"
	_, report, _ := strings.Cut(text, heading)
	accesses := raceAccess().FindAllString(report, 2)
	if len(accesses) == 0 {
		return ""
	}
	lines := strings.Split(codeOffset().ReplaceAllString(blocks(accesses...), ""), "\n")
	return heading + "\n" + joinShown(lines)
}

var (
	stackFrame  = lazyre.New(`^\s+at \S`)
	pytestError = lazyre.New(`^E  `)
)

// shortMessage is a test's own message, without most of a stack, and without the middle if it is long.
func shortMessage(text string) string {
	const keptFrames, keptEnd = 3, 4
	var lines []string
	frames := 0
	for line := range strings.SplitSeq(text, "\n") {
		if len(lines) > 0 && stackDump().MatchString(line) {
			break
		}
		if stackFrame().MatchString(line) {
			frames++
		} else {
			frames = 0
		}
		if frames <= keptFrames {
			lines = append(lines, line)
		}
	}
	if len(lines) > messageLines { // pytest prints the test's source before the error
		lines = lines[max(0, slices.IndexFunc(lines, pytestError().MatchString)-1):]
	}
	if len(lines) > messageLines {
		lines = slices.Concat(lines[:messageLines-keptEnd-1], []string{"…"}, lines[len(lines)-keptEnd:])
	}
	return joinShown(lines)
}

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
	return joinShown(lines[start:min(len(lines), start+excerptLines)])
}

// joinShown cuts long lines, and takes away the indentation that all lines share.
func joinShown(lines []string) string {
	lines = each(lines, func(line string) string { return phrase.Cut(strings.TrimRight(line, " \t"), excerptWidth) })
	for len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, " ") }) {
		lines = each(lines, func(line string) string { return line[1:] })
	}
	return strings.Join(lines, "\n")
}
