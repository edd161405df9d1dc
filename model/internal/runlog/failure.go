package runlog

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// How much is read of one test's output, of all failing tests' output, and of the end of a log.
const (
	mostOfOneTest  = 256 << 10
	mostOfAllTests = 1 << 20
	mostOfLogEnd   = 1 << 20
)

// Failures is the parts of a run's output that can say why it failed.
type Failures struct {
	// OfFailedTests is what each failing test printed, or else its message.
	OfFailedTests []byte
	// End is the end of the log, without what the other tests printed.
	End []byte
}

// FailureOutput reads the parts of a run's output that can say why it failed.
func FailureOutput(t *task.Task, run *ledger.Record) (Failures, error) {
	log, err := OpenCited(t, run, runAgain)
	if err != nil {
		return Failures{}, err
	}
	defer log.Close()
	size, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return Failures{}, err
	}
	endStart := max(size-mostOfLogEnd, 0)
	failures := Failures{End: readSpan(log, testcase.Span{Start: endStart, End: size})}
	err = EachCase(t, run, func(c testcase.Case) {
		if c.Status != testcase.Failed {
			blankOut(failures.End, endStart, c.Output)
		} else if len(failures.OfFailedTests) < mostOfAllTests {
			failures.OfFailedTests = append(failures.OfFailedTests, outputOf(log, c)...)
		}
	})
	return failures, err
}

func readSpan(log io.ReaderAt, span testcase.Span) []byte {
	text, _ := io.ReadAll(io.NewSectionReader(log, span.Start, span.End-span.Start)) // what could be read is still of use
	return text
}

// blankOut turns the spans into empty lines, in a text that starts at that offset of the log.
func blankOut(text []byte, offset int64, spans []testcase.Span) {
	for _, span := range spans {
		for i := max(span.Start-offset, 0); i < min(span.End-offset, int64(len(text))); i++ {
			text[i] = '\n'
		}
	}
}

// outputOf keeps the end of a long output, because a test fails after it has logged.
func outputOf(log io.ReaderAt, c testcase.Case) string {
	var parts []string
	room := int64(mostOfOneTest)
	for i := len(c.Output) - 1; i >= 0 && room > 0; i-- {
		span := c.Output[i]
		span.Start = max(span.Start, span.End-room)
		room -= span.End - span.Start
		parts = append(parts, string(readSpan(log, span)))
	}
	slices.Reverse(parts)
	text := strings.Join(parts, "")
	if strings.TrimSpace(text) == "" {
		text = c.Message
	}
	if path.Ext(c.File) == ".go" && len(c.ID.Path) > 1 {
		// A Go test names its file without the folder. The package's last line, which is no part of the test, tells it.
		return fmt.Sprintf("%s\nFAIL\t%s\t0s\n", text, c.ID.Path[0])
	}
	return text + "\n"
}
