package ecosystem

import (
	"encoding/binary"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// python is Python, tested by pytest or unittest.
var python = Ecosystem{
	Name:             "python",
	manifests:        pythonManifests,
	manifestOptional: true,
	extensions:       []string{".py"},
	holdsTests:       pythonHoldsTests,
	testFiles:        pythonTestFiles,
	testAll:          pythonTestAll,
	lint:             pythonLint,
	inPlaceEnv:       pythonInPlaceEnv,
}

var (
	pythonManifests = []string{"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"}

	pythonDeclaresTests = lazyre.New(`(?m)^\s*(?:async )?def test|^class \w+\(.*TestCase\)`)
	// needsPytest matches what unittest cannot run.
	needsPytest = lazyre.New(`(?m)^(?:import pytest|from pytest |(?:async )?def test|class Test\w*(?:\(object\))?:)`)
)

func pythonHoldsTests(p folder, file string) bool {
	name := path.Base(file)
	if !project.IsTest(p.fromTop(file)) || name == "conftest.py" || name == "__init__.py" {
		return false
	}
	return strings.HasPrefix(name, "test_") || pythonDeclaresTests().MatchString(p.read(file))
}

func pythonTestFiles(p folder, files []testFile) []string {
	pytest, isInstalled := pytestProgram(p)
	usePytest := isInstalled && hasPytestSettings(p) ||
		slices.ContainsFunc(files, func(file testFile) bool { return needsPytest().MatchString(p.read(file.path)) })
	if !usePytest {
		return unittestLines(p, files)
	}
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
			modules = append(modules, strings.ReplaceAll(strings.TrimSuffix(file.path, ".py"), "/", "."))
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

func pythonLint(p folder) string {
	settings := pythonSettings(p)
	linters := []struct {
		program, args string
		fits          bool
	}{
		{"ruff", " check .", p.hasAny("ruff.toml", ".ruff.toml") || strings.Contains(settings, "[tool.ruff")},
		{"flake8", "", p.has(".flake8") || strings.Contains(settings, "[flake8]")},
		{"ruff", " check .", p.hasAny(pythonManifests...)},
	}
	for _, linter := range linters {
		if !linter.fits {
			continue
		}
		if own := virtualEnvProgram(p, linter.program); own != "" {
			return own + linter.args
		}
		if installed(linter.program) {
			return linter.program + linter.args
		}
	}
	return ""
}

// pythonSettings returns the text of the files in which tools are configured.
func pythonSettings(p folder) string {
	return p.read("pyproject.toml") + p.read("setup.cfg") + p.read("tox.ini")
}

func hasPytestSettings(p folder) bool {
	return p.hasAny("pytest.ini", "conftest.py", "tests/conftest.py", "test/conftest.py") || strings.Contains(pythonSettings(p), "pytest")
}

// virtualEnvProgram returns the path of a program in the project's own environment, or "".
func virtualEnvProgram(p folder, name string) string {
	for _, env := range project.VirtualEnvs {
		if p.has(env+"/pyvenv.cfg") && p.has(env+"/bin/"+name) {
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
