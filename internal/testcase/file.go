package testcase

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
)

const bufferBytes = 64 << 10

// Writer stores cases as JSON lines: one object on each line, with the keys in Case's tags. Later releases must read
// these files, so a key may be added but never changed.
type Writer struct {
	out  *bufio.Writer
	line []byte
}

// NewWriter returns a Writer. Call Flush after the last case.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: bufio.NewWriterSize(out, bufferBytes)}
}

// Write adds one case. After an error, every later Write and Flush returns that error too.
func (w *Writer) Write(c Case) error {
	w.line = appendCase(w.line[:0], c)
	_, err := w.out.Write(w.line)
	return err
}

// Flush writes what is still buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// appendCase appends what json.Marshal gives, and a newline. It is several times faster, and a run can have millions
// of tests.
func appendCase(line []byte, c Case) []byte {
	line = append(line, `{"id":{`...)
	if c.ID.Project != "" {
		line = appendString(line, `"project":`, c.ID.Project)
		line = append(line, ',')
	}
	line = appendPath(line, c.ID.Path)
	line = appendString(line, `},"name":`, c.Name)
	line = appendString(line, `,"status":`, string(c.Status))
	if c.File != "" {
		line = appendString(line, `,"file":`, c.File)
	}
	if c.Line != 0 {
		line = appendNumber(line, `,"line":`, int64(c.Line))
	}
	if c.Duration != 0 {
		line = appendNumber(line, `,"duration":`, int64(c.Duration))
	}
	if c.Message != "" {
		line = appendString(line, `,"message":`, c.Message)
	}
	if len(c.Output) > 0 {
		line = appendOutput(line, c.Output)
	}
	return append(line, "}\n"...)
}

func appendPath(line []byte, path []string) []byte {
	if path == nil {
		return append(line, `"path":null`...)
	}
	line = append(line, `"path":[`...)
	separator := ""
	for _, part := range path {
		line = appendString(line, separator, part)
		separator = ","
	}
	return append(line, ']')
}

func appendOutput(line []byte, spans []Span) []byte {
	line = append(line, `,"output":[`...)
	for i, span := range spans {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendNumber(line, `{"start":`, span.Start)
		line = appendNumber(line, `,"end":`, span.End)
		line = append(line, '}')
	}
	return append(line, ']')
}

func appendNumber(line []byte, prefix string, n int64) []byte {
	return strconv.AppendInt(append(line, prefix...), n, 10)
}

func appendString(line []byte, prefix, text string) []byte {
	line = append(line, prefix...)
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			quoted, _ := json.Marshal(text) // every string can be marshalled
			return append(line, quoted...)
		}
	}
	line = append(line, '"')
	line = append(line, text...)
	return append(line, '"')
}

// Read yields the cases that a Writer stored, one at a time. It ignores keys that it does not know, and stops after
// the first error.
func Read(in io.Reader) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		decoder := json.NewDecoder(bufio.NewReaderSize(in, bufferBytes))
		for number := 1; ; number++ {
			var c Case
			err := decoder.Decode(&c)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(Case{}, fmt.Errorf("read the stored result of test %d: %w", number, err))
				return
			}
			if !yield(c, nil) {
				return
			}
		}
	}
}

// Each shows each stored case to visit.
func Each(in io.Reader, visit func(Case)) error {
	for c, err := range Read(in) {
		if err != nil {
			return err
		}
		visit(c)
	}
	return nil
}
