package ecosystem

import (
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// goAffected runs the changed packages, and then those that import them.
func goAffected(p folder, changed []string) []string {
	module := readGoModule(p)
	var own []string
	for _, file := range changed {
		if file == "go.mod" || file == "go.sum" {
			return module.allTestLines()
		}
		if dir, found := module.packageOf(file); found {
			own = append(own, dir)
		}
	}
	own = distinct.Sorted(own)
	lines := slices.Concat(module.testLines(own), module.testLines(module.importersOf(changed, own)))
	if len(lines) == 0 { // the changed packages are gone
		return module.allTestLines()
	}
	return lines
}

func (m goModule) allTestLines() []string {
	if len(m.runsGinkgo) == 0 {
		return []string{"go test ./..."}
	}
	return m.testLines(slices.Sorted(maps.Keys(m.packages)))
}

// testLines has one line for the plain packages, and one for each that runs Ginkgo. Without Ginkgo's flag all of a
// package's specs would be one test, and a spec that failed before would hide one that the change broke.
func (m goModule) testLines(dirs []string) (lines []string) {
	var plain []string
	for _, dir := range dirs {
		if m.runsGinkgo[dir] {
			lines = append(lines, shell.Join("go", "test", goPackage(dir), ginkgoFocusFile+"=."))
		} else {
			plain = append(plain, goPackage(dir))
		}
	}
	if len(plain) > 0 {
		lines = slices.Insert(lines, 0, "go test "+shell.Join(plain...))
	}
	return lines
}

// goModule has the folders of a module's packages, and which of them import each.
type goModule struct {
	path     string
	packages map[string]bool
	// runsGinkgo has the packages whose tests start Ginkgo 2.
	runsGinkgo map[string]bool
	// foreignImports are the paths that it imports from other modules. Under a go.work, go.mod need not require those.
	foreignImports []string
	// importers and testImporters list, for each folder, the packages whose code and whose tests import it.
	importers, testImporters map[string][]string
}

func readGoModule(p folder) goModule {
	m := goModule{
		packages: map[string]bool{}, runsGinkgo: map[string]bool{}, importers: map[string][]string{}, testImporters: map[string][]string{},
	}
	m.path = modfile.ModulePath([]byte(p.read("go.mod")))
	p.walk([]string{"go.mod"}, func(file string) {
		if path.Ext(file) != ".go" || inFolder(file, []string{"testdata"}) || strings.Contains("/"+file, "/_") {
			return
		}
		source := p.read(file)
		if !goBuildsHere(file, source) { // `go test` refuses a package that is named and has only such files
			return
		}
		dir := path.Dir(file)
		m.packages[dir] = true
		importers := m.importers
		if strings.HasSuffix(file, "_test.go") {
			importers = m.testImporters
			if strings.Contains(source, "RunSpecs(") && importsGinkgo().MatchString(source) {
				m.runsGinkgo[dir] = true
			}
		}
		parsed, _ := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly) // go test reports syntax errors
		for _, spec := range parsed.Imports {
			imported := strings.Trim(spec.Path.Value, "\"`")
			below, isOwn := strings.CutPrefix(imported+"/", m.path+"/")
			if !isOwn {
				m.foreignImports = append(m.foreignImports, imported)
				continue
			}
			below = path.Clean(below)
			importers[below] = append(importers[below], dir)
		}
	})
	return m
}

// packageOf is the package that a file lies in or below, as its data and embedded files do.
func (m goModule) packageOf(file string) (dir string, found bool) {
	for dir = path.Dir(file); dir != "." && !m.packages[dir]; {
		dir = path.Dir(dir)
	}
	return dir, m.packages[dir]
}

// importersOf lists the further packages whose tests can reach the changed code.
func (m goModule) importersOf(changed, own []string) []string {
	var reached []string
	for _, file := range changed {
		if strings.HasSuffix(file, "_test.go") || inFolder(file, []string{"testdata"}) {
			continue // nobody imports a package's tests
		}
		dir, _ := m.packageOf(file)
		reached = append(reached, dir, path.Dir(file)) // the second finds the importers of a package that was deleted
	}
	isReached := map[string]bool{}
	var affected []string
	for i := 0; i < len(reached); i++ {
		if dir := reached[i]; !isReached[dir] {
			isReached[dir] = true
			reached = append(reached, m.importers[dir]...)
			affected = append(append(affected, m.importers[dir]...), m.testImporters[dir]...)
		}
	}
	return slices.DeleteFunc(distinct.Sorted(affected), func(dir string) bool { return slices.Contains(own, dir) })
}

// goOnly selects tests and subtests by their exact names. A path is a package, a test, and its subtests.
func goOnly(words []string, tests []testcase.ID) []string {
	if len(words) < 2 || words[0] != "go" || words[1] != "test" || slices.Contains(words, "-args") {
		return nil
	}
	if hasFlag(words, ginkgoFocusFile) {
		return ginkgoOnly(words, tests)
	}
	if hasFlag(words, gocheckVerbose) {
		words = append(withoutFlag(words, "-check.f"), gocheckFilter(tests)...)
	}
	var patterns, packages []string
	for _, test := range tests {
		if len(test.Path) < 2 {
			return nil
		}
		patterns = append(patterns, goPattern(test.Path[1:]))
		packages = append(packages, test.Path[0])
	}
	words = withoutFlag(words, "-run")
	// Building the tests of the other packages would take longer than running these.
	isPackage := func(word string) bool { return word == "." || strings.HasPrefix(word, "./") }
	hasOnlyPackages := !slices.ContainsFunc(words[2:], func(word string) bool { return !isPackage(word) })
	hasSeveral := len(words) > 3 || strings.HasSuffix(words[len(words)-1], "...")
	if hasOnlyPackages && hasSeveral {
		words = append(words[:2], distinct.Sorted(packages)...)
	}
	return append(words, "-run", strings.Join(distinct.Sorted(patterns), "|"))
}

func goStopsEarly(_ folder, words []string) bool {
	return runs(words, "go") && slices.Contains(words, "-failfast")
}

func goMember(p folder) workspaceMember {
	module := readGoModule(p)
	return workspaceMember{name: module.path, needs: module.foreignImports}
}

func goWorkspace(p folder) []folder {
	work, err := modfile.ParseWork("go.work", []byte(p.read("go.work")), nil)
	if err != nil {
		return nil // go test reports it
	}
	var modules []folder
	for _, use := range work.Use {
		modules = append(modules, p.below(use.Path))
	}
	return modules
}
