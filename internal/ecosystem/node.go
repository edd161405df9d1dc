package ecosystem

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// node is JavaScript and TypeScript.
var node = Ecosystem{
	name:        "node",
	manifests:   []string{"package.json"},
	extensions:  nodeExtensions,
	testName:    lazyre.New(`(` + testSuffix + `|^tests?)\.[cm]?[jt]s$|\.(test|spec)\.[cm]?[jt]sx?$|^test[_-].+\.[cm]?js$`),
	holdsTests:  nodeHoldsTests,
	testFiles:   nodeTestFiles,
	testAll:     nodeTestAll,
	lint:        nodeLint,
	coverage:    nodeCoverage,
	wholeBuild:  nodeWholeBuild,
	otherWays:   nodeOtherWays,
	checkFormat: nodeCheckFormat,

	files: Files{
		TestFolders:  []string{"__tests__", "__snapshots__", "__mocks__", "__fixtures__"},
		TestSettings: []string{`^\.mocharc\.\w+$`, `^(jest|vitest)\.(config|setup|workspace)\.\w+$`},
		CommandFiles: []string{"package.json"},
		Manifests: []Manifest{{
			Name:            "package.json",
			LockFiles:       []string{"package-lock.json", "yarn.lock", "pnpm-lock.yaml"},
			OnlyServesTests: nodeOnlyServesTests,
		}},
		DependencyFolders: []string{nodeModules},
		GeneratedNames:    []string{`\.min\.(js|css)$`},
		BuildFolders: []BuildFolder{
			{Name: ".next"},
			{Name: "dist", Beside: []string{"package.json"}},
			{Name: "Target", Beside: []string{"package.json"}},
			{Name: "coverage", Holds: []string{"lcov.info", "lcov-report", "coverage-final.json"}},
		},
		Caches:       cachesNamed(nodeModules, ".nyc_output"),
		ClutterNames: []string{".eslintcache", nodeModules}, // which may be a link
		OneLanguage:  [][]string{append([]string{".vue", ".svelte"}, nodeExtensions...)},
	},
	testCode: testCodeRules{folderModule: "index"},
	suite:    suiteRules{only: nodeOnly, stopsEarly: nodeStopsEarly},
	runs: runRules{
		neverStarted: []string{
			`npm (?:error|ERR!) (?:Missing script|enoent Could not read package\.json|could not determine executable|npx canceled)`,
			`Error: no test specified`,
			`error Command ".*" not found`, // yarn
			` ?ERR_PNPM_NO_SCRIPT`,
			`Could not find '.*'$`, // node --test
			`\S*node: bad option`,
			`● (?:Unrecognized CLI Parameter|Validation Error)`, // Jest
			`CACError: `,                                        // Vitest
			`⎯+ Startup Error|failed to load config from `,      // Vitest
			`Error: No test files found`,                        // Mocha
		},
		neverBuilt: []string{
			`SyntaxError: (?:Unexpected (?:token '.'$|identifier|end of input)|The requested module|Named export)`,
			`\s*Error(?: \[ERR_MODULE_NOT_FOUND\])?: Cannot find (?:module|package) `,
			` Exception during run: `, // Mocha
			`\S+(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+`,
		},
	},
	scratch: scratchRules{
		inputs:    func(s Scratch) []string { return append(s.globsBeside("package.json", nodeModules), nodeModules) },
		copyRules: nodeCopyRules,
	},
	history: historyRules{lacksName: lazyre.New(`(\w+)\)? is not a (?:function|constructor)|does not provide an export named '(\w+)'`)},
}

var (
	nodeExtensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}

	nodePlainTestName = lazyre.New(`(?:^|[._-])test(?:[._-].*)?\.[cm]?js$`)
	nodeImportsAssert = lazyre.New(`['"](?:node:)?(?:assert|should)(?:/strict)?['"]`)
	nodeDeclaresTests = lazyre.New(`(?:^|[^.\w]|\b(?:t|tap|QUnit)\.)(?:test|it|describe|suite|tape)(?:\.\w+)*\(|node:test`)
	nodeImportsRunner = lazyre.New(`['"]node:test['"]`)
)

