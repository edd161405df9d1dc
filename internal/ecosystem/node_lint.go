package ecosystem

import (
	"github.com/drill-tui/drill-tui/internal/lazyre"
)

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
