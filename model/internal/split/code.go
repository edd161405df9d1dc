package split

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testsource"
)

// commentStyle is how a language writes comments. The zero value knows none, so that every line counts.
type commentStyle struct {
	line   string
	blocks [][2]string // those that begin a line
}

func commentStyleOf(file string) commentStyle {
	switch extension := strings.TrimPrefix(path.Ext(file), "."); {
	case extension == "py":
		return commentStyle{"#", [][2]string{{`"""`, `"""`}, {`r"""`, `"""`}, {`'''`, `'''`}}}
	case slices.Contains(strings.Fields("sh bash rb pl toml yaml yml mk"), extension), path.Base(file) == "Makefile":
		return commentStyle{line: "#"}
	case slices.Contains(strings.Fields("go rs c h cc cpp hpp java kt swift cs js mjs cjs jsx ts mts cts tsx"), extension):
		return commentStyle{"//", [][2]string{{"/*", "*/"}}}
	}
	return commentStyle{}
}

// codeOf returns a file's lines without inline tests, comments, docstrings and blank lines.
func codeOf(file, source string) []string {
	source, _ = testsource.CutInlineTests(file, source)
	style := commentStyleOf(file)
	var code []string
	closer := ""
	for line := range strings.Lines(source) {
		line = strings.TrimRight(line, " \t\r\n")
		text := strings.TrimSpace(line)
		for _, block := range style.blocks {
			// In Python, such a string is a docstring only at the start of a file or a body.
			opensBody := style.line != "#" || len(code) == 0 || strings.HasSuffix(code[len(code)-1], ":")
			if rest, opens := strings.CutPrefix(text, block[0]); opens && closer == "" && opensBody {
				text, closer = rest, block[1]
			}
		}
		if closer != "" {
			var closed bool
			if _, line, closed = strings.Cut(text, closer); closed {
				closer = ""
			}
		}
		if line = style.withoutLineComment(line); strings.TrimSpace(line) != "" {
			code = append(code, line)
		}
	}
	return code
}

// withoutLineComment leaves a line alone when a quote before the marker may mean that it is part of a string.
func (c commentStyle) withoutLineComment(line string) string {
	if c.line == "" || strings.HasPrefix(line, "//go:") || strings.HasPrefix(line, "#!") {
		return line
	}
	code, _, found := strings.Cut(line, c.line)
	inString := strings.Count(code, `"`)%2 == 1 || strings.Count(code, "'")%2 == 1 || strings.Count(code, "`")%2 == 1
	if trimmed := strings.TrimRight(code, " \t"); found && !inString && (trimmed != code || code == "") {
		return trimmed
	}
	return line
}