func nodeHoldsTests(p folder, file string) bool {
	if !IsTest(p.fromTop(file)) || inFolder(file, []string{"fixtures", "__fixtures__", "__mocks__"}) {
		return false
	}
	return nodeDeclaresTests().MatchString(p.read(file)) || isPlainNodeTest(p, file)
}

// isPlainNodeTest says whether a test needs no runner, because it asserts as it loads.
func isPlainNodeTest(p folder, file string) bool {
	source := p.read(file)
	return nodePlainTestName().MatchString(path.Base(file)) && nodeImportsAssert().MatchString(source) && !nodeDeclaresTests().MatchString(source)
}

func nodeTestFiles(p folder, files []testFile) []string {
	if runner := nodeRunnerFor(p, files[0].path); runner != "" {
		return []string{runner + " " + shell.Join(operands(files)...)}
	}
	var lines []string
	for _, file := range files {
		if !isPlainNodeTest(p, file.path) {
			return []string{nodeTestAll(p)}
		}
		lines = append(lines, shell.Join("node", operand(file.path)))
	}
	return lines
}

type nodeRunner struct{ program, line string }

const avaLine = "npx --no -- ava --tap"

// nodeRunners are called so that they name each test. --no keeps npx from downloading a missing one.
var nodeRunners = []nodeRunner{
	{"vitest", "npx --no -- vitest run --reporter=verbose"},
	{"jest", "npx --no -- jest --verbose"},
	{"mocha", "npx --no -- mocha --reporter spec"},
	{"ava", avaLine},
	{"tape", "npx --no -- tape"},
}

// nodeRunnerFor returns the start of a line that runs the test files which follow it, or "".
func nodeRunnerFor(p folder, file string) string {
	pkg := readNodePackage(p)
	if nodeImportsRunner().MatchString(p.read(file)) {
		call := pkg.findCall("--test")
		if call.found() && call.words[0].Text == "tsx" {
			return call.withVariables(call.withSetupFlags("npx --no -- tsx --test"))
		}
		return call.withVariables(call.withSetupFlags("node --test"))
	}
	workspace := readNodePackage(topOf(p.repo))
	// The signs that the project uses a runner, the surest first.
	signs := []func(program string) bool{
		func(program string) bool { return pkg.findCall(program).found() },
		func(program string) bool { return pkg.DevDependencies[program] != "" },
		func(program string) bool {
			return workspace.DevDependencies[program] != "" && pkg.Scripts["test"] == ""
		},
	}
	for _, uses := range signs {
		for _, runner := range nodeRunners {
			call := pkg.findCall(runner.program)
			if uses(runner.program) && !call.needsScript {
				return call.withVariables(call.withSetupFlags(runner.line))
			}
		}
	}
	return ""
}

func nodeTestAll(p folder) string {
	pkg := readNodePackage(p)
	script := pkg.Scripts["test"]
	if call := pkg.findCall("ava"); call.found() && !call.needsScript { // only its TAP is read
		return call.withArguments(call.withVariables(avaLine))
	}
	if pkg.Scripts["tests-only"] != "" { // beside it, "test" also runs the linter and an audit
		return nodePackageManager(p) + " run tests-only"
	}
	if script == "" || strings.Contains(script, "no test specified") {
		return ""
	}
	return nodePackageManager(p) + " test"
}

func nodeLint(p folder) string {
	if line := nodeCheckScript(p, "lint:check", "lint"); line != "" {
		return line
	}
	pkg := readNodePackage(p)
	for _, linter := range []string{"xo", "standard", "eslint"} {
		call := pkg.findCall(linter)
		if !call.found() || !p.has("node_modules/.bin/"+linter) {
			continue
		}
		if line := call.withArguments("npx --no -- " + linter); !nodeEditsFiles().MatchString(line) {
			return line
		}
	}
	// Its program alone proves nothing, since another package may have brought it.
	if p.has("node_modules/.bin/eslint") && p.hasManifest([]string{"eslint.config.*", ".eslintrc*"}) {
		return "npx --no -- eslint ."
	}
	return ""
}

