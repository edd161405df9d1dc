package project

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

var (
	nodeScriptName = lazyre.New(`(?:^|[._-])test(?:[._-].*)?\.[cm]?js$`)
	nodeAsserts    = lazyre.New(`['"](?:node:)?(?:assert|should)(?:/strict)?['"]`)
	nodeHoldsTests = lazyre.New(`(?:^|[^.\w]|\b(?:t|tap|QUnit)\.)(?:test|it|describe|suite|tape)(?:\.\w+)*\(|node:test`)
	nodeTestModule = lazyre.New(`['"]node:test['"]`)
	// nodeLoader matches the flags of a test script that a single file needs as well.
	nodeLoader = lazyre.New(`(?:--require|--import|--loader|--config|--ui|-r|-c)[ =][^\s&|;'"]+|--experimental-(?:vm-modules|strip-types|transform-types)`)
)

type nodePackage struct {
	Scripts, Dependencies, DevDependencies map[string]string
}

func readNodePackage(p folder) nodePackage {
	var pkg nodePackage
	_ = json.Unmarshal([]byte(p.read("package.json")), &pkg) // npm will say what is wrong with it
	return pkg
}

// scriptFor returns the part of a test script that calls the program.
func (pkg nodePackage) scriptFor(program string) (string, bool) {
	for _, name := range []string{"test", "test:unit", "unit", "tests-only", "test:only"} {
		for step := range strings.SplitSeq(pkg.Scripts[name], "&&") {
			if slices.Contains(strings.Fields(step), program) {
				return step, true
			}
		}
	}
	return "", false
}

func nodeRunnable(p folder, file string) bool {
	return IsTest(path.Join(p.dir, file)) && !inFolder(file, []string{"fixtures", "__fixtures__", "__mocks__"}) &&
		(nodeHoldsTests().MatchString(p.read(file)) || isNodeScript(p, file))
}

// isNodeScript says whether a test needs no runner: it asserts as it loads.
func isNodeScript(p folder, file string) bool {
	source := p.read(file)
	return nodeScriptName().MatchString(path.Base(file)) && nodeAsserts().MatchString(source) && !nodeHoldsTests().MatchString(source)
}

func packageManager(p folder) string {
	top := folder{p.root, "."}
	switch {
	case top.has("pnpm-lock.yaml") && installed("pnpm"):
		return "pnpm"
	case top.has("yarn.lock") && installed("yarn"):
		return "yarn"
	}
	return "npm"
}

// nodeRunners are called so that they name each test. --no keeps npx from downloading a missing one.
var nodeRunners = []struct{ program, command string }{
	{"vitest", "npx --no -- vitest run --reporter=verbose"},
	{"jest", "npx --no -- jest --verbose"},
	{"mocha", "npx --no -- mocha --reporter spec"},
	{"tape", "npx --no -- tape"},
}

func nodeTests(p folder, files []testFile) string {
	pkg := readNodePackage(p)
	withFiles := func(command, script string) string {
		return strings.Join(slices.Concat([]string{command}, nodeLoader().FindAllString(script, -1), []string{shell.Join(paths(files)...)}), " ")
	}
	if len(files) > 0 && nodeTestModule().MatchString(p.read(files[0].path)) {
		script, _ := pkg.scriptFor("--test")
		if strings.HasPrefix(strings.TrimSpace(script), "tsx ") {
			return withFiles("npx --no -- tsx --test", script)
		}
		return withFiles("node --test", script)
	}
	if len(files) > 0 {
		top := readNodePackage(folder{p.root, "."})
		for _, uses := range []func(string) bool{
			func(program string) bool { _, found := pkg.scriptFor(program); return found },
			func(program string) bool { return pkg.DevDependencies[program] != "" },
			func(program string) bool { return top.DevDependencies[program] != "" && pkg.Scripts["test"] == "" },
		} {
			for _, runner := range nodeRunners {
				// Variables that the script sets are lost on the way, so such a script runs as it is.
				if script, _ := pkg.scriptFor(runner.program); uses(runner.program) && !strings.Contains(strings.Split(script, runner.program)[0], "=") {
					return withFiles(runner.command, script)
				}
			}
		}
	}
	if len(files) > 0 && !slices.ContainsFunc(files, func(file testFile) bool { return !isNodeScript(p, file.path) }) {
		var commands []string
		for _, file := range paths(files) {
			commands = append(commands, shell.Join("node", file))
		}
		return chain(commands)
	}
	if script := pkg.Scripts["test"]; script != "" && !strings.Contains(script, "no test specified") {
		return packageManager(p) + " test"
	}
	return ""
}

func nodeLint(p folder) string {
	switch {
	case !p.has("node_modules"):
	case readNodePackage(p).Scripts["lint"] != "":
		return packageManager(p) + " run lint"
	case p.has("node_modules/.bin/eslint"):
		return "npx --no -- eslint ."
	}
	return ""
}
