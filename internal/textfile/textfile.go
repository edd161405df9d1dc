// Package textfile reads text as people really save it: with a byte order mark, as UTF-16 or Latin-1, or with CRLF.
package textfile

import (
	"bytes"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Read returns the decoded content of a file.
func Read(path string) (string, error) {
	data, err := os.ReadFile(path)
	return Decode(data), err
}

// Decode returns data as valid UTF-8 with LF line ends and no byte order mark. A lone CR is kept, unless the
// text has no other line end.
func Decode(data []byte) string {
	if wide := wideEncoding(data); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(repair(text), "\r", "\n")
	}
	return strings.ReplaceAll(repair(text), "\r\n", "\n")
}

// IsUTF16 reports whether data looks like UTF-16, with or without a byte order mark.
func IsUTF16(data []byte) bool { return wideEncoding(data) != nil }

func wideEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return nil
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeroAtEveryOther(data, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeroAtEveryOther(data, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// zeroAtEveryOther recognises ASCII at the start of unmarked UTF-16.
func zeroAtEveryOther(data []byte, parity int) bool {
	for i, b := range data[:min(len(data), 8)] {
		if (b == 0) != (i%2 == parity) {
			return false
		}
	}
	return len(data) >= 4
}

// repair reads each byte that is not UTF-8 as Windows-1252, its likeliest origin.
func repair(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		out.WriteRune(r)
		text = text[size:]
	}
	return out.String()
}
