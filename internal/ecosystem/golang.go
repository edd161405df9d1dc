package ecosystem

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

var golang = Ecosystem{
	Name:       "go",
	manifests:  []string{"go.mod"},
	extensions: []string{".go"},
	holdsTests: goHoldsTests,
	testFiles:  goTestFiles,
	testAll:    func(folder) string { return "go test ./..." },
	testData:   goTestData,
	lint:       goLint,
}

var (
	// goSingleTag matches a build constraint that is one tag.
	goSingleTag = lazyre.New(`(?m)^//go:build (\w+)$`)
	// goOwnTag matches the tags that Go sets by itself, and the one that is never set.
	goOwnTag = lazyre.New(`^(?:ignore|unix|linux|darwin|windows|\w+bsd|plan9|js|wasm|wasip1|solaris|aix|android|ios|amd64|arm|arm64|386|cgo|race|gc)$`)
)

func goHoldsTests(p folder, file string) bool {
	return strings.HasSuffix(file, "_test.go") && p.has("go.mod") && !inFolder(file, []string{"testdata"})
}

func goTestFiles(p folder, files []testFile) []string {
	var packages, tags []string
	var named []testFile
	for _, file := range files {
		source := p.read(file.path)
		if tag := goSingleTag().FindStringSubmatch(source); tag != nil && !goOwnTag().MatchString(tag[1]) {
			tags = append(tags, tag[1])
		}
		if len(file.names) == 0 { // Go cannot run one file, so its tests are named
			tests, _ := testsource.Functions(file.path, source)
			file.names = slices.Collect(maps.Keys(tests))
		}
		named = append(named, file)
		packages = append(packages, goPackage(path.Dir(file.path)))
	}
	args := []string{"go", "test"}
	if len(tags) > 0 {
		args = append(args, "-tags", strings.Join(unique(tags), ","))
	}
	args = append(args, unique(packages)...)
	if names := selectedNames(named); len(names) > 0 {
		args = append(args, "-run", exactlyOneOf(names))
	}
	return []string{shell.Join(args...)}
}

func goPackage(dir string) string {
	if dir == "." {
		return dir
	}
	return "./" + dir
}

// goTestData runs the packages whose testdata changed, in the first module that has any.
func goTestData(repo fs.FS, changed []string) []invocation.Invocation {
	var module folder
	var packages []string
	for _, file := range changed {
		owner, _, isData := strings.Cut("./"+file, "/testdata/")
		if !isData || !topOf(repo).hasMatch(owner, "*_test.go") {
			continue
		}
		p, found := nearest(repo, owner, []string{"go.mod"})
		if !found || len(packages) > 0 && p.dir != module.dir {
			continue
		}
		module = p
		data := p.relative(path.Join(owner, "testdata"))
		packages = append(packages, goPackage(path.Dir(data)))
	}
	if len(packages) == 0 {
		return nil
	}
	return module.run("go test " + shell.Join(unique(packages)...))
}

func goLint(p folder) string {
	switch {
	case p.hasAny(".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json") && installed("golangci-lint"):
		return "golangci-lint run"
	case installed("go"):
		return "go vet ./..."
	}
	return ""
}
