package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

var (
	nodeLinters       = []string{"xo", "standard", "eslint"}
	nodeLintScripts   = []string{"lint:check", "lint"}
	nodeFormatScripts = []string{"format:check", "format-check", "check-format", "check:format", "fmt:check", "prettier:check"}
)

func nodeLint(t lintTarget) string {
	if line := nodeCheckScript(t, nodeLintScripts); line != "" {
		return line
	}
	pkg := readNodePackage(t.folder)
	for _, linter := range nodeLinters {
		call := pkg.findCall(linter)
		if !call.found() || !t.has(nodePrograms+linter) {
			continue
		}
		if line := call.withArguments(npx + linter); !editsFiles().MatchString(line) {
			return nodeOnChangedFiles(t, call.words[call.at:], line)
		}
	}
	// Its program alone proves nothing, since another package may have brought it.
	if t.has(nodePrograms+"eslint") && t.hasManifest([]string{"eslint.config.*", ".eslintrc*"}) {
		return nodeOnChangedFiles(t, shell.Commands("eslint .")[0], npx+"eslint .")
	}
	return ""
}

func nodeCheckFormat(t lintTarget) string { return nodeCheckScript(t, nodeFormatScripts) }

// nodeCheckScript returns the line for the first of these scripts which the project has, and which edits no file.
func nodeCheckScript(t lintTarget, names []string) string {
	scripts := readNodePackage(t.folder).Scripts
	for _, name := range names {
		if !t.has(nodeModules) || scripts[name] == "" || editsFiles().MatchString(scripts[name]) {
			continue
		}
		whole := nodePackageManager(t.folder) + " run " + name
		if commands := shell.Commands(scripts[name]); len(commands) == 1 && scripts["pre"+name] == "" {
			return nodeOnChangedFiles(t, commands[0], whole)
		}
		return whole
	}
	return ""
}

// nodeOnChangedFiles returns the command of a linter or of Prettier, with the changed files below its paths in place of
// those paths. Where that cannot be done, it returns whole.
func nodeOnChangedFiles(t lintTarget, command []shell.Word, whole string) string {
	program := path.Base(command[0].Text)
	call := splitCall(t.folder, command[1:])
	switch {
	case !t.has(nodePrograms + program):
		return whole
	case program == "prettier":
		call.flags = append(call.flags, "--ignore-unknown")
		t.extensions = nil
	case program == "eslint":
		// With an .eslintrc, or other settings than the usual ones, a named file is linted even if they leave it out.
		if !t.hasManifest([]string{"eslint.config.*"}) || slices.Contains(call.flags, "-c") {
			return whole
		}
		call.flags = append(call.flags, "--no-warn-ignored")
		t.extensions = nil
	case !slices.Contains(nodeLinters, program):
		return whole
	}
	files := t.coveredBy(call).files()
	if files == "" {
		return whole
	}
	return strings.Join(slices.Concat([]string{npx + program}, call.flags, []string{files}), " ")
}
