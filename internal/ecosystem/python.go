package ecosystem

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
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
	suite: suiteRules{affected: pythonAffected, only: pythonOnly, stopsEarly: pythonStopsEarly},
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
	}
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

// pythonTool is a linter or formatter, and whether the project uses it.
type pythonTool struct {
	program, args string
	isUsed        bool
}

func pythonLint(p folder) string {
	settings := pythonSettings(p)
	flake8Args := ""
	for _, env := range virtualEnvNames {
		if p.has(env + "/" + venvConfig) {
			flake8Args = " --extend-exclude " + env
		}
	}
	hasRuffSettings := p.hasAny("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")
	return firstInstalledTool(p,
		pythonTool{"ruff", " check --no-fix .", hasRuffSettings || checksName(p, `ruff[ -]check|id: ruff\s*$`)},
		pythonTool{"flake8", flake8Args, p.has(".flake8") || strings.Contains(settings, "[flake8]") || checksName(p, "flake8")})
}

func pythonCheckFormat(p folder) string {
	return firstInstalledTool(p,
		pythonTool{"ruff", " format --check .", checksName(p, "ruff[ -]format")},
		pythonTool{"black", " --check .", checksName(p, "black") || strings.Contains(pythonSettings(p), "[tool.black]")})
}

func firstInstalledTool(p folder, tools ...pythonTool) string {
	for _, tool := range tools {
		if !tool.isUsed {
			continue
		}
		if own := virtualEnvProgram(p, tool.program); own != "" {
			return own + tool.args
		}
		if installed(tool.program) {
			return tool.program + tool.args
		}
	}
	return ""
}

// pythonSettings returns the text of the files in which tools are configured.
func pythonSettings(p folder) string {
	return p.read("pyproject.toml") + p.read("setup.cfg") + p.read("tox.ini")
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

// bytecodeVariable says where Python keeps bytecode. If it is empty, the bytecode lies beside the source.
//
// Python trusts bytecode if the source has the same size and was changed in the same second, so it can miss a quick
// edit. A run therefore uses no bytecode at all, unless this variable is set for it.
const bytecodeVariable = "PYTHONPYCACHEPREFIX"

func pythonRunEnv(env []string) []string {
	env = prependFlags(env, "PYTEST_ADDOPTS", "-rpfER")
	env = setDefault(env, "PYTHONUNBUFFERED", "1")
	return setDefault(env, bytecodeVariable, filepath.Join(os.DevNull, "pycache")) // nothing can be stored there
}

// pythonInPlaceEnv lets Python use the bytecode beside the source if none of it is stale. That makes a run faster.
func pythonInPlaceEnv(top string, files []string, env []string) []string {
	if own, _ := lookupVariable(env, bytecodeVariable); own != "" {
		return env
	}
	if files == nil || hasStaleBytecode(top, files) {
		return unsetVariable(env, bytecodeVariable)
	}
	return setVariable(env, bytecodeVariable, "")
}

// hasStaleBytecode reports whether Python might run an old version of one of the files.
func hasStaleBytecode(top string, files []string) bool {
	var dirs []string
	for _, file := range files {
		if strings.HasSuffix(file, ".py") {
			dirs = append(dirs, filepath.Join(top, path.Dir(file)))
		}
	}
	for _, dir := range unique(dirs) {
		cache := filepath.Join(dir, "__pycache__")
		entries, _ := os.ReadDir(cache)
		for _, entry := range entries {
			module, _, _ := strings.Cut(entry.Name(), ".")
			if isStaleButTrusted(filepath.Join(cache, entry.Name()), filepath.Join(dir, module+".py")) {
				return true
			}
		}
	}
	return false
}

// isStaleButTrusted says whether the source was changed after the bytecode was written, in a way that Python cannot see.
func isStaleButTrusted(bytecode, source string) bool {
	var compiled, edited unix.Stat_t
	if unix.Stat(bytecode, &compiled) != nil || unix.Stat(source, &edited) != nil {
		return false
	}
	if time.Unix(edited.Ctim.Unix()).Before(time.Unix(compiled.Mtim.Unix())) {
		return false
	}
	file, err := os.Open(bytecode)
	if err != nil {
		return false
	}
	defer file.Close()
	var header struct{ Magic, Flags, Seconds, Size uint32 } // see PEP 552
	if binary.Read(file, binary.LittleEndian, &header) != nil {
		return false
	}
	const checkedByTime, neverChecked = 0, 1
	looksUnchanged := header.Seconds == uint32(edited.Mtim.Sec) && header.Size == uint32(edited.Size)
	return header.Flags == neverChecked || header.Flags == checkedByTime && looksUnchanged
}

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
	return withoutRepeats(append(roots, usualImportRoots(s)...))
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

// pythonAffected runs all the tests, unless only test files changed. A file that cannot be imported does not keep
// pytest from running the others.
func pythonAffected(p folder, changed []string) []string {
	line := pythonTestAll(p)
	if !strings.HasSuffix(line, "pytest") {
		return []string{line}
	}
	line += " --continue-on-collection-errors"
	if !slices.ContainsFunc(changed, func(file string) bool { return !p.has(file) || path.Ext(file) != ".py" || !pythonHoldsTests(p, file) }) {
		for _, file := range changed {
			line += " " + shell.Quote(operand(file))
		}
	}
	return []string{line}
}

// pytestKeyword matches a name that can stand in a -k expression as it is.
var pytestKeyword = lazyre.New(`^[\w\[\].:+/-]+$`)

func pythonOnly(words []string, tests []testcase.ID) []string {
	words = withoutFlag(words, "-k")
	switch {
	case runs(words, "pytest"):
		var names []string
		for _, name := range ownNames(tests) {
			if !pytestKeyword().MatchString(name) {
				name, _, _ = strings.Cut(name, "[") // all its parameters run
			}
			names = append(names, name)
		}
		return append(words, "-k", strings.Join(unique(names), " or "))
	case runs(words, "unittest"), isDjangoCommand(words):
		for _, name := range ownNames(tests) {
			words = append(words, "-k", "*."+name)
		}
		return words
	}
	return nil
}

var (
	pythonStopFlag = lazyre.New(`[\s"'=](?:--exitfirst|--maxfail|--failfast|-[qsv]*x[qsv]*)\b`)
	// pytestOptions matches the setting addopts, with the indented lines that continue it.
	pytestOptions = lazyre.New(`addopts.*(?:\n[ \t]+.*)*`)
)

func pythonStopsEarly(p folder, words []string) bool {
	options := strings.Join(words, " ")
	if runs(words, "pytest") {
		options += " " + pytestOptions().FindString(p.read("pytest.ini")+pythonSettings(p))
	} else if !runs(words, "unittest") {
		return false
	}
	return pythonStopFlag().MatchString(options)
}