func nodeCheckFormat(p folder) string {
	return nodeCheckScript(p, "format:check", "format-check", "check-format", "check:format", "fmt:check", "prettier:check")
}

var nodeEditsFiles = lazyre.New(`--(?:fix|write)\b`)

// nodeCheckScript returns the line that runs the first of these scripts which the project has, and which edits no file.
func nodeCheckScript(p folder, names ...string) string {
	scripts := readNodePackage(p).Scripts
	for _, name := range names {
		if p.has(nodeModules) && scripts[name] != "" && !nodeEditsFiles().MatchString(scripts[name]) {
			return nodePackageManager(p) + " run " + name
		}
	}
	return ""
}

func nodePackageManager(p folder) string {
	top := topOf(p.repo)
	switch {
	case top.has("pnpm-lock.yaml") && installed("pnpm"):
		return "pnpm"
	case top.has("yarn.lock") && installed("yarn"):
		return "yarn"
	}
	return "npm"
}

// nodePackage is the part of package.json that says how the project is tested.
type nodePackage struct {
	Scripts         map[string]string
	DevDependencies map[string]string
	// Jest, AVA and Mocha are the settings of those runners.
	Jest, AVA, Mocha json.RawMessage
}

func readNodePackage(p folder) nodePackage {
	var pkg nodePackage
	_ = json.Unmarshal([]byte(p.read("package.json")), &pkg) // npm will say what is wrong with it
	return pkg
}

// scriptCall is the command in a test script that calls a runner.
type scriptCall struct {
	words []shell.Word
	// at is the place among the words of the one that was looked for.
	at int
	// needsScript means that the runner gets variables which a direct call cannot repeat.
	needsScript bool
}

func (c scriptCall) found() bool { return len(c.words) > 0 }

// nodeTestScripts are the usual names of the scripts that run tests.
var nodeTestScripts = []string{"test", "test:unit", "unit", "tests-only", "test:only"}

// findCall returns the first command of the test scripts that has the given word.
func (pkg nodePackage) findCall(word string) scriptCall {
	isWanted := func(w shell.Word) bool { return w.Text == word }
	for _, name := range nodeTestScripts {
		exported := false
		for _, words := range shell.Commands(pkg.Scripts[name]) {
			if at := slices.IndexFunc(words, isWanted); at >= 0 {
				return scriptCall{words: words, at: at, needsScript: exported || slices.ContainsFunc(words[:at], isComputedVariable)}
			}
			exported = exported || words[0].Text == "export"
		}
	}
	return scriptCall{}
}

var nodeAssignment = lazyre.New(`^\w+=`)

func isComputedVariable(word shell.Word) bool {
	return nodeAssignment().MatchString(word.Text) && strings.ContainsAny(word.Source, "$`")
}

// withVariables returns the line with the variables that the call sets.
func (c scriptCall) withVariables(line string) string {
	words := []string{"env"}
	for _, word := range c.words[:c.at] {
		if nodeAssignment().MatchString(word.Text) && !isComputedVariable(word) {
			words = append(words, word.Text)
		}
	}
	if len(words) == 1 {
		return line
	}
	return shell.Join(words...) + " " + line
}

// withArguments returns the line, followed by all that the call gives its runner.
func (c scriptCall) withArguments(line string) string {
	for _, word := range c.words[c.at+1:] {
		line += " " + word.Source
	}
	return line
}

// The flags of a test script that a single file needs as well.
var (
	nodeSetupFlagsWithValue = []string{"--require", "--import", "--loader", "--config", "--ui", "-r", "-c"}
	nodeSetupSwitches       = []string{"--experimental-vm-modules", "--experimental-strip-types", "--experimental-transform-types"}
)

