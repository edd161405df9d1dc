package outcome

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/drill-tui/drill-tui/internal/testcase"
)

// spoolBlock is how much a spool keeps in memory.
const spoolBlock = 256 << 10

// spool keeps cases, in order, until a later line of the log says what they are worth. What does not fit in one block
// goes to a temporary file, where each block follows its length. The zero value is empty.
type spool struct {
	block []byte
	file  *os.File
	err   error
}

func (s *spool) add(c *testcase.Case) {
	s.block = encodeCase(s.block, c)
	if len(s.block) < spoolBlock {
		return
	}
	if s.err == nil {
		s.err = s.writeBlock()
	}
	s.block = s.block[:0]
}

func (s *spool) writeBlock() error {
	if s.file == nil {
		file, err := os.CreateTemp("", "drill-tui-cases-")
		if err != nil {
			return err
		}
		s.file = file
		// Without a name, the file goes away however this process ends.
		if err := os.Remove(file.Name()); err != nil {
			return err
		}
	}
	if err := binary.Write(s.file, binary.LittleEndian, uint32(len(s.block))); err != nil {
		return err
	}
	_, err := s.file.Write(s.block)
	return err
}

// drain hands out every case and leaves the spool empty.
func (s *spool) drain(use func(testcase.Case)) error {
	defer s.discard()
	if s.err == nil && s.file != nil {
		s.err = s.drainFile(use)
	}
	if s.err != nil {
		return fmt.Errorf("keep the tests' results in a temporary file: %w; set TMPDIR to a writable folder with free space", s.err)
	}
	decodeCases(s.block, use)
	return nil
}

func (s *spool) drainFile(use func(testcase.Case)) error {
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	var block []byte
	for {
		var size uint32
		err := binary.Read(s.file, binary.LittleEndian, &size)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if cap(block) < int(size) {
			block = make([]byte, size)
		}
		if _, err := io.ReadFull(s.file, block[:size]); err != nil {
			return err
		}
		decodeCases(block[:size], use)
	}
}

func (s *spool) discard() {
	if s.file != nil {
		_ = s.file.Close()
	}
	*s = spool{}
}

// encodeCase and decodeCases use a form of their own, because reading JSON back would take longer than reading the log.
func encodeCase(block []byte, c *testcase.Case) []byte {
	block = encodeString(block, c.Name)
	block = encodeString(block, string(c.Status))
	block = encodeString(block, c.File)
	block = encodeString(block, c.Message)
	block = binary.AppendVarint(block, int64(c.Line))
	block = binary.AppendVarint(block, int64(c.Duration))
	block = binary.AppendVarint(block, int64(len(c.ID.Path)))
	for _, part := range c.ID.Path {
		block = encodeString(block, part)
	}
	block = binary.AppendVarint(block, int64(len(c.Output)))
	for _, span := range c.Output {
		block = binary.AppendVarint(block, span.Start)
		block = binary.AppendVarint(block, span.End)
	}
	return block
}

func encodeString(block []byte, text string) []byte {
	block = binary.AppendVarint(block, int64(len(text)))
	return append(block, text...)
}

func decodeCases(block []byte, use func(testcase.Case)) {
	d := caseDecoder{rest: block}
	for len(d.rest) > 0 {
		var c testcase.Case
		c.Name = d.text()
		c.Status = d.status()
		c.File = d.text()
		c.Message = d.text()
		c.Line = int(d.number())
		c.Duration = time.Duration(d.number())
		for range d.number() {
			c.ID.Path = append(c.ID.Path, d.text())
		}
		for range d.number() {
			c.Output = append(c.Output, testcase.Span{Start: d.number(), End: d.number()})
		}
		use(c)
	}
}

type caseDecoder struct{ rest []byte }

func (d *caseDecoder) number() int64 {
	n, size := binary.Varint(d.rest)
	d.rest = d.rest[size:]
	return n
}

func (d *caseDecoder) bytes() []byte {
	size := d.number()
	data := d.rest[:size]
	d.rest = d.rest[size:]
	return data
}

func (d *caseDecoder) text() string { return string(d.bytes()) }

func (d *caseDecoder) status() testcase.Status {
	status := d.bytes()
	if testcase.Status(status) == testcase.Passed { // saves an allocation for most tests
		return testcase.Passed
	}
	return testcase.Status(status)
}
