package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// goCustomTag matches a constraint that is one tag of the project's own.
var (
	goCustomTag = lazyre.New(`(?m)^//go:build (\w+)$`)
	goKnownTag  = lazyre.New(`^(?:ignore|unix|linux|darwin|windows|\w+bsd|plan9|js|wasm|wasip1|solaris|aix|android|ios|amd64|arm|arm64|386|cgo|race|gc)$`)
)

func goRunnable(p folder, file string) bool {
	return strings.HasSuffix(file, "_test.go") && p.has("go.mod") && !inFolder(file, []string{"testdata"})
}

func goTests(p folder, files []testFile) string {
	if len(files) == 0 {
		return "go test ./..."
	}
	args := []string{"go", "test"}
	var packages, tags []string
	for i, file := range files {
		source := p.read(file.path)
		if tag := goCustomTag().FindStringSubmatch(source); tag != nil && !goKnownTag().MatchString(tag[1]) {
			tags = append(tags, tag[1])
		}
		if len(file.names) == 0 {
			tests, _ := testFunctions(file.path, source)
			files[i].names = slices.Collect(maps.Keys(tests))
		}
		packages = append(packages, goPackage(path.Dir(file.path)))
	}
	if len(tags) > 0 {
		args = append(args, "-tags", strings.Join(unique(tags), ","))
	}
	args = append(args, unique(packages)...)
	switch names := allNames(files); len(names) {
	case 0:
	case 1:
		args = append(args, "-run", "^"+names[0]+"$")
	default:
		args = append(args, "-run", "^("+strings.Join(names, "|")+")$")
	}
	return shell.Join(args...)
}

func goPackage(dir string) string {
	if dir == "." {
		return dir
	}
	return "./" + dir
}

// goDataTests runs the packages whose testdata changed.
func goDataTests(root string, changed []string) string {
	var packages []string
	var module folder
	for _, file := range changed {
		owner, _, isData := strings.Cut("./"+file, "/testdata/")
		owned := path.Join(owner, "x")
		if p, found := nearest(root, owned, []string{"go.mod"}); isData && found && hasMatch(root, owner, "*_test.go") && (packages == nil || p == module) {
			module, packages = p, append(packages, goPackage(path.Dir(p.relative(owned))))
		}
	}
	if packages == nil {
		return ""
	}
	return module.from(shell.Join(append([]string{"go", "test"}, unique(packages)...)...))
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
