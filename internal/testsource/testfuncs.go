package testsource

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

// testSyntax is enough of a language to tell, by indentation, which test a line belongs to. Whatever it cannot
// place counts as shared by all the tests of the file, so a mistake only widens the command.
type testSyntax struct {
	header func() *regexp.Regexp // the first line of a function; captures its name
	marker string                // starts a decorator or an attribute
	marked func() *regexp.Regexp // if set, only functions with such a marker are tests
	inert  func() *regexp.Regexp // lines that change no test: imports and comments
}

var testSyntaxes = map[string]testSyntax{
	".go": {header: lazyre.New(`^func ((?:Test|Example|Fuzz)\w*)\(`), inert: lazyre.New(`^(?://|package |import |\)$|(?:[\w.]+ )?"[^"]*"$)`)},
	".py": {header: lazyre.New(`^(?:async )?def (test\w*)\(`), marker: "@", inert: lazyre.New(`^(?:#|import |from \S+ import |class Test\w*(?:\(.*\))?:$|class \w+\((?:unittest\.)?TestCase\):$)`)},
	".rs": {header: lazyre.New(`^(?:pub )?(?:async )?fn (\w+)\(`), marker: "#[", marked: lazyre.New(`#\[(?:\w+::)*test\b`), inert: lazyre.New(`^(?://|use .*;$)`)},
}

// Functions returns the text of each test in a file, and the lines outside them.
func Functions(file, source string) (tests map[string]string, shared []string) {
	syntax, known := testSyntaxes[path.Ext(file)]
	if !known {
		return nil, []string{source}
	}
	tests = map[string]string{}
	lines := strings.Split(source, "\n")
	var markers []string
	for i := 0; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		header := syntax.header().FindStringSubmatch(text)
		switch {
		case syntax.marker != "" && strings.HasPrefix(text, syntax.marker) && !strings.Contains(text, "] fn "):
			end := blockEnd(lines, i)
			markers, i = append(markers, lines[i:end]...), end-1
		case header != nil && header[1] != "TestMain" && (syntax.marked == nil || slices.ContainsFunc(markers, syntax.marked().MatchString)):
			end := blockEnd(lines, i)
			tests[header[1]] += strings.Join(append(markers, lines[i:end]...), "\n")
			markers, i = nil, end-1
		case text != "" && !syntax.inert().MatchString(text):
			shared, markers = append(append(shared, markers...), lines[i]), nil
		}
	}
	return tests, shared
}

// blockEnd returns the line after those that are indented under the first, or close its brackets.
func blockEnd(lines []string, first int) int {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	end := first + 1
	for i := end; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		switch depth := indent(lines[i]) - indent(lines[first]); {
		case text == "":
		case depth > 0, depth == 0 && strings.ContainsAny(text[:1], ")]}"):
			end = i + 1
		default:
			return end
		}
	}
	return end
}
