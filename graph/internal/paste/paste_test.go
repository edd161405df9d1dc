package paste

import (
	"slices"
	"strings"
	"testing"
)

func TestLinesAreWhatTheProgramPrinted(t *testing.T) {
	want := []string{"Error: empty", "at total (cart.js:3:9)"}
	for name, pasted := range map[string]string{
		"indented, with a blank line": "Error: empty\n\n    at total (cart.js:3:9)\n",
		"pasted through tmux":         "Error: empty\r    at total (cart.js:3:9)",
		"a quoted Markdown fence":     "> ```js\n> Error: empty\n>     at total (cart.js:3:9)\n> ```",
		"colours":                     "\x1b[31mError: empty\x1b[0m\n\x1b[2m    at total (cart.js:3:9)\x1b[0m",
		"colours that lost their ESC": "[31mError: empty[0m\n^[[2m    at total (cart.js:3:9)^[[0m",
		"a link":                      "Error: empty\nat total (\x1b]8;;file:///cart.js\x1b\\cart.js:3:9\x1b]8;;\x1b\\)",
		"a web page":                  "<pre>Error:&nbsp;empty\nat total (cart.js:3:9)</pre>",
		"GitHub Actions":              "2026-01-02T03:04:05.1234567Z ##[error]Error: empty\n2026-01-02T03:04:05.2234567Z     at total (cart.js:3:9)",
		"a JSON log record":           `{"level":"error","stack":"Error: empty\n    at total (cart.js:3:9)"}`,
		"a program's own prefix":      "shop<41> :: Error: empty\nshop<42> ::     at total (cart.js:3:9)",
	} {
		if got := Lines(pasted); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestInterleavedContainersAreSetApart(t *testing.T) {
	got := Lines("web-1  | a\ndb-1   | x\nweb-1  | b\ndb-1   | y")
	if want := []string{"a", "b", "x", "y"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAWindowsPathIsNoEscapedLineBreak(t *testing.T) {
	const line = `cannot open C:\notes\todo.txt`
	if got := Lines(line); !slices.Equal(got, []string{line}) {
		t.Errorf("got %q", got)
	}
}

func TestALongLineKeepsBothEnds(t *testing.T) {
	got := Lines("a.go:1: " + strings.Repeat("x", 10*maxLine) + " b.go:2")[0]
	if len(got) > maxLine+10 || !strings.HasPrefix(got, "a.go:1") || !strings.HasSuffix(got, "b.go:2") {
		t.Errorf("got %d bytes, from %.10q to %q", len(got), got, got[len(got)-10:])
	}
}
