package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// python is Python, tested by pytest or unittest.
var python = Ecosystem{
	name:             "python",
	manifests:        pythonManifests,
	manifestOptional: true,
	extensions:       []string{".py"},
	testName:         lazyre.New(`(` + testSuffix + `|^test[_-].+|^tests?|^conftest)\.py$`),
	holdsTests:       pythonHoldsTests,
	testFiles:        pythonTestFiles,
	testAll:          pythonTestAll,
	lint:             pythonLint,
	checkFormat:      pythonCheckFormat,
	coverage:         pythonCoverage,
	otherWays:        pythonOtherWays,
	debug:            pdb,

	files: Files{
		TestSettings:      []string{`^pytest\.ini$`, `^requirements[-_](test|dev)\.txt$`},
		CommandFiles:      []string{"tox.ini", "noxfile.py"},
		DependencyFolders: []string{"site-packages", ".venv", "venv"},
		GeneratedNames:    []string{`_pb2\.py$`},
		BuildFolders:      []BuildFolder{{Name: "__pycache__"}, {Name: "dist", Beside: pythonPackageFiles}},
		Caches: append(
			cachesNamed("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".venv", "*.egg-info"),
			Cache{Name: "*env*", Holds: venvConfig},
		),
		ClutterNames:   []string{".coverage"},
		ClutterEndings: []string{".pyc"},
		TextInputs:     []string{"requirements", "constraints"},
	},
	testCode: testCodeRules{
		implicitHelpers: []string{"setUp", "setUpClass", "setup_method", "setup_function", "setup"},
		implicitFile:    "conftest.py",
		folderModule:    "__init__",
	},
	suite: suiteRules{nearestFirst: true, affected: pythonAffected, only: pythonOnly, stopsEarly: pythonStopsEarly},
	runs: runRules{
		env:        pythonRunEnv,
		inPlaceEnv: pythonInPlaceEnv,
		neverStarted: []string{
			`\S*python[\d.]*: (?:No module named|can't open file)`,
			`\S*(?:pytest|py\.test|__main__\.py|python[\d.]* -m \w+): error: `,
			`ERROR: (?:not found|file or directory not found|Wrong expression passed)`,
			`ImportError: Start directory is not importable`,
			`(?:django\.[\w.]+\.(?:ImproperlyConfigured|AppRegistryNotReady|OperationalError)|CommandError|SystemCheckError): `,
		},
		neverBuilt: []string{
			`(?:ModuleNotFoundError|ImportError|IndentationError): `,
			`SyntaxError: (?:invalid syntax|expected|unterminated|unmatched|'.' was never)`,
		},
	},
	scratch: scratchRules{inputs: pythonInputs, variables: pythonVariables, copyRules: pythonCopyRules},
	history: historyRules{
		fit: pythonFit,
		lacksName: lazyre.New(`No module named '(?:\w+\.)*(\w+)'|cannot import name '(\w+)'|NameError: name '(\w+)'|` +
			`(?:module|object) (?:'\S+' )?has no attribute '(\w+)'|unexpected keyword argument '(\w+)'`),
	},
}

// venvConfig marks the folder of a virtual environment.
const venvConfig = "pyvenv.cfg"

var (
	// pythonPackageFiles mark a project that can be installed.
	pythonPackageFiles = []string{"pyproject.toml", "setup.py", "setup.cfg"}
	pythonManifests    = slices.Concat(pythonPackageFiles, []string{"pytest.ini", "tox.ini", djangoManage})
	// virtualEnvNames are the usual names of a project's own environment.
	virtualEnvNames = []string{".venv", "venv", "env"}

	pythonDeclaresTests = lazyre.New(`(?m)^\s*(?:async )?def test|^class \w+\(.*TestCase\)`)
	// needsPytest matches what unittest cannot run.
	needsPytest = lazyre.New(`(?m)^(?:import pytest|from pytest |(?:async )?def test|class Test\w*(?:\(object\))?:)`)
)

func pythonHoldsTests(p folder, file string) bool {
	name := path.Base(file)
	if !IsTest(p.fromTop(file)) || name == "conftest.py" || name == "__init__.py" {
		return false
	}
	return strings.HasPrefix(name, "test_") || pythonDeclaresTests().MatchString(p.read(file))
}

func pythonTestFiles(p folder, files []testFile) []string {
	_, hasPytest := pytestProgram(p)
	script := djangoScript(p)
	switch {
	case anyNeedsPytest(p, files):
		return pytestLines(p, files)
	case script != "" && !usesPytestDjango(p):
		return []string{djangoLine(p, script, files)}
	case hasPytest && hasPytestSettings(p):
		return pytestLines(p, files)
	}
	return unittestLines(p, files)
}

func pythonOtherWays(p folder, files []testFile) [][]invocation.Invocation {
	var ways [][]invocation.Invocation
	if script := djangoScript(p); script != "" {
		ways = append(ways, p.run(djangoLine(p, script, files)), p.run(djangoLineWithoutFlags(p, script, files)))
		ways = append(ways, p.run(djangoLineWithoutFlags(p, script, nil))) // some scripts take no names
	}
	ways = append(ways, p.run(djangoAdminLine(p, files)))
	if _, hasPytest := pytestProgram(p); hasPytest {
		ways = append(ways, p.run(pytestLines(p, files)...))
	}
	if !anyNeedsPytest(p, files) {
		ways = append(ways, p.run(unittestLines(p, files)...))
	}
	return ways
}

func anyNeedsPytest(p folder, files []testFile) bool {
	return slices.ContainsFunc(files, func(file testFile) bool { return needsPytest().MatchString(p.read(file.path)) })
}

func pythonModule(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, ".py"), "/", ".")
}

