package ecosystem

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// ruby is Ruby, tested by RSpec or minitest.
var ruby = Ecosystem{
	name:       "ruby",
	manifests:  []string{"Gemfile", ".rspec"},
	extensions: []string{".rb"},
	testName:   lazyre.New(`(` + testSuffix + `|^test[_-].+)\.rb$`),
	holdsTests: rubyHoldsTests,
	testFiles:  rubyTestFiles,
	testAll:    rubyTestAll,

	files:    Files{BuildFolders: []BuildFolder{{Name: "coverage", Holds: []string{".resultset.json"}}}},
	testCode: testCodeRules{implicitHelpers: []string{"setup"}},
}

func rubyHoldsTests(_ folder, file string) bool {
	name := path.Base(file)
	if name == "test_helper.rb" {
		return false
	}
	return strings.HasSuffix(name, "_spec.rb") || strings.HasSuffix(name, "_test.rb") || strings.HasPrefix(name, "test_")
}

func rubyTestFiles(p folder, files []testFile) []string {
	if usesRSpec(p) {
		return []string{rubyProgram(p, "rspec") + " " + shell.Join(operands(files)...)}
	}
	var lines []string
	for _, file := range operands(files) {
		lines = append(lines, rubyProgram(p, "ruby")+" -Ilib -Itest -Ispec "+shell.Quote(file))
	}
	return lines
}

func rubyTestAll(p folder) string {
	if usesRSpec(p) {
		return rubyProgram(p, "rspec")
	}
	return ""
}

func usesRSpec(p folder) bool { return p.hasAny(".rspec", "spec/spec_helper.rb") }

// rubyProgram calls a program through Bundler, where the project uses it.
func rubyProgram(p folder, program string) string {
	if p.has("Gemfile") {
		return "bundle exec " + program
	}
	return program
}
