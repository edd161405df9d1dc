// Package textfile reads text as people really save it: with a byte order mark, as UTF-16 or Windows-1252, or with CRLF.
package textfile

import (
	"bytes"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the decoded content of a file.
func Read(path string) (string, error) {
	data, err := os.ReadFile(path)
	return Decode(data), err
}

// Decode returns data as valid UTF-8 with LF line ends and no byte order mark. A lone CR is kept, unless the
// text has no other line end.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarkedEncoding(data).NewDecoder()), data) // it replaces bad input, and never fails
	text := repair(string(decoded))
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// IsUTF16 reports whether data looks like UTF-16, with or without a byte order mark.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) || unmarkedEncoding(data) != encoding.Nop
}

// unmarkedEncoding is the encoding of data that has no byte order mark. Some Windows programs write UTF-16 without
// one. In its ASCII characters, every other byte is zero.
func unmarkedEncoding(data []byte) encoding.Encoding {
	switch {
	case zeroAtEveryOther(data, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeroAtEveryOther(data, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

func zeroAtEveryOther(data []byte, parity int) bool {
	for i, b := range data[:min(len(data), 8)] {
		if (b == 0) != (i%2 == parity) {
			return false
		}
	}
	return len(data) >= 4
}

// repair reads each byte that is not UTF-8 as Windows-1252. Decoding the whole text that way would garble a UTF-8 log
// that has one stray byte.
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
