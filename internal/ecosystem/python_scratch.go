package ecosystem

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/shell"
)

func pythonInputs(s Scratch) []string {
	var globs []string
	for _, env := range virtualEnvs(s) {
		globs = append(globs, globIn(env, ""))
		if installation, inside := s.UsersPath(baseInstallation(filepath.Join(s.UserTop, env))); inside {
			globs = append(globs, globIn(installation, ""))
		}
	}
	for _, root := range importRoots(s) {
		// The root itself is ignored where an editable install leads to a build folder. The rest is written by installing.
		globs = append(globs, globIn(root, ""), globIn(root, "*.egg-info"), globIn(root, "*/{_version,version}.py"))
	}
	return globs
}

func pythonVariables(s Scratch) map[string]string {
	variables := map[string]string{
		bytecodeVariable: "",  // bytecode goes beside the source, and is removed before the next run
		"UV_NO_SYNC":     "1", // uv's environment may lie outside the checkout, and so be the user's own
	}
	// An environment outside the checkout is not copied, so its editable installs lead to the user's code.
	// PYTHONPATH comes before them.
	var searchPath []string
	for _, root := range importRoots(s) {
		searchPath = append(searchPath, filepath.Join(s.Dir, root))
	}
	if len(searchPath) == 0 {
		return variables
	}
	if own := os.Getenv("PYTHONPATH"); own != "" {
		searchPath = slices.Insert(searchPath, 0, s.Redirect(own))
	}
	variables["PYTHONPATH"] = strings.Join(searchPath, string(os.PathListSeparator))
	return variables
}

func pythonProjects(s Scratch) []string {
	return slices.DeleteFunc(s.foldersWith(pythonPackageFiles...), func(dir string) bool {
		return IsTest(path.Join(dir, "setup.py")) // a fixture
	})
}

// virtualEnvs returns the Python environments in the user's checkout: those with a usual name, and those on PATH.
func virtualEnvs(s Scratch) []string {
	var candidates []string
	for _, dir := range append([]string{"."}, pythonProjects(s)...) {
		for _, name := range virtualEnvNames {
			candidates = append(candidates, path.Join(dir, name))
		}
	}
	for _, programs := range filepath.SplitList(os.Getenv("PATH")) {
		if name, inside := s.UsersPath(programs); inside {
			candidates = append(candidates, path.Dir(name))
		}
	}
	return slices.DeleteFunc(candidates, func(env string) bool {
		_, err := os.Stat(filepath.Join(s.UserTop, env, venvConfig))
		return err != nil
	})
}

// baseInstallation returns the folder of the Python that an environment was made from, or "".
func baseInstallation(env string) string {
	config, _ := os.ReadFile(filepath.Join(env, venvConfig))
	for line := range strings.Lines(string(config)) {
		key, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "home" {
			return filepath.Dir(strings.TrimSpace(value))
		}
	}
	return ""
}

// importRoots returns the folders of the checkout that Python imports from: where the environments' .pth files point,
// and where an editable install usually does.
func importRoots(s Scratch) []string {
	envs := []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")}
	for _, env := range virtualEnvs(s) {
		envs = append(envs, filepath.Join(s.UserTop, env))
	}
	var roots []string
	for _, env := range envs {
		for _, line := range pthLines(env) {
			if root, inside := s.UsersPath(line); inside {
				roots = append(roots, root)
			}
		}
	}
	return distinct.InOrder(append(roots, usualImportRoots(s)...))
}

func pthLines(env string) []string {
	if env == "" {
		return nil
	}
	var lines []string
	files, _ := fs.Glob(os.DirFS(env), "lib/python*/site-packages/*.pth")
	for _, file := range files {
		content, _ := os.ReadFile(filepath.Join(env, file)) // Python skips a file that it cannot read, too
		for line := range strings.Lines(string(content)) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func usualImportRoots(s Scratch) []string {
	isPython := func(file string) bool { return strings.HasSuffix(file, ".py") }
	isPackage := func(dir string) bool { return s.Holds(path.Join(dir, "__init__.py")) }
	var roots []string
	for _, dir := range pythonProjects(s) {
		for _, name := range []string{"src", "lib", "python"} {
			root := path.Join(dir, name)
			if slices.ContainsFunc(s.Under(root), isPython) && !isPackage(root) {
				roots = append(roots, root)
			}
		}
		if !isPackage(dir) {
			roots = append(roots, dir)
		}
	}
	return roots
}

func pythonCopyRules(source SourceFolder) CopyRules {
	if source.Has(venvConfig) || source.Has("conda-meta") {
		return virtualEnvRules
	}
	return nil
}

// virtualEnvRules leave packages as they are, with their dates, so that their bytecode stays valid.
// A redirected file gets a new date, because its bytecode has the old paths in it.
func virtualEnvRules(file string) Treatment {
	dir, name := path.Dir(file), path.Base(file)
	switch {
	case name == "__pycache__", path.Base(dir) == "__pycache__":
		return Treatment{IsCache: true}
	case dir == "bin":
		isInterpreter := strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pypy")
		return Treatment{RedirectsPaths: true, IsProgram: true, StaysLink: isInterpreter}
	case file == venvConfig, name == "direct_url.json", path.Base(dir) == "site-packages" && isInstallPointer(name):
		return Treatment{RedirectsPaths: true, Date: DateOfCopying}
	}
	return Treatment{}
}

// isInstallPointer reports whether a file in site-packages tells Python where an editable install is.
// Each build backend has its own name for the module that finds it, and they all start with an underscore.
func isInstallPointer(name string) bool {
	extension := path.Ext(name)
	return extension == ".pth" || extension == ".egg-link" || extension == ".py" && strings.HasPrefix(name, "_")
}

// WithUsableShebang starts a Python script through sh if the system cannot read its first line: the path of the
// scratch checkout may be too long, or have a space in it. The added lines are a command for sh and a string for Python.
func WithUsableShebang(script, checkout string) string {
	firstLine, body, _ := strings.Cut(script, "\n")
	rest, inCheckout := strings.CutPrefix(firstLine, "#!"+checkout)
	const longestShebang = 255 // how much of the first line Linux reads
	isUsable := len(firstLine) < longestShebang && !strings.ContainsAny(checkout, " \t")
	if !inCheckout || isUsable || !strings.Contains(rest, "/bin/py") {
		return script
	}
	interpreter, flags, _ := strings.Cut(rest, " ")
	return "#!/bin/sh\n'''exec' " + shell.Quote(checkout+interpreter) + " " + flags + ` "$0" "$@"` + "\n' '''\n" + body
}
