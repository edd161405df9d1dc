package outcome

import (
	"bytes"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/termtext"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

const (
	windowSize = 2 << 20
	lookBack   = 256 << 10 // at least this much of the past stays readable
	longestRun = 64 << 10  // of a longer line, only both ends are read
	lineEnds   = 8 << 10
	tailLines  = 60
	escape     = 0x1b
)

// window cuts a stream into lines and keeps its recent past, because some
// runners only say that a test failed after its output.
type window struct {
	buf    []byte
	base   int64  // the offset of buf[0]
	start  int    // where the unread part of buf begins
	head   []byte // the beginning of an overlong line
	headAt int64
	// line is where the line that the parsers are reading lies in the log, with its colours and its newline.
	line testcase.Span
	// size is the length of the log once it has ended. The newline that is added to a last line lies beyond it.
	size int64
}

// fill takes as much of p as fits.
func (w *window) fill(p []byte) int {
	if len(w.pending()) > longestRun {
		if w.head == nil {
			w.head = bytes.Clone(w.pending()[:lineEnds])
			w.headAt = w.base + int64(w.start)
		}
		w.start = len(w.buf) - lineEnds
	}
	if len(w.buf)+longestRun > windowSize {
		drop := len(w.buf) - lookBack
		w.buf = w.buf[:copy(w.buf, w.buf[drop:])]
		w.base += int64(drop)
		w.start -= drop
	}
	n := min(len(p), longestRun)
	w.buf = append(w.buf, p[:n]...)
	return n
}

func (w *window) pending() []byte { return w.buf[w.start:] }

// end is the offset after the last byte so far.
func (w *window) end() int64 { return w.base + int64(len(w.buf)) }

// overlong returns both ends of an overlong line and where it lies, once it is complete.
func (w *window) overlong() (line []byte, span testcase.Span, ok bool) {
	if w.head == nil {
		return nil, span, false
	}
	n := bytes.IndexByte(w.pending(), '\n') + 1
	if n == 0 {
		return nil, span, false
	}
	line = slices.Concat(w.head, w.pending()[:n-1])
	w.head = nil
	w.start += n
	return line, testcase.Span{Start: w.headAt, End: w.base + int64(w.start)}, true
}

// complete returns the complete lines that are still unread, and their offset.
func (w *window) complete() (text []byte, at int64) {
	text = w.pending()
	at = w.base + int64(w.start)
	if bytes.IndexByte(text, '\n') < 0 { // much faster than searching backward
		return nil, at
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	w.start += len(text)
	return text, at
}

// between returns what is still known of a stretch of the log.
func (w *window) between(from, to int64) []byte {
	from = max(from-w.base, 0)
	to = max(to-w.base, 0)
	return w.buf[min(from, to):to]
}

// find returns the offset of the last marker before an offset, or -1.
func (w *window) find(marker string, before int64) int64 {
	i := bytes.LastIndex(w.between(before-lookBack, before), []byte(marker))
	if i < 0 {
		return -1
	}
	return max(before-lookBack, w.base) + int64(i)
}

// lines returns a stretch of the log as plain lines.
func (w *window) lines(from, to int64) []string {
	var lines []string
	for line := range bytes.Lines(w.between(from, to)) {
		lines = append(lines, clip(appendPlain(nil, bytes.TrimSuffix(line, []byte{'\n'}))))
	}
	return lines
}

// lastLines returns up to n of the log's last lines that are not blank.
func (w *window) lastLines(n int) []string {
	end := w.end()
	var lines []string
	for _, line := range w.lines(end-2*lineEnds, end) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines[max(len(lines)-n, 0):]
}

// appendPlain appends the line as a terminal would leave it, without colours.
func appendPlain(dst, line []byte) []byte {
	line = bytes.TrimRight(line, "\r")
	return termtext.AppendStripped(dst, line[bytes.LastIndexByte(line, '\r')+1:])
}
