package ecosystem

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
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
	suite:    suiteRules{nearestFirst: true, member: nodeMember, workspace: nodeWorkspace, only: nodeOnly, stopsEarly: nodeStopsEarly},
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

const avaLine = npx + "ava --tap"

// nodeRunners are called so that they name each test.
var nodeRunners = []nodeRunner{
	{"vitest", npx + "vitest run --reporter=verbose"},
	{"jest", npx + "jest --verbose"},
	{"mocha", npx + "mocha --reporter spec"},
	{"ava", avaLine},
	{"tape", npx + "tape"},
}

// nodeRunnerFor returns the start of a line that runs the test files which follow it, or "".
func nodeRunnerFor(p folder, file string) string {
	pkg := readNodePackage(p)
	if nodeImportsRunner().MatchString(p.read(file)) {
		call := pkg.findCall("--test")
		if call.found() && call.words[0].Text == "tsx" {
			return call.withVariables(call.withSetupFlags(npx + "tsx --test"))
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

const (
	nodeModules  = "node_modules"
	nodePrograms = nodeModules + "/.bin/"
	// npx starts a program of the project's. --no keeps it from downloading a missing one.
	npx = "npx --no -- "
)
