package model

import (
	"bufio"
	"io"
	"os"

	"github.com/drill-tui/drill-tui/ledger"
)

// partOf reads at most that many bytes of a file from an offset, which counts from the end if it is negative.
// It is "" when there is no such file.
func partOf(path string, offset, most int64) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if offset < 0 {
		size, _ := file.Seek(0, io.SeekEnd)
		offset = max(size+offset, 0)
	}
	part, _ := io.ReadAll(io.NewSectionReader(file, offset, most))
	return string(part)
}

func tailOf(path string, most int64) string { return partOf(path, -most, most) }

func (t *task) scanLog(record *ledger.Record, each func(line string)) {
	log, err := os.Open(t.FindLog(record))
	if err != nil {
		return
	}
	defer log.Close()
	for reader := bufio.NewReader(log); err == nil; {
		var line []byte
		line, _, err = reader.ReadLine() // a long line comes in pieces
		each(string(line))
	}
}
