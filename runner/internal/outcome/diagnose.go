package outcome

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// misused matches a shell or any program refusing its command line. A test may provoke the same, so it counts only
// at the very start of a log.
var misused = lazyre.New(`^(?:bash: (?:-c: )?line \d+: (?:cd: |syntax error|unexpected EOF)` +
	`|\S+: (?i:unrecognized|unknown|invalid|illegal) (?:option|flag|shorthand flag)|\S+: error: unrecognized arguments)`)

// diagnosisLines is how much of an error is quoted.
const diagnosisLines = 3

// diagnose looks at the end of a failed command's log, in which no test
// failed, for a sign that it never got to its tests.
func diagnose(tail []string) (Kind, string) {
	if line, found := usageError(tail); found {
		return NotRun, excerpt(line)
	}
	// Further up, such a line is more likely something that a test provoked.
	const nearEnd = 25
	tail = tail[max(len(tail)-nearEnd, 0):]
	excerptFrom := func(i int) string { return excerpt(tail[i:min(i+diagnosisLines, len(tail))]...) }
	if i := slices.IndexFunc(tail, ecosystem.SaysNeverStarted); i >= 0 {
		return NotRun, excerptFrom(i)
	}
	if i := slices.IndexFunc(tail, ecosystem.SaysNeverBuilt); i >= 0 {
		return BuildError, excerptFrom(i)
	}
	return "", ""
}

// usageError finds a refused command line in the first line of a log, or after a usage message there.
func usageError(tail []string) (line string, found bool) {
	isWholeLog := len(tail) < tailLines
	if !isWholeLog || len(tail) == 0 {
		return "", false
	}
	opening := tail[:1]
	if strings.HasPrefix(tail[0], "usage: ") {
		const longestUsage = 8
		opening = tail[:min(len(tail), longestUsage)]
	}
	if i := slices.IndexFunc(opening, misused().MatchString); i >= 0 {
		return opening[i], true
	}
	return "", false
}

var thrown = lazyre.New(`^[\w.]*(?:Error|Exception)(?: \[\w+\])?: `)

// endingOf returns the last lines of a log, or the last error thrown if its stack has pushed that out of them.
func endingOf(tail []string) string {
	from := max(len(tail)-excerptLines, 0)
	for i, line := range slices.Backward(tail) {
		if thrown().MatchString(line) {
			from = min(from, i)
			break
		}
	}
	return excerpt(tail[from:]...)
}

// DiagnoseLog looks through the whole log of a command that failed although no test did. A build tool goes on for many
// lines after the error that stopped it. The kind is "" if the log shows none.
func DiagnoseLog(log io.Reader) (Kind, string) {
	const longestLine = 1 << 20
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, longestLine)
	var kind Kind
	var found []string
	for len(found) < diagnosisLines && lines.Scan() {
		line := clip(appendPlain(nil, lines.Bytes()))
		switch {
		case kind != "":
		case ecosystem.SaysDied(line):
			kind = Crashed
		case ecosystem.SaysNeverBuilt(line):
			kind = BuildError
		case ecosystem.SaysNeverStarted(line):
			kind = NotRun
		default:
			continue
		}
		found = append(found, line)
	}
	return kind, excerpt(found...)
}
