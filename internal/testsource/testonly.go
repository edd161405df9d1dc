package testsource

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/syntaxtree"
)

// Separate returns the code of a source file that the product runs, and the code that only tests do. Unlike
// CutInlineTests it also looks inside modules and functions, so the two cannot be joined again.
func Separate(file, source string) (product, tests string) {
	product, tests = CutInlineTests(file, source)
	lang := syntaxtree.LanguageOf(file)
	var find func(parent syntaxtree.Node) []span
	switch {
	case lang == syntaxtree.Rust && rustTestAttribute().MatchString(product):
		find = nestedRustTests
	case lang.Family() == syntaxtree.JavaScript && strings.Contains(product, vitestGuard):
		find = inSourceVitests
	default:
		return product, tests
	}
	tree, err := syntaxtree.Parse(lang, product, syntaxtree.AllNodes)
	if err != nil {
		return product, tests
	}
	defer tree.Close()
	spans := find(tree.Root())
	texts := []string{tests}
	for _, s := range spans {
		texts = append(texts, product[s.start:s.end])
	}
	return without(product, spans), strings.Join(texts, "\n")
}

var rustTestAttribute = lazyre.New(`#\[[^\]]*\btest\b`)

// nestedRustTests finds the items and statements under parent that only tests compile, each with its attributes.
func nestedRustTests(parent syntaxtree.Node) []span {
	var spans []span
	var attributes []syntaxtree.Node
	isTestOnly := func(attribute syntaxtree.Node) bool { return rustTestOnly().MatchString(attribute.Text()) }
	holdsItems := parent.Kind() == "declaration_list" || parent.Kind() == "block"
	for n := range parent.Children() {
		switch {
		case n.IsComment():
			continue
		case n.Kind() == "attribute_item":
			attributes = append(attributes, n)
			continue
		case holdsItems && slices.ContainsFunc(attributes, isTestOnly):
			spans = append(spans, span{attributes[0].Start(), n.End()})
		default:
			spans = append(spans, nestedRustTests(n)...)
		}
		attributes = nil
	}
	return spans
}

// vitestGuard is true only while Vitest runs the tests that a source file holds.
const vitestGuard = "import.meta.vitest"

func inSourceVitests(root syntaxtree.Node) []span {
	var spans []span
	for n := range root.Children() {
		isGuarded := n.Kind() == "if_statement" && n.Field("condition").Text() == "("+vitestGuard+")"
		if isGuarded && !n.Field("alternative").Exists() {
			spans = append(spans, span{n.Start(), n.End()})
		}
	}
	return spans
}

var rustTestFile = lazyre.New(`(?m)^#!\[cfg\(test\)\]`)

// OnlyTestsCompile reports whether a whole file is left out of the product. read returns the file, or one of its
// Declarers; it returns "" for one that does not exist.
func OnlyTestsCompile(file string, read func(file string) string) bool {
	if !MayHoldInlineTests(file) {
		return strings.HasSuffix(file, "_test.go")
	}
	if rustTestFile().MatchString(read(file)) {
		return true
	}
	return slices.ContainsFunc(Declarers(file), func(declarer string) bool {
		source := read(declarer)
		if path.Base(declarer) == "Cargo.toml" {
			return source != ""
		}
		return declaresForTests(declarer, source, file)
	})
}

// Declarers lists the files that may make a Rust file part of a program: the modules above it, and the manifest beside
// a folder of integration tests.
func Declarers(file string) []string {
	if !MayHoldInlineTests(file) {
		return nil
	}
	var declarers []string
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		declarers = append(declarers, dir+".rs", dir+"/mod.rs", dir+"/lib.rs", dir+"/main.rs")
		if path.Base(dir) == "src" {
			break
		}
		if path.Base(dir) == "tests" {
			declarers = append(declarers, path.Join(path.Dir(dir), "Cargo.toml"))
		}
	}
	return slices.DeleteFunc(declarers, func(declarer string) bool { return declarer == file })
}

// declaresForTests reports whether a module declares, only for tests, the module that the file is or lies in.
func declaresForTests(declarer, source, file string) bool {
	dir := strings.TrimSuffix(declarer, ".rs")
	if slices.Contains([]string{"mod", "lib", "main"}, path.Base(dir)) {
		dir = path.Dir(dir)
	}
	module, _, _ := strings.Cut(strings.TrimPrefix(file, dir+"/"), "/")
	declaration := "mod " + strings.TrimSuffix(module, ".rs") + ";"
	if !strings.Contains(source, declaration) {
		return false
	}
	product, _ := CutInlineTests(declarer, source)
	return !strings.Contains(product, declaration)
}
