package audit

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	identifier = lazyre.New(`[\pL_][\pL\pN_]*`)
	word       = lazyre.New(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`" + `|\w+|\S`)
)

// sameWords ignores white space outside quotes, so that a formatter changes no test.
func sameWords(a, b string) bool {
	return a == b || slices.Equal(word().FindAllString(a, -1), word().FindAllString(b, -1))
}

// testFile tells apart the tests in one file.
type testFile struct {
	path        string
	source      string
	definitions []graph.Definition
}

func parseTestFile(path, source string) testFile {
	return testFile{path: path, source: source, definitions: graph.Outline(path, []byte(source))}
}

// textOf returns the source of the named test, with the tables and helpers of this file that it uses.
// It is "" when the file has no such test.
func (f testFile) textOf(name string) string {
	var text string
	var tests []graph.Span
	for _, definition := range f.definitions {
		if definition.Symbol == name {
			text, tests = text+f.source[definition.Span.Start:definition.Span.End]+"\n", append(tests, definition.Span)
		}
	}
	if text == "" {
		return ""
	}
	return text + f.helpers(slices.Concat(identifier().FindAllString(text, -1), ecosystem.ImplicitHelpers()), tests)
}

// helpers returns the source of the named definitions and of all that they use in turn. It leaves out any that holds
// one of the tests: a class or module changes whenever another test joins it.
func (f testFile) helpers(names []string, tests []graph.Span) string {
	unused := map[string][]graph.Span{}
	for _, definition := range f.definitions {
		holdsTest := slices.ContainsFunc(tests, func(test graph.Span) bool { return definition.Span.Contains(test.Start) })
		if !holdsTest && definition.Kind != graph.KindTest && definition.Kind != graph.KindSuite {
			unused[definition.Symbol] = append(unused[definition.Symbol], definition.Span)
		}
	}
	var text strings.Builder
	names = slices.Clone(names)
	for i := 0; i < len(names); i++ {
		for _, span := range unused[names[i]] {
			part := f.source[span.Start:span.End]
			text.WriteString(part + "\n")
			names = append(names, identifier().FindAllString(part, -1)...)
		}
		delete(unused, names[i])
	}
	return text.String()
}

// undefined lists the names in a part of this file that must come from another.
func (f testFile) undefined(part string) []string {
	return slices.DeleteFunc(identifier().FindAllString(part, -1), func(name string) bool {
		return slices.ContainsFunc(f.definitions, func(definition graph.Definition) bool { return definition.Symbol == name })
	})
}

// lendsTo reports whether the other file can use this one's definitions: it names the file, or gets them unasked.
func (f testFile) lendsTo(other testFile) bool {
	return ecosystem.CanUse(other.path, other.source, f.path)
}
