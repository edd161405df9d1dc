package ledger

import (
	"bufio"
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
	// pieces is the text, as each reading added to it. The records point into it.
	pieces  []string
	size    int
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
	text, err := t.readUnseen()
	if err != nil {
		return contents{}, fmt.Errorf("read the ledger: %w", err)
	}
	isWholeFile := t.seen.size == 0
	if isWholeFile && textfile.IsUTF16([]byte(text[:min(len(text), 8)])) {
		return contents{}, &CorruptError{t.File(), 1, "the file was saved as UTF-16; save it as UTF-8 (iconv -f UTF-16 -t UTF-8)"}
	}
	end := strings.LastIndexByte(text, '\n') + 1
	if isWholeFile && end == 0 && strings.Contains(text, "}\r{") { // which would otherwise pass for one torn line
		return contents{}, &CorruptError{t.File(), 1, `the lines end in CR alone; save the file with LF (tr '\r' '\n')`}
	}
	if err := t.advance(text[:end]); err != nil {
		return contents{}, err
	}
	tail := text[end:]
	now := contents{records: slices.Clip(t.seen.records), size: t.seen.size + len(tail), tail: tail}
	if last := trim(now.tail); last != "" {
		now.torn = !isJSON(last)
		if !now.torn {
			record := Record{line: t.seen.lines + 1, raw: strings.Clone(last)}
			newDecoder().decode(&record)
			now.records = append(now.records, record)
		}
	}
	return now, nil
}

// readUnseen returns what follows t.seen in the file. If the file no longer starts with t.seen, it forgets that first.
func (t *Task) readUnseen() (string, error) {
	file, err := os.Open(t.File())
	if errors.Is(err, fs.ErrNotExist) {
		t.seen = parsed{}
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer file.Close()
	if !startsWith(file, t.seen.pieces) {
		t.seen = parsed{}
	}
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	data := make([]byte, max(int(info.Size())-t.seen.size, 0))
	n, err := file.ReadAt(data, int64(t.seen.size))
	if errors.Is(err, io.EOF) {
		err = nil // a torn tail was cut off meanwhile
	}
	// Nothing else refers to data, and a copy would double the memory of a large ledger.
	return unsafe.String(unsafe.SliceData(data), n), err
}

// startsWith compares a block at a time, so that a viewer never holds a large ledger twice.
func startsWith(file io.Reader, pieces []string) bool {
	const blockBytes = 64 << 10
	reader := bufio.NewReaderSize(file, blockBytes)
	for _, piece := range pieces {
		for piece != "" {
			length := min(len(piece), blockBytes)
			block, _ := reader.Peek(length) // after an error it is too short
			if string(block) != piece[:length] {
				return false
			}
			_, _ = reader.Discard(length) // they are in the buffer
			piece = piece[length:]
		}
	}
	return true
}

// advance adds whole lines to t.seen.
func (t *Task) advance(added string) error {
	if added == "" {
		return nil
	}
	records := t.seen.records
	if count := strings.Count(added, "\n"); count > cap(records)-len(records) {
		// With room to spare, the next records are added without a second copy of a long ledger.
		records = slices.Grow(records, count+count/50)
	}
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
	t.seen = parsed{pieces: append(t.seen.pieces, added), size: t.seen.size + len(added), lines: lines, records: records}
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
	decoder := newDecoder()
	for i := range records {
		switch record := &records[i]; {
		case len(record.raw) > maxLineBytes:
			return &CorruptError{t.File(), record.line, "this line is longer than 16 MiB; shorten or delete it"}
		case !isJSON(record.raw):
			return &CorruptError{t.File(), record.line, "this line is not valid JSON; fix or delete it in an editor (nothing was changed)"}
		default:
			decoder.decode(record)
		}
	}
	return nil
}

// trim strips what JavaScript's trim does.
func trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) && r != '\u0085' })
}
