package ecosystem

import (
	"path"
	"regexp"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// php is PHP, tested by PHPUnit.
var php = Ecosystem{
	name:       "php",
	manifests:  append([]string{"composer.json"}, phpunitSettings...),
	extensions: []string{".php"},
	testName:   lazyre.New(`Test\.php$`),
	holdsTests: func(_ folder, file string) bool { return strings.HasSuffix(file, "Test.php") },
	testFiles:  phpTestFiles,
	testAll:    phpTestAll,
	lint:       phpLint,

	files: Files{
		TestSettings: []string{`^phpunit(\.dist)?\.xml(\.dist)?$`},
		Caches:       cachesNamed(".phpunit.cache"),
		ClutterNames: []string{".phpunit.result.cache", ".php-cs-fixer.cache"},
	},
	testCode: testCodeRules{implicitHelpers: []string{"setUp", "setUpBeforeClass"}},
	suite:    suiteRules{nearestFirst: true, only: phpOnly},
	results:  resultRules{ask: phpAskForResults, missingName: func(message string) bool { return phpNoName().MatchString(message) }},
	runs: runRules{
		died:         []string{`(?:PHP )?Fatal error: +Allowed memory size`},
		neverStarted: []string{`Cannot open (?:file|bootstrap script) "`, `Could not open input file: `},
		neverBuilt:   []string{`(?:PHP )?(?:Parse error: |Fatal error: +(?:Uncaught (?:Parse)?Error: |Cannot |Declaration of |(?:Class|Trait|Interface|Enum) ))`, `Error in bootstrap script`},
	},
	// Composer's autoloader finds the project's code relative to itself, so a copy loads the scratch checkout's.
	scratch: scratchRules{inputs: func(s Scratch) []string { return s.globsBeside("composer.json", "{vendor,phpunit.xml}") }},
}

var (
	phpunitSettings = []string{"phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"}
	phpNoName       = lazyre.New(`^Error: (?:Call to undefined (?:method|function) |(?:Class|Interface) .* not found|Undefined constant )`)
)

// phpunitCommand prefers the project's own copy. Without settings, PHPUnit must be told to use Composer's autoloader.
func phpunitCommand(p folder) []string {
	words := []string{"phpunit"}
	for _, own := range []string{"vendor/bin/phpunit", "vendor/bin/simple-phpunit", "bin/phpunit"} {
		if p.has(own) {
			words[0] = own
			break
		}
	}
	if !p.hasAny(phpunitSettings...) && p.has("vendor/autoload.php") {
		words = append(words, "--bootstrap", "vendor/autoload.php")
	}
	return words
}

// phpTestFiles names one file, or else a folder and the classes in it: before version 10, PHPUnit takes only one path.
func phpTestFiles(p folder, files []testFile) []string {
	words := phpunitCommand(p)
	var patterns []string
	shared := files[0].path
	for _, file := range files {
		for shared != "." && !strings.HasPrefix(file.path+"/", shared+"/") {
			shared = path.Dir(shared)
		}
		class := strings.TrimSuffix(path.Base(file.path), ".php")
		if len(file.names) == 0 {
			patterns = append(patterns, phpunitPattern(class, ""))
		}
		for _, name := range file.names {
			patterns = append(patterns, phpunitPattern(class, name))
		}
	}
	if len(files) > 1 || len(files[0].names) > 0 {
		words = append(words, phpunitFilter(patterns)...)
	}
	if shared != "." || !p.hasAny(phpunitSettings...) { // the settings name the folders, and leave out vendor
		words = append(words, operand(shared))
	}
	return []string{shell.Join(words...)}
}

func phpTestAll(p folder) string {
	switch {
	case strings.Contains(p.readAll(phpunitSettings...), "<testsuite"):
		return shell.Join(phpunitCommand(p)...)
	case p.has("tests") && (p.hasAny(phpunitSettings...) || strings.Contains(p.read("composer.json"), "phpunit")):
		return shell.Join(append(phpunitCommand(p), "tests")...)
	}
	return ""
}

func phpOnly(words []string, tests []testcase.ID) []string {
	if !isPHPUnit(programOf(words)) {
		return nil
	}
	var patterns []string
	for _, test := range tests {
		if len(test.Path) != 2 {
			return nil
		}
		class := test.Path[0][strings.LastIndexAny(test.Path[0], `.\`)+1:]
		patterns = append(patterns, phpunitPattern(class, test.Path[1]))
	}
	return append(withoutFlag(words, "--filter"), phpunitFilter(patterns)...)
}

// phpunitPattern matches a test with all its data sets, or with the one that its name has. Without a name, it matches all
// tests of the class.
func phpunitPattern(class, name string) string {
	pattern := `\b` + regexp.QuoteMeta(class) + "::"
	if name != "" {
		pattern += regexp.QuoteMeta(name) + "( |$)"
	}
	return strings.ReplaceAll(pattern, "/", `\/`)
}

func phpunitFilter(patterns []string) []string {
	return []string{"--filter", "/" + strings.Join(distinct.Sorted(patterns), "|") + "/"}
}

func isPHPUnit(program string) bool {
	return program == "phpunit" || program == "simple-phpunit" || program == "phpunit.phar"
}

func phpAskForResults(c testCommand) *asking {
	if !isPHPUnit(c.program) || hasFlag(c.args, "--log-junit", "--no-logging") {
		return nil
	}
	return &asking{flags: []string{"--log-junit", c.resultsFile}}
}

// phpLint names no files, since they would replace the paths in the tool's settings.
func phpLint(t lintTarget) string {
	for _, linter := range []struct{ program, args, settings string }{
		{"vendor/bin/phpstan", " analyse --no-progress --error-format=raw", "phpstan*.neon*"},
		{"vendor/bin/phpcs", " --report=emacs", "*phpcs.xml*"},
		{"vendor/bin/php-cs-fixer", " fix --dry-run --diff", ".php-cs-fixer*.php"},
	} {
		if t.has(linter.program) && t.hasMatch(".", linter.settings) {
			return linter.program + linter.args
		}
	}
	return ""
}
