package ecosystem

import (
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// A Django site runs its tests with the first of these scripts, and a reusable app with the second.
const (
	djangoManage   = "manage.py"
	djangoRunTests = "runtests.py"
)

// djangoScript returns the script that runs the project's tests with Django's settings, or "".
func djangoScript(p folder) string {
	for _, script := range []string{djangoRunTests, djangoManage, "tests/" + djangoRunTests} {
		source := p.read(script)
		if strings.Contains(source, "django") && !strings.Contains(source, "pytest") {
			return script
		}
	}
	return ""
}

// usesPytestDjango reports whether pytest is installed and is told about Django's settings.
func usesPytestDjango(p folder) bool {
	_, hasPytest := pytestProgram(p)
	settings := p.read("pytest.ini") + pythonSettings(p)
	isNamed := strings.Contains(settings, "DJANGO_SETTINGS_MODULE") || strings.Contains(settings, "--ds")
	return hasPytest && hasPytestSettings(p) && isNamed
}

// djangoLine runs the files, or with none all tests. Only -v 2 names the tests that pass.
func djangoLine(p folder, script string, files []testFile) string {
	line := djangoLineWithoutFlags(p, script, files) + " -v 2"
	for _, name := range selectedNames(files) {
		line += " -k " + shell.Quote(name)
	}
	return line
}

// djangoLineWithoutFlags suits a script that takes all its arguments for the names of tests.
func djangoLineWithoutFlags(p folder, script string, files []testFile) string {
	words := []string{pythonProgram(p), script}
	if script == djangoManage {
		words = append(words, "test")
	}
	for _, file := range files {
		name := file.path
		if dir := path.Dir(script); !p.has(path.Join(dir, "__init__.py")) { // Python imports from the script's folder
			name = strings.TrimPrefix(name, dir+"/")
		}
		words = append(words, pythonModule(name))
	}
	return shell.Join(words...)
}

// isDjangoCommand reports whether the words run tests through a script that takes Django's flags.
func isDjangoCommand(words []string) bool {
	return (runs(words, djangoManage) || runs(words, "django")) && slices.Contains(words, "test") || runs(words, djangoRunTests) && slices.Contains(words, "-v")
}

// djangoSettings captures the module that a project's checks name as Django's settings.
var djangoSettings = lazyre.New(`(?:DJANGO_SETTINGS_MODULE *[:=] *|--settings[= ])["']?(\w[\w.]*)`)

// djangoAdminLine is for an app that has no script. It is "" if no settings are named.
func djangoAdminLine(p folder, files []testFile) string {
	settings := djangoSettings().FindStringSubmatch(readChecks(p))
	if settings == nil {
		return ""
	}
	words := []string{pythonProgram(p), "-m", "django", "test", "--settings=" + settings[1], "-v", "2"}
	for _, file := range files {
		words = append(words, pythonModule(file.path))
	}
	return shell.Join(words...)
}
