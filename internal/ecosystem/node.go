package ecosystem

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// node is JavaScript and TypeScript.
var node = Ecosystem{
	Name:       "node",
	manifests:  []string{"package.json"},
	extensions: []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"},
	holdsTests: nodeHoldsTests,
	testFiles:  nodeTestFiles,
	testAll:    nodeTestAll,
	lint:       nodeLint,
}

var (
	nodePlainTestName = lazyre.New(`(?:^|[._-])test(?:[._-].*)?\.[cm]?js$`)
	nodeImportsAssert = lazyre.New(`['"](?:node:)?(?:assert|should)(?:/strict)?['"]`)
	nodeDeclaresTests = lazyre.New(`(?:^|[^.\w]|\b(?:t|tap|QUnit)\.)(?:test|it|describe|suite|tape)(?:\.\w+)*\(|node:test`)
	nodeImportsRunner = lazyre.New(`['"]node:test['"]`)
)

func nodeHoldsTests(p folder, file string) bool {
	if !project.IsTest(p.fromTop(file)) || inFolder(file, []string{"fixtures", "__fixtures__", "__mocks__"}) {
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

// nodeRunners are called so that they name each test. --no keeps npx from downloading a missing one.
var nodeRunners = []struct{ program, line string }{
	{"vitest", "npx --no -- vitest run --reporter=verbose"},
	{"jest", "npx --no -- jest --verbose"},
	{"mocha", "npx --no -- mocha --reporter spec"},
	{"tape", "npx --no -- tape"},
}

// nodeRunnerFor returns the start of a line that runs the test files which follow it, or "".
func nodeRunnerFor(p folder, file string) string {
	pkg := readNodePackage(p)
	if nodeImportsRunner().MatchString(p.read(file)) {
		call := pkg.findCall("--test")
		if call.found() && call.words[0].Text == "tsx" {
			return call.withSetupFlags("npx --no -- tsx --test")
		}
		return call.withSetupFlags("node --test")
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
			// Calling the runner directly would lose the variables that the script sets.
			if uses(runner.program) && !call.setsVariables {
				return call.withSetupFlags(runner.line)
			}
		}
	}
	return ""
}

func nodeTestAll(p folder) string {
	script := readNodePackage(p).Scripts["test"]
	if script == "" || strings.Contains(script, "no test specified") {
		return ""
	}
	return nodePackageManager(p) + " test"
}

func nodeLint(p folder) string {
	switch {
	case !p.has("node_modules"):
		return ""
	case readNodePackage(p).Scripts["lint"] != "":
		return nodePackageManager(p) + " run lint"
	case p.has("node_modules/.bin/eslint"):
		return "npx --no -- eslint ."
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
}

func readNodePackage(p folder) nodePackage {
	var pkg nodePackage
	_ = json.Unmarshal([]byte(p.read("package.json")), &pkg) // npm will say what is wrong with it
	return pkg
}

// scriptCall is the command in a test script that calls a runner.
type scriptCall struct {
	words []shell.Word
	// setsVariables means that the script sets a variable on its way to the runner.
	setsVariables bool
}

func (c scriptCall) found() bool { return len(c.words) > 0 }

// findCall returns the first command of the test scripts that has the given word.
func (pkg nodePackage) findCall(word string) scriptCall {
	isWanted := func(w shell.Word) bool { return w.Text == word }
	isAssignment := func(w shell.Word) bool { return strings.Contains(w.Text, "=") }
	for _, name := range []string{"test", "test:unit", "unit", "tests-only", "test:only"} {
		exported := false
		for _, words := range shell.Commands(pkg.Scripts[name]) {
			if at := slices.IndexFunc(words, isWanted); at >= 0 {
				return scriptCall{words: words, setsVariables: exported || slices.ContainsFunc(words[:at], isAssignment)}
			}
			exported = exported || words[0].Text == "export"
		}
	}
	return scriptCall{}
}

// The flags of a test script that a single file needs as well.
var (
	nodeSetupFlagsWithValue = []string{"--require", "--import", "--loader", "--config", "--ui", "-r", "-c"}
	nodeSetupSwitches       = []string{"--experimental-vm-modules", "--experimental-strip-types", "--experimental-transform-types"}
)

// withSetupFlags returns the line, followed by the call's flags that load or configure something.
func (c scriptCall) withSetupFlags(line string) string {
	for i, word := range c.words {
		name, value, hasValue := strings.Cut(word.Text, "=")
		takesValue := slices.Contains(nodeSetupFlagsWithValue, name)
		switch {
		case name == "NODE_OPTIONS":
			line = scriptCall{words: slices.Concat(shell.Commands(value)...)}.withSetupFlags(line)
		case slices.Contains(nodeSetupSwitches, name), takesValue && hasValue:
			line += " " + word.Source
		case takesValue && i+1 < len(c.words):
			line += " " + word.Source + " " + c.words[i+1].Source
		}
	}
	return line
}
