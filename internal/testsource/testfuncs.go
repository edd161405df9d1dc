package testsource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// span is a range of bytes in a file.
type span struct{ start, end int }

// test is a test function, with its decorators or attributes.
type test struct {
	name string
	span
}

// outline says where a file's tests are, and the text that changes no test: imports and comments.
type outline struct {
	tests []test
	inert []span
}

var outliners = map[syntaxtree.Language]func(source string) *outline{
	syntaxtree.Go:     outlineGo,
	syntaxtree.Python: outlinePython,
	syntaxtree.Rust:   outlineRust,
}

// Functions returns the text of each test in a file, and the lines outside them without imports and comments.
// Whatever does not parse counts as shared by all the tests, so a mistake only makes more tests run.
func Functions(file, source string) (tests map[string]string, shared []string) {
	outliner := outliners[syntaxtree.LanguageOf(file)]
	if outliner == nil || len(source) > syntaxtree.MaxSize {
		return nil, []string{source}
	}
	found := outliner(source)
	notShared := found.inert
	texts := map[string][]string{} // two classes or modules may each have a test of the same name
	for _, test := range found.tests {
		texts[test.name] = append(texts[test.name], source[test.start:test.end])
		notShared = append(notShared, test.span)
	}
	tests = map[string]string{}
	for name, list := range texts {
		tests[name] = strings.Join(list, "\n")
	}
	for line := range strings.Lines(without(source, notShared)) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			shared = append(shared, line)
		}
	}
	return tests, shared
}

// without removes spans, which may overlap, from a text.
func without(source string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var kept strings.Builder
	done := 0
	for _, s := range spans {
		if s.start > done {
			kept.WriteString(source[done:s.start])
		}
		done = max(done, s.end)
	}
	return kept.String() + source[done:]
}
