package findings

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/runner"
)

// A program that cannot start says so in the first or the last lines of a log.
const (
	openingLines = 8
	endingLines  = 25
	searchedSize = 16 << 10
)

// cannotStart matches refusals that would prove nothing in a test's log, because a test may provoke them.
var cannotStart = lazyre.New(`^(?:\S*sh: (?:line \d+: |\d+: )?\S+: (?:No such file or directory|Permission denied|cannot execute.*)$` +
	`|(?:\S*/)?(?:env|xargs|timeout): .*: No such file or directory$` +
	`|Invalid option '-|Error: unknown command "|Error: Cannot find module '|go: no such tool )`)

// NeverStarted reports whether a linter's log shows that it did not start. It is for a command that exited with 0,
// since `|| true`, `; true` or a script can hide the linter's own exit code.
func NeverStarted(command, logPath string) bool {
	if shell.EndsInFallback(command) {
		return false // the first program may be missing, but then the second one passed
	}
	opening, ending := endsOfLog(logPath)
	return showsRefusal(opening) || showsRefusal(ending)
}

// showsRefusal reads the lines as the log of a command that failed.
func showsRefusal(lines []string) bool {
	reader := runner.NewLogReader()
	_, _ = io.WriteString(reader, strings.Join(lines, "\n"))
	return reader.Finish(1).Kind == runner.NotRun || slices.ContainsFunc(lines, cannotStart().MatchString)
}

// endsOfLog returns nothing for a log that cannot be read. The audit has a doubt of its own for that.
func endsOfLog(path string) (opening, ending []string) {
	log, err := os.Open(path)
	if err != nil {
		return nil, nil
	}
	defer log.Close()
	info, err := log.Stat()
	if err != nil {
		return nil, nil
	}
	opening = linesAt(log, 0)
	ending = linesAt(log, max(info.Size()-searchedSize, 0))
	return opening[:min(len(opening), openingLines)], ending[max(len(ending)-endingLines, 0):]
}

func linesAt(log io.ReaderAt, offset int64) []string {
	text, _ := io.ReadAll(io.NewSectionReader(log, offset, searchedSize))
	return strings.Split(strings.TrimSpace(termtext.Plain(string(text))), "\n")
}
