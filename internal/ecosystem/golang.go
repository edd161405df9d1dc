package ecosystem

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

var golang = Ecosystem{
	name:       "go",
	manifests:  []string{"go.mod"},
	extensions: []string{".go"},
	testName:   lazyre.New(testSuffix + `\.go$`),
	holdsTests: goHoldsTests,
	testFiles:  goTestFiles,
	testAll:    func(folder) string { return "go test ./..." },
	testData:   goTestData,
	lint:       goLint,
	basicLint:  goVet,
	coverage:   goCoverage,
	debug:      delve,

	needsTestNames: true,
	checkFormat:    goCheckFormat,
	otherWays:      goOtherWays,
	whyNotRunHere:  goWhyNotRunHere,

	files: Files{
		TestFolders:    []string{"testdata"},
		Manifests:      []Manifest{{Name: "go.mod", LockFiles: []string{"go.sum"}, OnlyServesTests: goModOnlyServesTests}},
		GeneratedNames: []string{`\.pb\.go$`, `^zz_generated`},
	},
	testCode: testCodeRules{implicitHelpers: []string{"TestMain"}, folderIsPackage: true, findFile: goFindFile},
	suite:    suiteRules{affected: goAffected, member: goMember, workspace: goWorkspace, only: goOnly, stopsEarly: goStopsEarly},
	results:  resultRules{ask: goAskForResults},
	runs: runRules{
		env:          goRunEnv,
		reveal:       goReveal,
		loadFailures: []string{"TestMain", "[BeforeSuite]", "[SynchronizedBeforeSuite]"}, // in gotestsum's and Ginkgo's results
		neverStarted: []string{
			`go: (?:cannot find main module|go\.mod file not found|unknown )`,
			`go \S+: unknown command`,
			`flag provided but not defined: -`,
			`testing: invalid regexp`,
			`invalid (?:boolean )?value ".*" for (?:flag )?-`,
		},
		neverBuilt: []string{`go: (?:errors parsing go\.mod|updates to go\.mod needed|inconsistent vendoring)`},
	},
	scratch: scratchRules{
		inputs:           func(Scratch) []string { return []string{"go.work", "go.work.sum"} },
		pathDependencies: goPathDependencies,
	},
	history: goHistory,
}

func goHoldsTests(p folder, file string) bool {
	return strings.HasSuffix(file, "_test.go") && p.has("go.mod") && !inFolder(file, []string{"testdata"})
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
	return module.run("go test " + shell.Join(distinct.Sorted(packages)...))
}

// goModOnlyServesTests accepts a go.mod that only gained lines. It does not say what a requirement is for, but a new one
// alters no existing code. A new replace or godebug line does.
func goModOnlyServesTests(before, after string) bool {
	old, oldErr := goModDirectives(before)
	now, err := goModDirectives(after)
	if oldErr != nil || err != nil {
		return false
	}
	for _, directive := range old {
		if !slices.Contains(now, directive) {
			return false
		}
	}
	for _, directive := range now {
		altersCode := strings.HasPrefix(directive, "replace ") || strings.HasPrefix(directive, "godebug ")
		if altersCode && !slices.Contains(old, directive) {
			return false
		}
	}
	return true
}

// goModDirectives returns the lines of a go.mod without comments and blocks, such as "require example.com/a v1.0.0".
func goModDirectives(text string) ([]string, error) {
	file, err := modfile.ParseLax("go.mod", []byte(text), nil)
	if err != nil {
		return nil, err
	}
	var directives []string
	for _, statement := range file.Syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			directives = append(directives, strings.Join(statement.Token, " "))
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				directives = append(directives, strings.Join(slices.Concat(statement.Token, line.Token), " "))
			}
		}
	}
	return directives, nil
}

// goParentPath matches a replace or use directive whose folder starts with "..".
var goParentPath = lazyre.New(`(?m)^\s*(?:use\s+|[^/\s].*=>\s*)?"?(\.\./[^\s"]*)`)

func goPathDependencies(s Scratch) []string {
	paths := s.pathsIn(".", "go.work", goParentPath())
	for _, dir := range s.foldersWith("go.mod") {
		paths = append(paths, s.pathsIn(dir, "go.mod", goParentPath())...)
	}
	return paths
}

// goFindFile looks in the packages of the nearby files, because go test names a file without its folder.
func goFindFile(name string, near []string) []string {
	var places []string
	for _, file := range near {
		dir, _, _ := strings.Cut("/"+path.Dir(file), "/testdata")
		places = append(places, path.Join(".", dir, name))
	}
	return places
}

func goRunEnv(env []string) []string {
	if own, _ := lookupVariable(env, "GOFLAGS"); own == "" {
		env = setVariable(env, "GOFLAGS", savedGoFlags(env))
	}
	// -test.v, unlike -v, leaves `go build` and `go vet` quiet.
	return prependFlags(env, "GOFLAGS", "-count=1 -test.v=true")
}

// savedGoFlags returns what `go env -w` stored, which the variable would hide.
func savedGoFlags(env []string) string {
	file, _ := lookupVariable(env, "GOENV")
	if file == "" {
		dir, err := os.UserConfigDir()
		if err != nil {
			return ""
		}
		file = filepath.Join(dir, "go", "env")
	}
	saved, _ := os.ReadFile(file) // most people have none
	flags, _ := lookupVariable(strings.Split(string(saved), "\n"), "GOFLAGS")
	return flags
}
