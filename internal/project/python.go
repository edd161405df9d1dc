package project

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

var (
	pythonManifests = []string{"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"}
	// VirtualEnvs are the usual names of a project's own Python environment.
	VirtualEnvs = []string{".venv", "venv", "env"}

	pythonHoldsTests = lazyre.New(`(?m)^\s*(?:async )?def test|^class \w+\(.*TestCase\)`)
	pytestStyle      = lazyre.New(`(?m)^(?:import pytest|from pytest |(?:async )?def test|class Test\w*(?:\(object\))?:)`)
)

func pythonRunnable(p folder, file string) bool {
	name := path.Base(file)
	return IsTest(path.Join(p.dir, file)) && name != "conftest.py" && name != "__init__.py" && (pythonHoldsTests().MatchString(p.read(file)) || strings.HasPrefix(name, "test_"))
}

// venvProgram returns a program of the project's own environment, or "".
func venvProgram(p folder, name string) string {
	for _, env := range VirtualEnvs {
		if p.has(env+"/pyvenv.cfg") && p.has(env+"/bin/"+name) {
			return env + "/bin/" + name
		}
	}
	return ""
}

func python(p folder) string {
	if own := venvProgram(p, "python"); own != "" {
		return own
	}
	if !installed("python3") && installed("python") {
		return "python"
	}
	return "python3"
}

func pytestCommand(p folder) (command string, found bool) {
	if venvProgram(p, "pytest") != "" {
		return python(p) + " -m pytest", true
	}
	if venvProgram(p, "python") == "" && installed("pytest") {
		return "pytest", true
	}
	return python(p) + " -m pytest", false
}

func pythonTests(p folder, files []testFile) string {
	settings := p.read("pyproject.toml") + p.read("setup.cfg") + p.read("tox.ini")
	configured := p.hasAny("pytest.ini", "conftest.py", "tests/conftest.py", "test/conftest.py") || strings.Contains(settings, "pytest")
	pytest, found := pytestCommand(p)
	if len(files) == 0 {
		return pythonSuite(p, pytest, configured, found)
	}
	names := allNames(files)
	if configured && found || slices.ContainsFunc(files, func(file testFile) bool { return pytestStyle().MatchString(p.read(file.path)) }) {
		args := paths(files)
		if len(names) > 0 {
			args = append(args, "-k", strings.Join(names, " or "))
		}
		return pytest + " " + shell.Join(args...)
	}
	return unittestCommand(p, files)
}

func unittestCommand(p folder, files []testFile) string {
	command := func(args []string, files ...testFile) string {
		for _, name := range allNames(files) {
			args = append(args, "-k", name)
		}
		return python(p) + " -m unittest " + shell.Join(args...)
	}
	var commands, modules []string
	var packaged []testFile
	for _, file := range files {
		if dir := path.Dir(file.path); dir != "." && !p.has(dir+"/__init__.py") { // its neighbours must be importable
			commands = append(commands, command([]string{"discover", "-v", "-s", operand(dir), "-p", path.Base(file.path)}, file))
		} else {
			packaged, modules = append(packaged, file), append(modules, strings.ReplaceAll(strings.TrimSuffix(file.path, ".py"), "/", "."))
		}
	}
	if len(packaged) > 0 {
		commands = append(commands, command(append([]string{"-v"}, modules...), packaged...))
	}
	return chain(commands)
}

func pythonSuite(p folder, pytest string, configured, found bool) string {
	if configured {
		return pytest
	}
	for _, dir := range []string{"tests", "test", "."} {
		switch {
		case !hasMatch(p.root, path.Join(p.dir, dir), "test*.py"):
		case found:
			return pytest
		case dir == "." || p.has(dir+"/__init__.py"):
			return python(p) + " -m unittest discover -v"
		default:
			return python(p) + " -m unittest discover -v -s " + dir
		}
	}
	return ""
}

func pythonLint(p folder) string {
	settings := p.read("pyproject.toml") + p.read("setup.cfg") + p.read("tox.ini")
	for _, linter := range []struct {
		program, args string
		configured    bool
	}{
		{"ruff", " check .", p.hasAny("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")},
		{"flake8", "", p.has(".flake8") || strings.Contains(settings, "[flake8]")},
		{"ruff", " check .", p.hasAny(pythonManifests...)},
	} {
		if own := venvProgram(p, linter.program); linter.configured && own != "" {
			return own + linter.args
		} else if linter.configured && installed(linter.program) {
			return linter.program + linter.args
		}
	}
	return ""
}
