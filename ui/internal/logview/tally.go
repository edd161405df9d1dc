package logview

import (
	"bytes"
	"context"

	"github.com/drill-tui/drill-tui/runner"
)

// tallyStep is how much a tally reads before the view shows its progress.
const tallyStep = 64 << 20

// tally counts the lines and the tests in the start of a log. It is a value: background work advances a copy.
type tally struct {
	// bytesRead is how far the counts reach.
	bytesRead int64
	lines     int
	// linesBefore has, for each multiple of scanBytes up to bytesRead, the number of newlines before it.
	linesBefore []int
	// tests is nil for a log whose record has the counts. One goroutine uses it at a time.
	tests   *runner.LogReader
	counts  runner.Counts
	failing []string
}

func (t tally) advance(ctx context.Context, f file) tally {
	buffer := make([]byte, scanBytes)
	end := min(f.size, t.bytesRead+tallyStep)
	for t.bytesRead < end && ctx.Err() == nil {
		if t.bytesRead == int64(len(t.linesBefore))*scanBytes {
			t.linesBefore = append(t.linesBefore, t.lines)
		}
		restOfBlock := scanBytes - t.bytesRead%scanBytes
		n, _ := f.ReadAt(buffer[:min(restOfBlock, end-t.bytesRead)], t.bytesRead)
		if n == 0 {
			break
		}
		t.bytesRead += int64(n)
		t.lines += bytes.Count(buffer[:n], []byte{'\n'})
		if t.tests != nil {
			_, _ = t.tests.Write(buffer[:n])
		}
	}
	if t.tests != nil {
		t.counts = t.tests.Counts()
		t.failing = t.tests.Failing()
	}
	return t
}

// lineNumber is the number of the line at offset, or 0 if the tally has not come that far.
func (t tally) lineNumber(f file, offset int64) int {
	block := int(offset / scanBytes)
	if offset > t.bytesRead || block >= len(t.linesBefore) {
		return 0
	}
	inBlock := bytes.Count(f.read(int64(block)*scanBytes, offset), []byte{'\n'})
	return t.linesBefore[block] + inBlock + 1
}
