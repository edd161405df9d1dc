package termtext

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"
)

// longestSequence bounds what a Writer holds back while it waits for a sequence to end.
const longestSequence = 4096

// Writer passes a stream on with only its colours. CR survives, so a progress bar still redraws its own line.
type Writer struct {
	out     io.Writer
	pending []byte
}

// NewWriter returns a Writer on out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

func (w *Writer) Write(chunk []byte) (int, error) {
	w.pending = append(w.pending, chunk...)
	whole := wholeLength(w.pending)
	drawings := strings.Split(string(w.pending[:whole]), "\r")
	w.pending = append(w.pending[:0], w.pending[whole:]...)
	for i, drawing := range drawings {
		drawings[i] = Coloured(drawing)
	}
	_, err := io.WriteString(w.out, strings.Join(drawings, "\r"))
	return len(chunk), err
}

// wholeLength is how much of data ends neither inside a character nor inside a sequence.
func wholeLength(data []byte) int {
	tail := max(0, len(data)-longestSequence)
	if last := bytes.LastIndexByte(data[tail:], escape); last >= 0 && sequenceLength(data[tail+last:]) == 0 {
		return tail + last
	}
	for start := len(data) - 1; start >= max(0, len(data)-utf8.UTFMax); start-- {
		if utf8.RuneStart(data[start]) {
			if !utf8.FullRune(data[start:]) {
				return start
			}
			break
		}
	}
	return len(data)
}
