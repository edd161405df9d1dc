package audit

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/testparts"
)

// testTree reads the tests of one tree. It parses a file only when asked, and only once.
type testTree struct {
	*Auditor
	red  *ledger.Record
	tree string
	// files are those in which to look for tests and helpers.
	files   []string
	sources map[string]string
	parsed  map[string]*testparts.File
}

func (a *Auditor) testTree(red *ledger.Record, tree string) *testTree {
	return &testTree{Auditor: a, red: red, tree: tree, sources: map[string]string{}, parsed: map[string]*testparts.File{}}
}

func (t *testTree) load(files []string) {
	t.files = files
	t.preload(files, t.tree)
}

// testsIn returns a file of tests whole, and of any other file only the tests inside it.
func (t *testTree) testsIn(file string) string {
	source, isKnown := t.sources[file]
	if isKnown {
		return source
	}
	source = string(t.world.ReadFile(t.tree, file))
	if !t.isTest(t.red, file) && !t.isTestByRule(t.tree, file) && !t.isOwnFileOfTest(t.red, file) {
		_, source = testsource.Separate(file, source)
	}
	t.sources[file] = source
	return source
}

// parse returns nil for a file that cannot be parsed.
func (t *testTree) parse(file string) *testparts.File {
	parsed, isKnown := t.parsed[file]
	if !isKnown {
		parsed = testparts.Parse(file, t.testsIn(file))
		t.parsed[file] = parsed
	}
	return parsed
}

// homesOf lists the files that define a failing test. Of several, it prefers those that the log names.
func (t *testTree) homesOf(failure ledger.FailedTest) []string {
	var homes, named []string
	for _, file := range t.files {
		if !mayDefine(t.world.ReadFile(t.tree, file), failure) || !t.parse(file).Defines(testOf(failure)) {
			continue
		}
		homes = append(homes, file)
		if isNamedBy(failure, file) {
			named = append(named, file)
		}
	}
	if len(named) > 0 {
		return named
	}
	return homes
}

// mayDefine spares most files the parser. It compares words, since a title may be written with escapes.
func mayDefine(source []byte, failure ledger.FailedTest) bool {
	text := string(source)
	return !slices.ContainsFunc(identifier().FindAllString(funcOf(failure), -1), func(word string) bool { return !strings.Contains(text, word) })
}

// codeOf is empty if the file does not define the test.
func (t *testTree) codeOf(failure ledger.FailedTest, home string) testparts.Code {
	if !t.parse(home).Defines(testOf(failure)) {
		return testparts.Code{}
	}
	var lenders []testparts.Lender
	for _, file := range t.files {
		lenders = append(lenders, testparts.Lender{Path: file, Parse: func() *testparts.File {
			if parsed := t.parse(file); parsed != nil {
				return parsed
			}
			return testparts.Opaque(file, t.testsIn(file))
		}})
	}
	return testparts.CodeOf(testOf(failure), t.parse(home), lenders)
}
