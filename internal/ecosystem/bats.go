package ecosystem

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// bats tests shell scripts. It has no manifest, so a project is a folder with such tests in test/ or tests/.
var bats = Ecosystem{
	name:       "bats",
	manifests:  []string{"test/*.bats", "tests/*.bats"},
	extensions: []string{".bats"},
	testName:   lazyre.New(`\.bats$`),
	holdsTests: func(_ folder, file string) bool { return !inFolder(file, []string{"fixtures"}) },
	testFiles:  batsTestFiles,
	testAll:    batsTestAll,
	findTests:  batsFindTests,
	lint:       batsLint,

	files:    Files{OneLanguage: [][]string{{".bats", ".sh", ".bash"}}},
	testCode: testCodeRules{implicitHelpers: []string{"setup", "setup_file"}},
	suite:    suiteRules{only: batsOnly},
	results:  resultRules{missingName: func(message string) bool { return strings.HasSuffix(message, ": command not found") }},
	runs: runRules{
		neverStarted: []string{`Error: Test file ".*" does not exist`},
		loadFailures: []string{"setup_file failed", "setup_suite", "bats-gather-tests"},
	},
}

func batsTestFiles(p folder, files []testFile) []string {
	args := []string{batsProgram(p), "--tap"}
	if names := selectedNames(files); len(names) > 0 {
		args = append(args, "--filter", batsFilter(names))
	}
	return []string{shell.Join(append(args, operands(files)...)...)}
}

// batsTestAll does not look into the folders below, which often hold bats itself and its libraries with their own tests.
func batsTestAll(p folder) string {
	args := []string{batsProgram(p), "--tap"}
	for _, dir := range []string{"test", "tests"} {
		if p.hasMatch(dir, "*.bats") {
			args = append(args, dir)
		}
	}
	return shell.Join(args...)
}

// batsProgram prefers the project's own copy of bats, which is a submodule or comes from npm.
func batsProgram(p folder) string {
	for _, dir := range []string{"test/bats/bin", "tests/bats/bin", "node_modules/.bin"} {
		if own := path.Join(dir, "bats"); p.has(own) {
			return own
		}
	}
	return "bats"
}

// batsLint asks for ShellCheck's settings, since most scripts that never saw it would fail it.
func batsLint(t lintTarget) string {
	if !t.has(".shellcheckrc") || !installed("shellcheck") {
		return ""
	}
	t.extensions = []string{".sh", ".bash", ".bats"}
	return t.onFilesOrTracked("shellcheck --format=gcc")
}

func batsOnly(words []string, tests []testcase.ID) []string {
	if programOf(words) != "bats" {
		return nil
	}
	words = withoutFlag(withoutFlag(words, "--filter"), "-f")
	return slices.Insert(words, programIndex(words)+1, "--filter", batsFilter(ownNames(tests)))
}

// batsEscapable marks the characters that a name may have with a backslash in the source, and without one in results.
var batsEscapable = strings.NewReplacer(`"`, `\\?"`, "`", "\\\\?`", `\$`, `\\?\$`)

// batsFilter returns the regular expression that selects the named tests. bats applies it to the names in the source.
func batsFilter(names []string) string {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, batsEscapable.Replace(regexp.QuoteMeta(name)))
	}
	return exactlyOneOf(patterns)
}

// batsFindTests names each test as it is written, without its outer quotes. In a file that cannot be parsed it finds none.
func batsFindTests(_, source string) (tests map[string]string, shared []string) {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBats)).Parse(strings.NewReader(source), "")
	if err != nil {
		return nil, []string{source}
	}
	textOf := func(node syntax.Node) string { return source[node.Pos().Offset():node.End().Offset()] }
	tests = map[string]string{}
	for _, statement := range file.Stmts {
		test, isTest := statement.Cmd.(*syntax.TestDecl)
		if !isTest {
			shared = append(shared, textOf(statement))
			continue
		}
		name := batsOuterQuotes().ReplaceAllString(textOf(test.Description), "")
		tests[name] += textOf(statement)
	}
	return tests, shared
}

var batsOuterQuotes = lazyre.New(`^['"]|['"]$`)
