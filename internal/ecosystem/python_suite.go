package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// pythonAffected runs all the tests, unless only test files changed. A file that cannot be imported does not keep
// pytest from running the others.
func pythonAffected(p folder, changed []string) []string {
	line := pythonTestAll(p)
	if !strings.HasSuffix(line, "pytest") {
		return []string{line}
	}
	line += " --continue-on-collection-errors"
	if !slices.ContainsFunc(changed, func(file string) bool { return !p.has(file) || path.Ext(file) != ".py" || !pythonHoldsTests(p, file) }) {
		for _, file := range changed {
			line += " " + shell.Quote(operand(file))
		}
	}
	return []string{line}
}

// pytestKeyword matches a name that can stand in a -k expression as it is.
var pytestKeyword = lazyre.New(`^[\w\[\].:+/-]+$`)

func pythonOnly(words []string, tests []testcase.ID) []string {
	words = withoutFlag(words, "-k")
	switch {
	case runs(words, "pytest"):
		var names []string
		for _, name := range ownNames(tests) {
			if !pytestKeyword().MatchString(name) {
				name = testcase.WithoutParameters(name) // all its parameters run
			}
			names = append(names, name)
		}
		return append(words, "-k", strings.Join(distinct.Sorted(names), " or "))
	case runs(words, "unittest"), isDjangoCommand(words):
		for _, name := range ownNames(tests) {
			words = append(words, "-k", "*."+name)
		}
		return words
	}
	return nil
}

var (
	pythonStopFlag = lazyre.New(`[\s"'=](?:--exitfirst|--maxfail|--failfast|-[qsv]*x[qsv]*)\b`)
	// pytestOptions matches the setting addopts, with the indented lines that continue it.
	pytestOptions = lazyre.New(`addopts.*(?:\n[ \t]+.*)*`)
)

func pythonStopsEarly(p folder, words []string) bool {
	options := strings.Join(words, " ")
	if runs(words, "pytest") {
		options += " " + pytestOptions().FindString(p.read("pytest.ini")+pythonSettings(p))
	} else if !runs(words, "unittest") {
		return false
	}
	return pythonStopFlag().MatchString(options)
}
