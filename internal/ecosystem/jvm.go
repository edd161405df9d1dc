package ecosystem

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// jvm is Java and Kotlin, built by Maven or Gradle.
var jvm = Ecosystem{
	name:       "jvm",
	manifests:  jvmManifests,
	extensions: []string{".java", ".kt"},
	testName:   lazyre.New(`Tests?\.(java|kt)$`),
	holdsTests: jvmHoldsTests,
	testFiles:  func(p folder, files []testFile) []string { return []string{jvmTestLine(p, files)} },
	testAll:    func(p folder) string { return jvmTestLine(p, nil) },

	files: Files{
		BuildFolders: []BuildFolder{{Name: "target", Beside: []string{"pom.xml"}}},
		Caches:       cachesNamed(".gradle"),
	},
	testCode: testCodeRules{implicitHelpers: []string{"setUp"}},
	runs:     runRules{neverBuilt: []string{`\S+\.java:\d+(?::\d+)?: error: `, `\[ERROR\] COMPILATION ERROR`}},
}

var (
	jvmManifests = []string{"pom.xml", "build.gradle", "build.gradle.kts"}
	jvmTestMark  = lazyre.New(`@ParameterizedTest|@Test|extends TestCase`)
)

func jvmHoldsTests(p folder, file string) bool {
	return p.hasAny(jvmManifests...) && IsTest(file) && jvmTestMark().MatchString(p.read(file))
}

// jvmTestLine runs the classes of the files, or with no file all tests.
func jvmTestLine(p folder, files []testFile) string {
	var classes []string
	for _, file := range files {
		classes = append(classes, strings.TrimSuffix(path.Base(file.path), path.Ext(file.path)))
	}
	if p.has("pom.xml") {
		words := []string{jvmBuildTool(p, "mvnw", "mvn"), "test"}
		if len(classes) > 0 {
			words = append(words, "-Dtest="+strings.Join(classes, ","))
		}
		return shell.Join(words...)
	}
	words := []string{jvmBuildTool(p, "gradlew", "gradle"), "test"}
	for _, class := range classes {
		words = append(words, "--tests", class)
	}
	return shell.Join(words...)
}

// jvmBuildTool prefers the wrapper script that a build keeps at its top, which may be above a module's folder.
func jvmBuildTool(p folder, wrapper, program string) string {
	if p.has(wrapper) {
		return "./" + wrapper
	}
	for dir := p.dir; dir != "."; dir = path.Dir(dir) {
		wrapper = "../" + wrapper
		if p.has(wrapper) {
			return wrapper
		}
	}
	return program
}
