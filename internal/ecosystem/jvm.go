package ecosystem

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// jvm is Java and Kotlin, built by Maven or Gradle. A project is a whole build, with all its modules.
var jvm = Ecosystem{
	name:       "jvm",
	manifests:  jvmManifests,
	extensions: []string{".java", ".kt"},
	testName:   lazyre.New(`Tests?\.(java|kt)$`),
	holdsTests: jvmHoldsTests,
	testFiles:  jvmTestFiles,
	testAll:    jvmTestAll,
	wholeBuild: jvmWholeBuild,
	otherWays:  jvmOtherWays,
	lint:       jvmLint,

	files: Files{
		BuildFolders: []BuildFolder{
			{Name: "target", Beside: []string{"pom.xml"}},
			{Name: "build", Beside: gradleManifests},
		},
		Caches: []Cache{
			{Name: ".gradle"},
			{Name: "target", Holds: "maven-status"}, {Name: "target", Holds: "surefire-reports"},
			{Name: "build", Holds: "classes/java"}, {Name: "build", Holds: "classes/kotlin"}, {Name: "build", Holds: "test-results"},
		},
		OneLanguage: [][]string{{".java", ".kt"}},
	},
	testCode: testCodeRules{implicitHelpers: []string{"setUp"}},
	suite:    suiteRules{affected: jvmAffected, only: jvmOnly},
	results:  resultRules{ask: jvmAskForResults, locate: jvmLocate},
	runs: runRules{
		neverStarted: []string{
			`\[ERROR\] .*(?:could not be resolved|Could not resolve dependencies|Non-resolvable parent POM|no POM in this directory)`,
			`\s*> Could not resolve all`,
		},
		neverBuilt: []string{
			`\S.*\.java:\d+(?::\d+)?: error: `, `\[ERROR\] .*\.(?:java|kt): ?[\[(]\d+`, `e: .*\.kt:`,
		},
		died: []string{
			`\[ERROR\] (?:Java heap space|GC overhead limit exceeded|Crashed tests:)`,
			`\s*> Process 'Gradle Test Executor \d+' finished with non-zero exit value`,
		},
		loadFailures: []string{"initializationError"},
	},
}

var (
	jvmManifests = append([]string{"pom.xml"}, gradleManifests...)
	jvmTestMark  = lazyre.New(`@(?:[\w.]+\.)?(?:Parameterized|Repeated)?Test|extends \w*Test`)
	jvmPackage   = lazyre.New(`(?m)^\x{feff}?\s*package\s+([\w.]+)`)
	jvmName      = lazyre.New(`^[\pL\d_$.]+$`)
)

func jvmHoldsTests(p folder, file string) bool {
	return p.hasAny(jvmManifests...) && IsTest(file) && jvmTestMark().MatchString(p.read(file))
}

// usesMaven prefers Maven where a project has both builds.
func usesMaven(p folder) bool { return p.has("pom.xml") }

func jvmWholeBuild(module folder) folder {
	if usesMaven(module) {
		return mavenWholeBuild(module)
	}
	return gradleWholeBuild(module)
}

func jvmTestFiles(p folder, files []testFile) []string {
	if usesMaven(p) {
		return []string{mavenTestFiles(p, files)}
	}
	return gradleTestFiles(p, files)
}

// jvmOtherWays does without the wrapper script, which must download its tool first.
func jvmOtherWays(p folder, files []testFile) [][]invocation.Invocation {
	run := p.run(jvmTestFiles(p, files)...)
	for i := range run {
		for wrapper, program := range map[string]string{"./mvnw ": "mvn", "./gradlew ": "gradle"} {
			if arguments, isWrapped := strings.CutPrefix(run[i].Line, wrapper); isWrapped && installed(program) {
				run[i].Line = program + " " + arguments
			}
		}
	}
	return [][]invocation.Invocation{run}
}

func jvmTestAll(p folder) string {
	if usesMaven(p) {
		return mavenTestModules(p, nil)
	}
	return gradleTestAll(p)
}

func jvmAffected(p folder, changed []string) []string {
	if usesMaven(p) {
		return []string{mavenTestModules(p, mavenAffectedModules(p, changed))}
	}
	return []string{gradleTestAll(p)}
}

func jvmLint(t lintTarget) string {
	if usesMaven(t.folder) {
		return mavenLint(t.folder)
	}
	return gradleLint(t.folder)
}

// jvmBuildTool prefers the build's wrapper script.
func jvmBuildTool(p folder, wrapper, program string) string {
	if p.has(wrapper) {
		return "./" + wrapper
	}
	return program
}

// jvmModuleOf returns the folder of a file's module within the build. It is "." for the build's own.
func jvmModuleOf(p folder, file string, manifests []string) string {
	dir := path.Dir(file)
	for dir != "." && !p.below(dir).hasManifest(manifests) {
		dir = path.Dir(dir)
	}
	return dir
}

// jvmTest is a class with its package, and one of its methods. Without a method it is the whole class.
type jvmTest struct{ class, method string }

func jvmTestsIn(p folder, file testFile) []jvmTest {
	class := strings.TrimSuffix(path.Base(file.path), path.Ext(file.path))
	if declared := jvmPackage().FindStringSubmatch(p.read(file.path)); declared != nil {
		class = declared[1] + "." + class
	}
	if len(file.names) == 0 {
		return []jvmTest{{class: class}}
	}
	var tests []jvmTest
	for _, name := range file.names {
		tests = append(tests, jvmTest{class: class, method: name})
	}
	return tests
}

// jvmOnly runs a method with all its parameters. Where a report shows a title for a method, its whole class runs.
func jvmOnly(words []string, ids []testcase.ID) []string {
	var tests []jvmTest
	for _, id := range ids {
		if len(id.Path) != 2 || !jvmName().MatchString(id.Path[0]) {
			return nil
		}
		method, _, _ := strings.Cut(id.Path[1], "[")
		method, _, _ = strings.Cut(method, "(")
		if !jvmName().MatchString(method) {
			method = ""
		}
		tests = append(tests, jvmTest{class: id.Path[0], method: method})
	}
	switch program := programOf(words); {
	case isMaven(program):
		return mavenOnly(words, tests)
	case isGradle(program):
		return gradleOnly(words, tests)
	}
	return nil
}

// jvmAskForResults reads the reports from the build's own folders: neither tool has a flag that moves them.
func jvmAskForResults(c testCommand) *asking {
	asked := &asking{role: mayRunTests}
	switch {
	case isMaven(c.program):
		asked.results = "**/target/{surefire,failsafe}-reports/TEST-*.xml"
	case isGradle(c.program):
		asked.results = "**/build/test-results/**/TEST-*.xml"
	default:
		return nil
	}
	if slices.ContainsFunc(c.args, func(arg string) bool { return arg == "test" || strings.HasSuffix(arg, ":test") }) {
		asked.role = runsTests
	}
	return asked
}

// jvmLocate looks in the source folders of the module that wrote the report. A stack trace only has a file's package.
func jvmLocate(repo fs.FS, resultsFile, named string) string {
	for dir := path.Dir(resultsFile); ; dir = path.Dir(dir) {
		if found, _ := fs.Glob(repo, globIn(dir, "src/*/*/"+named)); len(found) > 0 {
			return found[0]
		}
		if dir == path.Dir(dir) {
			return ""
		}
	}
}
