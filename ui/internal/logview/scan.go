package logview

import (
	"bytes"
	"context"
	"strings"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/runner"
)

const scanBytes = 256 << 10

// finder returns the index of a match in a block of the log, or -1: the first, or the last when going backwards.
type finder func(block []byte, backwards bool) int

// scan returns the offset of the next match from an offset on, or of the last one before it. It is -1 when there is none.
func (f file) scan(ctx context.Context, from int64, backwards bool, find finder) (int64, error) {
	// Blocks overlap, so that a match across an edge is whole in one of them.
	buffer := make([]byte, scanBytes+piece)
	for ctx.Err() == nil {
		start, end := from, min(from+int64(len(buffer)), f.size)
		if backwards {
			start, end = max(from-int64(len(buffer)), 0), from
		}
		n, _ := f.ReadAt(buffer[:max(end-start, 0)], start)
		if found := find(buffer[:n], backwards); found >= 0 {
			return start + int64(found), nil
		}
		switch {
		case n < len(buffer):
			return -1, nil
		case backwards:
			from -= scanBytes
		default:
			from += scanBytes
		}
	}
	return -1, ctx.Err()
}

// findFailure finds a line that announces a failure. It only goes forwards.
func findFailure(block []byte, _ bool) int {
	offset := 0
	for line := range strings.Lines(string(block)) {
		if runner.Mark(termtext.Plain(strings.TrimSuffix(line, "\n"))) == runner.Failed {
			return offset
		}
		offset += len(line)
	}
	return -1
}

// tally is what reading the log from its start has shown so far.
type tally struct {
	read int64
	// linesBefore has, for each multiple of scanBytes up to read, the number of newlines before it.
	linesBefore []int
	lines       int
	// tests is nil for a log whose record has the counts. One goroutine uses it at a time.
	tests  *runner.LogReader
	counts runner.Counts
}

// How much a tally reads before the view gets to show its progress.
const tallyStep = 64 << 20

func (t tally) advance(ctx context.Context, f file) tally {
	buffer := make([]byte, scanBytes)
	for end := min(f.size, t.read+tallyStep); t.read < end && ctx.Err() == nil; {
		if t.read == int64(len(t.linesBefore))*scanBytes {
			t.linesBefore = append(t.linesBefore, t.lines)
		}
		n, _ := f.ReadAt(buffer[:min(scanBytes-t.read%scanBytes, end-t.read)], t.read)
		if n == 0 {
			break
		}
		t.read, t.lines = t.read+int64(n), t.lines+bytes.Count(buffer[:n], []byte{'\n'})
		if t.tests != nil {
			_, _ = t.tests.Write(buffer[:n])
			t.counts = t.tests.Counts()
		}
	}
	return t
}

// lineNumber is the number of the line at offset, or 0 while the tally has not come that far.
func (t tally) lineNumber(f file, offset int64) int {
	block := int(offset / scanBytes)
	if offset > t.read || block >= len(t.linesBefore) {
		return 0
	}
	return t.linesBefore[block] + bytes.Count(f.read(int64(block)*scanBytes, offset), []byte{'\n'}) + 1
}
