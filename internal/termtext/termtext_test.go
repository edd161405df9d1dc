package termtext

import (
	"strings"
	"testing"
)

func TestOnlyColoursSurvive(t *testing.T) {
	for name, tc := range map[string]struct{ text, coloured, plain string }{
		"colour":              {"\x1b[31mred\x1b[0m", "\x1b[31mred\x1b[0m", "red"},
		"indexed colour":      {"\x1b[38;5;8mx", "\x1b[38;5;8mx", "x"},
		"concealing":          {"\x1b[1;8mx", "x", "x"},
		"title":               {"a\x1b]0;owned\ab", "ab", "ab"},
		"clipboard":           {"a\x1b]52;c;eA==\x1b\\b", "ab", "ab"},
		"cursor":              {"\x1b[2J\x1b[H\x1b[?1049lx\x1bc", "x", "x"},
		"keyboard mode":       {"\x1b[>4;2mx", "x", "x"},
		"unended string":      {"a\x1b]0;oops\nb", "a\nb", "a\nb"},
		"progress":            {"one\n10%\r50%\rdone\r\n", "one\ndone\n", "one\ndone\n"},
		"eight-bit controls":  {"a\u009b2Jb\x00\x07", "a2Jb", "a2Jb"},
		"bytes of no charset": {"\xff ok", "\ufffd ok", "\ufffd ok"},
		"reordering":          {"a\u202eb", "ab", "ab"},
	} {
		if got := Coloured(tc.text); got != tc.coloured {
			t.Errorf("%s: Coloured gave %q", name, got)
		}
		if got := Plain(tc.text); got != tc.plain {
			t.Errorf("%s: Plain gave %q", name, got)
		}
	}
}

func TestWriterJoinsWhatArrivesInPieces(t *testing.T) {
	var out strings.Builder
	writer := NewWriter(&out)
	for _, b := range []byte("é\x1b]0;owned\a\x1b[32mok\x1b[2J\r1\n") {
		if _, err := writer.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if want := "é\x1b[32mok\r1\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestExpandTabsIgnoresColours(t *testing.T) {
	if got := ExpandTabs("\x1b[1mok\x1b[m\tx"); got != "\x1b[1mok\x1b[m  x" {
		t.Errorf("got %q", got)
	}
}

func TestVisibleHidesNothing(t *testing.T) {
	if got := Visible("rm x #\rgo test\x1b[2K"); got != `rm x #\rgo test\x1b[2K` {
		t.Errorf("got %q", got)
	}
}

func TestStripRemovesOnlySequences(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b(B\x1b[m\r\x00\xff":         "red\r\x00\xff",
		"\x1b]8;;file:///Ü\x1b\\name\x1b]8;;\x1b\\:3": "name:3",
		"a\x1b]0;no end\nb":                           "a\nb",
		"cut short\x1b[3":                             "cut short",
	} {
		if got := Strip(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAppendStrippedDoesNotAllocate(t *testing.T) {
	buffer := make([]byte, 0, 64)
	line := []byte("\x1b[32mok\x1b[m \x1b]8;;a\ab")
	if count := testing.AllocsPerRun(10, func() { AppendStripped(buffer, line) }); count > 0 {
		t.Errorf("%v allocations", count)
	}
}
