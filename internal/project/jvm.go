package project

import (
	"path"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

var jvmManifests = []string{"pom.xml", "build.gradle", "build.gradle.kts"}

func jvmRunnable(p folder, file string) bool {
	source := p.read(file)
	return p.hasAny(jvmManifests...) && IsTest(file) && (strings.Contains(source, "@ParameterizedTest") || strings.Contains(source, "@Test") || strings.Contains(source, "extends TestCase"))
}

func jvmTests(p folder, files []testFile) string {
	var classes []string
	for _, file := range files {
		classes = append(classes, strings.TrimSuffix(path.Base(file.path), path.Ext(file.path)))
	}
	if p.has("pom.xml") {
		words := []string{buildWrapper(p, "mvnw", "mvn"), "test"}
		if len(classes) > 0 {
			words = append(words, "-Dtest="+strings.Join(classes, ","))
		}
		return shell.Join(words...)
	}
	words := []string{buildWrapper(p, "gradlew", "gradle"), "test"}
	for _, class := range classes {
		words = append(words, "--tests", class)
	}
	return shell.Join(words...)
}

// buildWrapper prefers the script that a build keeps at its top, which may be above a module's folder.
func buildWrapper(p folder, script, program string) string {
	for up := "./"; ; up = strings.TrimPrefix(up, "./") + "../" {
		if p.has(up + script) {
			return up + script
		}
		if path.Join(p.dir, up) == "." {
			return program
		}
	}
}

func noLint(folder) string { return "" }
