package sourcecode

import (
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// Lines returns a file's lines as they are written, without blank lines, comments and docstrings. Directives stay,
// and examples do not.
func Lines(file string, source []byte) []string {
	text := string(source)
	comments, ok := commentsOf(syntaxtree.LanguageOf(file), text)
	if !ok {
		return plainLines(file, text)
	}
	var code strings.Builder
	done := 0
	for _, c := range comments {
		if c.kind == Directive {
			continue
		}
		code.WriteString(text[done:c.start])
		if strings.Contains(text[c.start:c.end], "\n") {
			code.WriteString("\n")
		}
		done = c.end
	}
	code.WriteString(text[done:])
	return filledLines(code.String())
}

func commentsOf(lang syntaxtree.Language, source string) ([]comment, bool) {
	if lang == syntaxtree.Go {
		file, ok := parseGo(source)
		if !ok {
			return nil, false
		}
		return file.comments(), true
	}
	tree, err := syntaxtree.Parse(lang, source, syntaxtree.AllNodes)
	if err != nil {
		return nil, false
	}
	defer tree.Close()
	return treeComments(lang, tree.Root()), true
}

// filledLines returns the lines that are not blank, without the space at their ends.
func filledLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
