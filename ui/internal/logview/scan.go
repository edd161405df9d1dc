package logview

import (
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
	buffer := make([]byte, scanBytes+pieceBytes)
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

// findFailure finds a line that announces a failure. It can only search forwards.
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
