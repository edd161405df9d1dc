package audit

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

var (
	// Runners call these around a test without the test naming them.
	implicitFixtures = []string{"setUp", "setUpClass", "setup_method", "setup_function", "setup", "TestMain"}
	identifier       = lazyre.New(`[\pL_][\pL\pN_]*`)
)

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
	var wanted []graph.Definition
	helpers := map[string][]graph.Definition{}
	for _, definition := range f.definitions {
		if definition.Symbol == name {
			wanted = append(wanted, definition)
		} else if definition.Kind != graph.KindTest && definition.Kind != graph.KindSuite {
			helpers[definition.Symbol] = append(helpers[definition.Symbol], definition)
		}
	}
	if len(wanted) == 0 {
		return ""
	}
	test := wanted[0]
	var text strings.Builder
	for i := 0; i < len(wanted); i++ {
		span := wanted[i].Span
		// The class or module around the test changes whenever another test joins it.
		if i > 0 && span.Contains(test.Span.Start) {
			continue
		}
		part := f.source[span.Start:span.End]
		text.WriteString(part + "\n")
		for _, used := range slices.Concat(identifier().FindAllString(part, -1), implicitFixtures) {
			wanted = append(wanted, helpers[used]...)
			delete(helpers, used)
		}
	}
	return text.String()
}