// withSetupFlags returns the line, followed by the call's flags that load or configure something.
func (c scriptCall) withSetupFlags(line string) string {
	for i, word := range c.words {
		name, _, hasValue := strings.Cut(word.Text, "=")
		takesValue := slices.Contains(nodeSetupFlagsWithValue, name)
		switch {
		case slices.Contains(nodeSetupSwitches, name), takesValue && hasValue:
			line += " " + word.Source
		case takesValue && i+1 < len(c.words):
			line += " " + word.Source + " " + c.words[i+1].Source
		}
	}
	return line
}

func nodeOnlyServesTests(before, after string) bool {
	return sameWithout(json.Unmarshal, before, after, func(pkg document) {
		delete(pkg, "devDependencies")
		delete(pkg, "jest")
		delete(pkg, "mocha")
		scripts, _ := pkg["scripts"].(document)
		maps.DeleteFunc(scripts, func(name string, _ any) bool { return strings.HasPrefix(name, "test") })
	})
}

const nodeModules = "node_modules"

// nodeToolCaches are folders in node_modules that hold a tool's results and no package.
var nodeToolCaches = []string{".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}

func nodeCopyRules(source SourceFolder) CopyRules {
	if source.Name == nodeModules {
		return nodeModulesRules
	}
	return nil
}

// nodeModulesRules leave packages as they are. What names the checkout is in entries that start with a dot: pnpm's
// scripts in .bin, a package manager's state, and generated code such as .prisma. The packages in .pnpm lie in
// node_modules folders of their own, where these rules start again.
func nodeModulesRules(file string) Treatment {
	switch {
	case slices.Contains(nodeToolCaches, file):
		return Treatment{IsSkipped: true, IsCache: true}
	case path.Dir(file) == ".bin", strings.HasPrefix(file, ".prisma/"):
		return Treatment{RedirectsPaths: true}
	case path.Dir(file) == "." && strings.HasPrefix(file, "."):
		return Treatment{RedirectsPaths: true}
	}
	return Treatment{}
}

func nodeOnly(words []string, tests []testcase.ID) []string {
	anyOf := func(titles []string) string {
		for i, title := range titles {
			titles[i] = regexp.QuoteMeta(title)
		}
		return "(" + strings.Join(titles, "|") + ")$"
	}
	switch {
	case runs(words, "jest"), runs(words, "vitest"):
		return append(withoutFlag(words, "-t"), "-t", anyOf(ownNames(tests)))
	case runs(words, "mocha"):
		return append(withoutFlag(words, "--grep"), "--grep", anyOf(ownNames(tests)))
	case runs(words, "ava"):
		words = withoutFlag(words, "--match")
		for _, title := range ownNames(tests) {
			parts := strings.Split(title, " › ") // among several files, a title starts with that of its file
			words = append(words, "--match=*"+parts[len(parts)-1]+"*")
		}
		return words
	case programOf(words) == "node" && slices.Contains(words, "--test"):
		var titles []string // Node runs a subtest only if the tests around it match too
		for _, test := range tests {
			titles = append(titles, test.Path...)
		}
		// It takes its options only before the files.
		return slices.Insert(withoutFlag(words, "--test-name-pattern"), programIndex(words)+1, "--test-name-pattern=^"+anyOf(unique(titles)))
	}
	return nil
}

var nodeBails = lazyre.New(`--bail(?:=[1-9]|\s|$)|\bbail["']?: *(?:true|[1-9])`)

// nodeStopsEarly looks in the command, in the scripts that a package manager runs for the tests, and in Mocha's settings.
func nodeStopsEarly(p folder, words []string) bool {
	texts := []string{strings.Join(words, " ")}
	runsScript := runs(words, "npm") || runs(words, "pnpm") || runs(words, "yarn")
	if runsScript {
		scripts := readNodePackage(p).Scripts
		for _, name := range nodeTestScripts {
			texts = append(texts, scripts[name])
		}
	}
	if runsScript || runs(words, "mocha") {
		for _, ending := range []string{"js", "cjs", "json", "yml", "yaml"} {
			texts = append(texts, p.read(".mocharc."+ending))
		}
	}
	return slices.ContainsFunc(texts, nodeBails().MatchString)
}
