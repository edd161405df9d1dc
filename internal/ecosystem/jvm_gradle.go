package ecosystem

import (
	"maps"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/shell"
)

var (
	gradleSettings  = []string{"settings.gradle", "settings.gradle.kts"}
	gradleManifests = append([]string{"build.gradle", "build.gradle.kts"}, gradleSettings...)
)

func isGradle(program string) bool { return program == "gradle" || program == "gradlew" }

// gradleWholeBuild returns the nearest folder with settings, as Gradle itself looks for it.
func gradleWholeBuild(module folder) folder {
	if whole, found := nearest(module.repo, module.dir, gradleSettings); found {
		return whole
	}
	return module
}

// gradleTestCommand cleans the results and turns the cache off, because Gradle skips tests that it has run before.
// taskPrefix is ":" for only the build's own tests, and "" for those of its modules too.
func gradleTestCommand(p folder, taskPrefix string, flags ...string) []string {
	return slices.Concat([]string{jvmBuildTool(p, "gradlew", "gradle"), "--no-build-cache"}, flags, []string{taskPrefix + "cleanTest", taskPrefix + "test"})
}

func gradleTestAll(p folder) string {
	if strings.Contains(p.readAll(gradleSettings...), "include") {
		return shell.Join(gradleTestCommand(p, "", "--continue")...)
	}
	return shell.Join(gradleTestCommand(p, ":")...)
}

// gradleTestFiles has one line for each module, since a module fails if it has none of the selected tests.
func gradleTestFiles(p folder, files []testFile) []string {
	testsIn := map[string][]jvmTest{}
	for _, file := range files {
		module := gradleModuleOf(p, file.path)
		testsIn[module] = append(testsIn[module], jvmTestsIn(p, file)...)
	}
	var lines []string
	for _, module := range slices.Sorted(maps.Keys(testsIn)) {
		words := gradleTestCommand(p, ":")
		if module != "." {
			words = gradleTestCommand(p, "", "-p", module) // by its folder, since the settings may give it any name
		}
		lines = append(lines, shell.Join(gradleOnly(words, testsIn[module])...))
	}
	return lines
}

// gradleModuleOf goes by the src folder first, since a module needs no build file of its own.
func gradleModuleOf(p folder, file string) string {
	if module, _, found := strings.Cut(file, "/src/"); found && !strings.HasPrefix(file, "src/") {
		return module
	}
	return jvmModuleOf(p, file, gradleManifests)
}

// gradleOnly cannot narrow a run of several modules, for the same reason as in gradleTestFiles.
func gradleOnly(words []string, tests []jvmTest) []string {
	words = withoutFlag(words, "--tests")
	task := words[len(words)-1]
	isOneModule := strings.HasSuffix(task, ":test") || task == "test" && !slices.Contains(words, "--continue")
	if !isOneModule {
		return nil
	}
	var patterns []string
	for _, test := range tests {
		patterns = append(patterns, strings.TrimSuffix(test.class+"."+test.method, "."))
	}
	for _, pattern := range distinct.Sorted(patterns) {
		words = append(words, "--tests", pattern)
	}
	return words
}

func gradleLint(p folder) string {
	settings := p.readAll(gradleManifests...)
	for _, linter := range []struct{ plugin, task string }{
		{"spotless", "spotlessCheck"},
		{"ktlint", "ktlintCheck"},
		{"detekt", "detekt"},
		{"checkstyle", "checkstyleMain"},
	} {
		if strings.Contains(settings, linter.plugin) {
			return jvmBuildTool(p, "gradlew", "gradle") + " " + linter.task
		}
	}
	return ""
}
