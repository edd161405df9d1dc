package ledger

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/drill-tui/drill-tui/internal/textfile"
)

// maxLineBytes is the length of the longest line that is read or written.
const maxLineBytes = 16 << 20

// CorruptError is a ledger with a line that cannot be read. Nothing is appended to it until that is fixed.
type CorruptError struct {
	File    string
	Line    int
	Problem string
}

func (e *CorruptError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem) }

// parsed is the part of a ledger that has been decoded: whole lines only.
type parsed struct {
	text    string
	lines   int
	records []Record
}

// contents is a ledger at one moment.
type contents struct {
	records []Record
	size    int
	// tail is what follows the last newline. It is the last record if it parses, and otherwise torn.
	tail string
	torn bool
}

// Records returns every record. Only lines added since the last call are decoded, unless earlier ones changed.
// The caller must not modify the result.
func (t *Task) Records() ([]Record, error) {
	now, err := t.read()
	return now.records, err
}

func (t *Task) read() (contents, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text, err := readText(t.File())
	if err != nil {
		return contents{}, fmt.Errorf("read the ledger: %w", err)
	}
	if textfile.IsUTF16([]byte(text[:min(len(text), 8)])) {
		return contents{}, &CorruptError{t.File(), 1, "the file was saved as UTF-16; save it as UTF-8 (iconv -f UTF-16 -t UTF-8)"}
	}
	end := strings.LastIndexByte(text, '\n') + 1
	if end == 0 && strings.Contains(text, "}\r{") { // which would otherwise pass for one torn line
		return contents{}, &CorruptError{t.File(), 1, `the lines end in CR alone; save the file with LF (tr '\r' '\n')`}
	}
	if err := t.advance(text[:end]); err != nil {
		return contents{}, err
	}
	now := contents{records: slices.Clip(t.seen.records), size: len(text), tail: text[end:]}
	if last := trim(now.tail); last != "" {
		now.torn = !isJSON(last)
		if !now.torn {
			record := Record{line: t.seen.lines + 1}
			record.decode(strings.Clone(last))
			now.records = append(now.records, record)
		}
	}
	return now, nil
}

func readText(file string) (string, error) {
	handle, err := os.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer handle.Close()
	info, err := handle.Stat()
	if err != nil {
		return "", err
	}
	data := make([]byte, info.Size())
	n, err := io.ReadFull(handle, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = nil // a torn tail was cut off meanwhile
	}
	// Nothing else refers to data, and a copy would double the memory of a large ledger.
	return unsafe.String(unsafe.SliceData(data), n), err
}

// advance brings t.seen up to text, which ends with a whole line.
func (t *Task) advance(text string) error {
	if !strings.HasPrefix(text, t.seen.text) {
		t.seen = parsed{}
	}
	added := text[len(t.seen.text):]
	if added == "" {
		return nil
	}
	if t.seen.text != "" {
		added = strings.Clone(added) // or the new records would each pin a copy of the whole file
	}
	records := slices.Grow(t.seen.records, strings.Count(added, "\n"))
	lines := t.seen.lines
	for line := range strings.Lines(added) {
		lines++
		line = trim(line)
		if line != "" {
			records = append(records, Record{line: lines, raw: line})
		}
	}
	if err := t.decodeAll(records[len(t.seen.records):]); err != nil {
		return err
	}
	t.seen = parsed{text: text, lines: lines, records: records}
	return nil
}

// decodeAll decodes each record from its raw line, on all cores, and reports the first that is corrupt.
func (t *Task) decodeAll(records []Record) error {
	const leastPerCore = 1000
	shares := slices.Collect(slices.Chunk(records, max(leastPerCore, len(records)/runtime.GOMAXPROCS(0)+1)))
	problems := make([]error, len(shares))
	var group errgroup.Group
	for i, share := range shares {
		group.Go(func() error {
			problems[i] = t.decodeShare(share)
			return problems[i]
		})
	}
	if group.Wait() == nil {
		return nil
	}
	return problems[slices.IndexFunc(problems, func(err error) bool { return err != nil })]
}

func (t *Task) decodeShare(records []Record) error {
	for i := range records {
		switch record := &records[i]; {
		case len(record.raw) > maxLineBytes:
			return &CorruptError{t.File(), record.line, "this line is longer than 16 MiB; shorten or delete it"}
		case !isJSON(record.raw):
			return &CorruptError{t.File(), record.line, "this line is not valid JSON; fix or delete it in an editor (nothing was changed)"}
		default:
			record.decode(record.raw)
		}
	}
	return nil
}

// trim strips what JavaScript's trim does.
func trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) && r != '\u0085' })
}
