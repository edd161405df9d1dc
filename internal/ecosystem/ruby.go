package ecosystem

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// ruby is Ruby, tested by RSpec, minitest or test-unit.
var ruby = Ecosystem{
	name:       "ruby",
	manifests:  []string{"Gemfile", ".rspec", "Rakefile", "*.gemspec"},
	extensions: []string{".rb"},
	testName:   lazyre.New(`(` + testSuffix + `|^test[_-].+)\.rb$`),
	holdsTests: rubyHoldsTests,
	testFiles:  rubyTestFiles,
	testAll:    rubyTestAll,
	otherWays:  rubyOtherWays,
	lint:       rubyLint,

	files: Files{
		TestSettings: []string{`^\.rspec$`},
		CommandFiles: []string{"rakefile"},
		BuildFolders: []BuildFolder{{Name: "coverage", Holds: []string{".resultset.json"}}},
		Caches:       []Cache{{Name: "coverage", Holds: ".resultset.json"}},
	},
	testCode: testCodeRules{implicitHelpers: []string{"setup"}},
	suite:    suiteRules{nearestFirst: true, only: rubyOnly},
	results:  resultRules{ask: rubyAskForResults, missingName: rubyMissingName},
	runs: runRules{
		neverStarted: []string{`Could not find .* in locally installed gems`, `.*\(Bundler::\w+\)$`, `ruby: .* \(LoadError\)$`},
		neverBuilt:   []string{`\S.*:\d+:.* \((?:LoadError|SyntaxError)\)$`, `\S+\.rb:\d+: syntax error`},
	},
	scratch: scratchRules{
		inputs: func(s Scratch) []string { return s.globsBeside("Gemfile", "{Gemfile.lock,.bundle,vendor/bundle}") },
	},
}

var (
	rubyTestFileName = lazyre.New(`_(spec|test)\.rb$|^test_`)
	rubyHelperName   = lazyre.New(`^(test|spec)_helpers?\.rb$`)
	rubyOtherRunner  = lazyre.New(`(?i)minitest|test[/-]unit`)
	// rakeTestPattern matches a path or glob of test files in a Rakefile.
	rakeTestPattern = lazyre.New(`["']((?:test|tests|spec)/[\w*/.{},-]*\*[\w*/.{},-]*\.rb)["']`)
)

func rubyHoldsTests(p folder, file string) bool {
	name := path.Base(file)
	isLibrary := strings.HasPrefix(file, "lib/") || strings.HasPrefix(file, "app/")
	if isLibrary || rubyHelperName().MatchString(name) || inFolder(file, []string{"fixtures"}) {
		return false
	}
	return rubyTestFileName().MatchString(name) || strings.HasPrefix(name, "spec_") && IsTest(p.fromTop(file))
}

func rubyTestFiles(p folder, files []testFile) []string {
	var specs, others []testFile
	for _, file := range files {
		if isRSpecFile(p, file.path) {
			specs = append(specs, file)
		} else {
			others = append(others, file)
		}
	}
	var lines []string
	if len(specs) > 0 {
		words := slices.Concat(rubyProgram(p, "rspec"), operands(specs), rspecFilter(selectedNames(specs)))
		lines = append(lines, shell.Join(words...))
	}
	if len(others) > 0 {
		lines = append(lines, shell.Join(append(minitestCommand(p, others), minitestFilter(selectedNames(others))...)...))
	}
	return lines
}

// rubyOtherWays is for test files that count on their helper having been loaded: it loads that, and then tries rake.
func rubyOtherWays(p folder, files []testFile) [][]invocation.Invocation {
	if isRSpecFile(p, files[0].path) {
		return [][]invocation.Invocation{p.run(rubyTestFiles(p, files)[0] + " --require spec_helper")}
	}
	var ways [][]invocation.Invocation
	for _, helper := range []string{"test_helper", "helper"} {
		if p.has("test/"+helper+".rb") && !p.has("bin/rails") {
			words := minitestCommand(p, files)
			words = slices.Insert(words, slices.Index(words, "-Itest")+1, "-r"+helper)
			ways = append(ways, p.run(shell.Join(append(words, minitestFilter(selectedNames(files))...)...)))
		}
	}
	if p.has("Rakefile") && installed("rake") {
		ways = append(ways, p.run(shell.Join(append(rubyProgram(p, "rake"), "test")...)))
	}
	return ways
}

// isRSpecFile tells RSpec's files from those of minitest, which has specs too.
func isRSpecFile(p folder, file string) bool {
	return strings.HasSuffix(file, "_spec.rb") && (usesRSpec(p) || strings.Contains(p.read(file), "RSpec."))
}

func usesRSpec(p folder) bool {
	return p.has(".rspec") || p.has("spec/spec_helper.rb") && !rubyOtherRunner().MatchString(p.read("spec/spec_helper.rb"))
}

func minitestCommand(p folder, files []testFile) []string {
	switch {
	case p.has("bin/rails"):
		return append([]string{"bin/rails", "test"}, operands(files)...)
	case len(files) == 1:
		return append(rubyWithTestFolders(p), operand(files[0].path))
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, rubyString(file.path))
	}
	return rubyLoading(p, "["+strings.Join(paths, ", ")+"]")
}

// rubyLoading runs the files that a Ruby expression lists in one process, as Rake's test task does.
func rubyLoading(p folder, list string) []string {
	return append(rubyWithTestFolders(p), "-e", list+`.each { |file| require "./#{file}" }`, "--")
}