func pytestLines(p folder, files []testFile) []string {
	pytest, _ := pytestProgram(p)
	args := operands(files)
	if names := selectedNames(files); len(names) > 0 {
		args = append(args, "-k", strings.Join(names, " or "))
	}
	return []string{pytest + " " + shell.Join(args...)}
}

func unittestLines(p folder, files []testFile) []string {
	var lines, modules []string
	var importable []testFile
	for _, file := range files {
		dir := path.Dir(file.path)
		if dir == "." || p.has(dir+"/__init__.py") {
			importable = append(importable, file)
			modules = append(modules, pythonModule(file.path))
			continue
		}
		// The folder is no package. Discovery puts it on the path, so that the test can import the files beside it.
		args := []string{"discover", "-v", "-s", operand(dir), "-p", path.Base(file.path)}
		lines = append(lines, unittestLine(p, args, []testFile{file}))
	}
	if len(importable) > 0 {
		lines = append(lines, unittestLine(p, append([]string{"-v"}, modules...), importable))
	}
	return lines
}

func unittestLine(p folder, args []string, files []testFile) string {
	for _, name := range selectedNames(files) {
		args = append(args, "-k", name)
	}
	return pythonProgram(p) + " -m unittest " + shell.Join(args...)
}

func pythonTestAll(p folder) string {
	if script := djangoScript(p); script != "" && !usesPytestDjango(p) {
		return djangoLine(p, script, nil)
	}
	pytest, isInstalled := pytestProgram(p)
	if hasPytestSettings(p) {
		return pytest
	}
	for _, dir := range []string{"tests", "test", "."} {
		switch {
		case !p.hasMatch(dir, "test*.py"):
			continue
		case isInstalled:
			return pytest
		case dir == "." || p.has(dir+"/__init__.py"):
			return pythonProgram(p) + " -m unittest discover -v"
		default:
			return pythonProgram(p) + " -m unittest discover -v -s " + dir
		}
	}
	return ""
}

// pythonSettings returns the text of the files in which tools are configured.
func pythonSettings(p folder) string {
	return p.readAll("pyproject.toml", "setup.cfg", "tox.ini")
}

// pythonFit brings today's settings, since old ones may name options and plugins that are gone.
func pythonFit(c *Carried, _, _ func(file string) string) {
	for _, name := range []string{"pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"} {
		c.Settings = append(c.Settings, path.Join(c.Project, name))
	}
}

func hasPytestSettings(p folder) bool {
	return p.hasAny("pytest.ini", "conftest.py", "tests/conftest.py", "test/conftest.py") || strings.Contains(pythonSettings(p), "pytest")
}

// virtualEnvProgram returns the path of a program in the project's own environment, or "".
func virtualEnvProgram(p folder, name string) string {
	for _, env := range virtualEnvNames {
		if p.has(env+"/"+venvConfig) && p.has(env+"/bin/"+name) {
			return env + "/bin/" + name
		}
	}
	return ""
}

func pythonProgram(p folder) string {
	if own := virtualEnvProgram(p, "python"); own != "" {
		return own
	}
	if !installed("python3") && installed("python") {
		return "python"
	}
	return "python3"
}

// pytestProgram returns how the project calls pytest, and whether pytest is installed there.
func pytestProgram(p folder) (line string, isInstalled bool) {
	if virtualEnvProgram(p, "pytest") != "" {
		return pythonProgram(p) + " -m pytest", true
	}
	if virtualEnvProgram(p, "python") == "" && installed("pytest") {
		return "pytest", true
	}
	return pythonProgram(p) + " -m pytest", false
}
