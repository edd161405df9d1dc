package ecosystem

import (
	"encoding/xml"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// mavenAllowNoMatch keeps a module from failing because the selected tests are all in others.
const mavenAllowNoMatch = "-Dsurefire.failIfNoSpecifiedTests=false"

func isMaven(program string) bool { return program == "mvn" || program == "mvnw" }

func mavenCommand(p folder, goal string) []string {
	return []string{jvmBuildTool(p, "mvnw", "mvn"), "-B", goal}
}

// pom is the part of pom.xml that says how modules belong together.
type pom struct {
	Artifact     string   `xml:"artifactId"`
	Parent       string   `xml:"parent>artifactId"`
	Modules      []string `xml:"modules>module"`
	Dependencies []string `xml:"dependencies>dependency>artifactId"`
}

// readPOM returns an empty pom for a file that cannot be read. Maven will say what is wrong with it.
func readPOM(p folder) pom {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(p.read("pom.xml"), "")))
	decoder.Strict = false
	// The names that matter are ASCII in any encoding.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var read pom
	_ = decoder.Decode(&read)
	return read
}

// mavenModules returns the modules of a build by their folders within it. The build itself is ".".
func mavenModules(p folder) map[string]pom {
	modules := map[string]pom{}
	for unread := []string{"."}; len(unread) > 0; unread = unread[1:] {
		dir := unread[0]
		if _, isRead := modules[dir]; isRead {
			continue
		}
		modules[dir] = readPOM(p.below(dir))
		for _, module := range modules[dir].Modules {
			unread = append(unread, path.Join(dir, strings.TrimSpace(module)))
		}
	}
	return modules
}

// mavenWholeBuild returns the outermost folder whose build has the module.
func mavenWholeBuild(module folder) folder {
	whole := module
	for outer := range module.parents() {
		if _, hasModule := mavenModules(outer)[outer.relative(module.dir)]; hasModule {
			whole = outer
		}
	}
	return whole
}

func mavenTestFiles(p folder, files []testFile) string {
	var modules []string
	var tests []jvmTest
	for _, file := range files {
		modules = append(modules, jvmModuleOf(p, file.path, []string{"pom.xml"}))
		tests = append(tests, jvmTestsIn(p, file)...)
	}
	words := append(mavenCommand(p, "test"), mavenModuleFlags(modules)...)
	words = append(words, mavenFilter(tests))
	if len(readPOM(p).Modules) > 0 {
		words = append(words, mavenAllowNoMatch)
	}
	return shell.Join(words...)
}

// mavenTestModules runs all tests of the modules, or with none of the whole build.
func mavenTestModules(p folder, modules []string) string {
	return shell.Join(slices.Concat(mavenCommand(p, "test"), []string{"--fail-at-end"}, mavenModuleFlags(modules))...)
}

// mavenModuleFlags selects modules with the siblings that they need. Those would else come from ~/.m2, without the change.
func mavenModuleFlags(modules []string) []string {
	if len(modules) == 0 || slices.Contains(modules, ".") {
		return nil
	}
	return []string{"-pl", strings.Join(distinct.Sorted(modules), ","), "-am"}
}

// mavenAffectedModules lists the changed modules, and those that depend on them or inherit from them.
func mavenAffectedModules(p folder, changed []string) []string {
	modules := mavenModules(p)
	dirs := slices.Sorted(maps.Keys(modules))
	var affected []string
	for _, file := range changed {
		dir := jvmModuleOf(p, file, []string{"pom.xml"})
		isModule := slices.Contains(dirs, dir)
		isBesideModules := dir == "." && !strings.HasPrefix(file, "src/") && file != "pom.xml" && !strings.HasPrefix(file, ".mvn/")
		if isModule && !isBesideModules {
			affected = append(affected, dir)
		}
	}
	affected = distinct.Sorted(affected)
	for i := 0; i < len(affected); i++ {
		artifact := modules[affected[i]].Artifact
		for _, dir := range dirs {
			usesIt := modules[dir].Parent == artifact || slices.Contains(modules[dir].Dependencies, artifact)
			if usesIt && !slices.Contains(affected, dir) {
				affected = append(affected, dir)
			}
		}
	}
	return affected
}

func mavenOnly(words []string, tests []jvmTest) []string {
	words = slices.DeleteFunc(words, func(word string) bool { return strings.HasPrefix(word, "-Dtest=") || word == mavenAllowNoMatch })
	return append(words, mavenFilter(tests), mavenAllowNoMatch)
}

func mavenFilter(tests []jvmTest) string {
	var patterns []string
	for _, test := range tests {
		if test.method == "" {
			patterns = append(patterns, test.class)
			continue
		}
		// JUnit 4 adds the parameters to a method's name.
		patterns = append(patterns, test.class+"#"+test.method+"+"+test.method+"[*]")
	}
	return "-Dtest=" + strings.Join(distinct.Sorted(patterns), ",")
}

func mavenLint(p folder) string {
	settings := p.read("pom.xml")
	for _, linter := range []struct{ plugin, goal string }{
		{"spotless-maven-plugin", "spotless:check"},
		{"maven-checkstyle-plugin", "checkstyle:check"},
	} {
		if strings.Contains(settings, linter.plugin) {
			return shell.Join(mavenCommand(p, linter.goal)...)
		}
	}
	return ""
}
