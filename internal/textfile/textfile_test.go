package textfile

import "testing"

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"CR alone":         "café\rx",
		"BOM and Latin-1":  "\xef\xbb\xbfcaf\xe9\nx",
		"plain":            "café\nx",
		"BOM and CRLF":     "\xef\xbb\xbfcafé\r\nx",
		"Latin-1":          "caf\xe9\nx",
		"UTF-16LE":         "\xff\xfec\x00a\x00f\x00\xe9\x00\r\x00\n\x00x\x00",
		"UTF-16BE":         "\xfe\xff\x00c\x00a\x00f\x00\xe9\x00\n\x00x",
		"UTF-16LE, no BOM": "c\x00a\x00f\x00\xe9\x00\n\x00x\x00",
	} {
		if got := Decode([]byte(saved)); got != "café\nx" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAStrayByteLeavesTheRestAsItIs(t *testing.T) {
	if got := Decode([]byte("caf\xe9 ✓")); got != "café ✓" {
		t.Errorf("got %q", got)
	}
}