func rubyWithTestFolders(p folder) []string {
	words := append(rubyProgram(p, "ruby"), "-Ilib", "-Itest")
	if p.has("spec") {
		words = append(words, "-Ispec")
	}
	return words
}

var rubyEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "#", `\#`)

func rubyString(text string) string { return `"` + rubyEscaper.Replace(text) + `"` }

// rubyTestAll takes from the Rakefile which files hold tests, but does not call rake: its test task often does more,
// and cannot be told to run single tests.
func rubyTestAll(p folder) string {
	switch {
	case usesRSpec(p):
		return shell.Join(rubyProgram(p, "rspec")...)
	case p.has("bin/rails"):
		return "bin/rails test"
	}
	var globs []string
	for _, match := range rakeTestPattern().FindAllStringSubmatch(p.read("Rakefile"), -1) {
		globs = append(globs, rubyString(match[1]))
	}
	if len(globs) == 0 {
		return "" // then the test files are named one by one
	}
	return shell.Join(rubyLoading(p, "Dir["+strings.Join(distinct.Sorted(globs), ", ")+"]")...)
}

// rubyProgram calls a program through Bundler, if that has installed the project's gems and so left its lock file.
func rubyProgram(p folder, program string) []string {
	if p.has("Gemfile") && p.has("Gemfile.lock") {
		return []string{"bundle", "exec", program}
	}
	return []string{program}
}

func rubyLint(t lintTarget) string {
	arguments := " --force-exclusion " + cmp.Or(t.files(), ".")
	for _, linter := range []struct{ program, gem, settings string }{
		{"standardrb", "standard", ".standard.yml"},
		{"rubocop", "rubocop", ".rubocop.yml"},
	} {
		if !t.has(linter.settings) {
			continue
		}
		if strings.Contains(t.read("Gemfile.lock"), " "+linter.gem+" (") {
			return "bundle exec " + linter.program + arguments
		}
		if installed(linter.program) {
			return linter.program + arguments
		}
	}
	return ""
}

func rubyOnly(words []string, tests []testcase.ID) []string {
	switch program := programOf(words); {
	case program == "rspec":
		var descriptions []string
		for _, test := range tests {
			descriptions = append(descriptions, rspecDescription(test.Path))
		}
		return append(withoutFlag(withoutFlag(words, "-e"), "--example"), rspecFilter(distinct.Sorted(descriptions))...)
	case program == "ruby", program == "rails" && slices.Contains(words, "test"):
		return append(withoutFlag(withoutFlag(words, "-n"), "--name"), minitestFilter(ownNames(tests))...)
	}
	return nil
}

// rspecUnnamed matches the name that ruby_results.rb gives to an example without a description: its line of code.
var rspecUnnamed = lazyre.New(`\b(?:it|its|specify|example)\b.*(?:\{|\bdo$)`)

// rspecDescription returns a part of an example's full description. A path is its groups, and its own name.
func rspecDescription(test []string) string {
	name := test[len(test)-1]
	switch {
	case len(test) > 1 && rspecUnnamed().MatchString(name):
		return test[0]
	case strings.IndexAny(name, "#.:") == 0: // RSpec may join such a name to its group without a space
		return name
	}
	return strings.Join(test, " ")
}

func rspecFilter(descriptions []string) []string {
	var flags []string
	for _, description := range descriptions {
		flags = append(flags, "-e", description)
	}
	return flags
}

// minitestFilter selects methods, and the specs and Rails tests whose methods are named after their descriptions.
func minitestFilter(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(name), " ", "[ _]"))
	}
	return []string{"-n", `/^(test_(\d+_)?)?(` + strings.Join(patterns, "|") + `)$/`}
}

//go:embed ruby_results.rb
var rubyReporter string

// rubyAskForResults has Ruby load a reporter, since minitest has no results that a program can read. It works through
// variables, and so also reaches the runner that rake starts.
func rubyAskForResults(c testCommand) *asking {
	role := mayRunTests
	switch c.program {
	case "rspec":
		role = runsTests
	case "ruby":
		if slices.Contains(c.args, "-Itest") { // without it, this may be a script that only has an exit code
			role = runsTests
		}
	case "rails":
		if slices.Contains(c.args, "test") {
			role = runsTests
		}
	case "rake", "parallel_rspec", "parallel_test":
	default:
		return nil
	}
	return &asking{
		role:  role,
		write: map[string]string{path.Join(c.temp, "drill_results.rb"): rubyReporter},
		env: func(env []string) []string {
			loadPath, _ := lookupVariable(env, "RUBYLIB")
			env = setVariable(env, "RUBYLIB", strings.TrimPrefix(loadPath+":"+c.temp, ":"))
			env = setDefault(env, "DISABLE_SPRING", "1") // its server would keep the code and the variables of an earlier run
			return prependFlags(env, "RUBYOPT", "-rdrill_results")
		},
	}
}

var (
	rubyNoName = lazyre.New(`^(?:LoadError: |(?:NameError|NoMethodError): (?:undefined (?:local variable or )?method|uninitialized constant))`)
	// rubyPlainValue matches the receiver of a missing method, if the code under test may have returned it by mistake.
	rubyPlainValue = lazyre.New(` for (?:nil|true|false|(?:an instance of |.*:)(?:String|Symbol|Integer|Float|Array|Hash))\b`)
)

func rubyMissingName(message string) bool {
	return rubyNoName().MatchString(message) && !rubyPlainValue().MatchString(message)
}
