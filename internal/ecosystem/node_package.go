package ecosystem

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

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
	Name                           string
	Scripts                        map[string]string
	Dependencies, PeerDependencies map[string]string
	DevDependencies                map[string]string
	// Workspaces is a list of globs, or for Yarn an object that has them as "packages".
	Workspaces json.RawMessage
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

func isComputedVariable(word shell.Word) bool {
	return assignment().MatchString(word.Text) && strings.ContainsAny(word.Source, "$`")
}

// withVariables returns the line with the variables that the call sets.
func (c scriptCall) withVariables(line string) string {
	words := []string{"env"}
	for _, word := range c.words[:c.at] {
		if assignment().MatchString(word.Text) && !isComputedVariable(word) {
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
