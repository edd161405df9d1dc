// Package testsource reads tests out of source files: where each test is, and which parts of a file only tests compile.
package testsource

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// rustTestMark matches #[test], and its relatives such as #[tokio::test].
var rustTestMark = lazyre.New(`^\s*#\[(?:\w+::)*test\b`)

// MayHoldInlineTests reports whether the file's language keeps tests in the same file as their code.
func MayHoldInlineTests(file string) bool { return path.Ext(file) == ".rs" }

// MarksInlineTest reports whether a line of the file starts such a test.
func MarksInlineTest(file, line string) bool {
	return MayHoldInlineTests(file) && rustTestMark().MatchString(line)
}

// CutInlineTests separates the tests that live in a source file, as Rust's #[cfg(test)] items do, from its code.
// A file that is too large to parse is all code.
func CutInlineTests(file, source string) (code, tests string) {
	if !MayHoldInlineTests(file) {
		return source, ""
	}
	var kept, cut strings.Builder
	done := 0
	for _, span := range testOnlyItems(source) {
		kept.WriteString(source[done:span.start])
		cut.WriteString(source[span.start:span.end])
		done = span.end
	}
	return kept.String() + source[done:], cut.String()
}

// SpliceInlineTests returns a source file's old code with its new tests. Test items that did not change keep their
// place, since the order of macros matters.
func SpliceInlineTests(old, now string) string {
	var fresh []string
	for _, span := range testOnlyItems(now) {
		fresh = append(fresh, now[span.start:span.end])
	}
	var spliced strings.Builder
	done := 0
	for _, span := range testOnlyItems(old) {
		if i := slices.Index(fresh, old[span.start:span.end]); i >= 0 {
			fresh = slices.Delete(fresh, i, i+1)
			continue
		}
		spliced.WriteString(old[done:span.start])
		done = span.end
	}
	code := spliced.String() + old[done:]
	if code != "" && !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	return code + strings.Join(fresh, "")
}
