package ecosystem

import (
	"cmp"
	"fmt"
	"go/build"
	"go/build/constraint"
	"io"
	"maps"
	"math/bits"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
	"github.com/drill-tui/drill-tui/internal/testsource"
)

var (
	goConstraint = lazyre.New(`(?m)^//go:build .*`)
	goTag        = lazyre.New(`[\w.]+`)
	// goOwnTag matches the tags that Go sets by itself, and the one that is never set.
	goOwnTag = lazyre.New(`^(?:ignore|unix|linux|darwin|windows|\w+bsd|dragonfly|plan9|js|wasip1|solaris|illumos|aix|zos|android|ios` +
		`|wasm|amd64|arm|arm64|386|loong64|mips\w*|ppc64\w*|riscv64|s390x|cgo|gc|gccgo|go\d\.\d+|goexperiment\.\w+)$`)

	// goSuiteTest matches a test that some other function runs: a method of a suite, or a spec.
	goSuiteTest   = lazyre.New(`(?m)^func \([^)]*\) Test|^var _ = (?:\w+\.)?(?:Describe|Context|When|It)`)
	importsGinkgo = lazyre.New(`"github\.com/onsi/ginkgo/v2[/"]`)
	importsCheck  = lazyre.New(`"(?:gopkg\.in/check\.v1|github\.com/go-check/check)"`)

	goRaceTest = lazyre.New(`Race|_race|Concurren`)
	goRace     = lazyre.New(`(?i)data race|race detected|concurrent map `)
)

// The flags that make these frameworks name each test. A package that does not use the framework refuses them.
const (
	gocheckVerbose  = "-check.v"
	ginkgoFocusFile = "-ginkgo.focus-file"
)

// goTestFiles has one line for the plain tests, and one for each package that needs the flags of Ginkgo or gocheck.
func goTestFiles(p folder, files []testFile) []string {
	var plain []testFile
	var packages []string
	flagsOf := map[string][]string{}
	for _, file := range files {
		source := p.read(file.path)
		pkg := goPackage(path.Dir(file.path))
		isSuite := len(file.names) == 0 && goSuiteTest().MatchString(source)
		switch {
		case isSuite && importsGinkgo().MatchString(source):
			flagsOf[pkg] = append(flagsOf[pkg], ginkgoFocusFile+"="+regexp.QuoteMeta(path.Base(file.path)))
			continue
		case isSuite && importsCheck().MatchString(source):
			flagsOf[pkg] = append(flagsOf[pkg], gocheckVerbose)
			continue
		case len(file.names) == 0 && !isSuite: // Go cannot run one file, so its tests are named
			tests, _ := testsource.Functions(file.path, source)
			file.names = slices.Collect(maps.Keys(tests))
		}
		plain = append(plain, file)
		packages = append(packages, pkg)
	}
	start := append([]string{"go", "test"}, goBuildFlags(p, slices.Concat(files, plain))...)
	var lines []string
	for _, pkg := range slices.Sorted(maps.Keys(flagsOf)) {
		lines = append(lines, shell.Join(slices.Concat(start, []string{pkg}, distinct.Sorted(flagsOf[pkg]))...))
	}
	packages = slices.DeleteFunc(packages, func(pkg string) bool { return flagsOf[pkg] != nil }) // all their tests run already
	if len(packages) == 0 {
		return lines
	}
	words := slices.Concat(start, distinct.Sorted(packages))
	if names := selectedNames(plain); len(names) > 0 {
		words = append(words, "-run", exactlyOneOf(names))
	}
	return append(lines, shell.Join(words...))
}

// goBuildFlags returns the flags without which some of the files are not built, or a test of a race cannot fail.
func goBuildFlags(p folder, files []testFile) []string {
	var tags, flags []string
	for _, file := range files {
		needed, _ := goTagsFor(file.path, p.read(file.path))
		tags = append(tags, needed...)
		isAboutARace := slices.ContainsFunc(file.names, goRaceTest().MatchString)
		if isAboutARace && build.Default.CgoEnabled {
			tags = append(tags, "race")
		}
	}
	tags = distinct.Sorted(tags)
	if at := slices.Index(tags, "race"); at >= 0 {
		tags = slices.Delete(tags, at, at+1)
		flags = append(flags, "-race")
	}
	if len(tags) > 0 {
		flags = append(flags, "-tags", strings.Join(tags, ","))
	}
	return flags
}

// goTagsFor returns the fewest tags with which a file is built on this machine. It reports false if none will do.
func goTagsFor(file, source string) (tags []string, isBuilt bool) {
	const mostTags = 8 // every choice among them is tried
	expression := strings.TrimPrefix(goConstraint().FindString(source), "//go:build")
	named := distinct.Sorted(slices.DeleteFunc(goTag().FindAllString(expression, -1), goOwnTag().MatchString))
	named = named[:min(len(named), mostTags)]
	choices := make([]uint, 1<<len(named)) // each has one bit for each tag
	for i := range choices {
		choices[i] = uint(i)
	}
	slices.SortStableFunc(choices, func(a, b uint) int { return cmp.Compare(bits.OnesCount(a), bits.OnesCount(b)) })
	for _, choice := range choices {
		tags = nil
		for i, tag := range named {
			if choice>>i&1 == 1 {
				tags = append(tags, tag)
			}
		}
		if goBuildsHere(file, source, tags...) {
			return tags, true
		}
	}
	return nil, false
}

// goBuildsHere applies the build constraints in a file's name and text.
func goBuildsHere(file, source string, tags ...string) bool {
	context := build.Default
	context.BuildTags = tags
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(source)), nil }
	matches, err := context.MatchFile(".", path.Base(file))
	return matches || err != nil // go test reports the error
}

func goWhyNotRunHere(p folder, file string) string {
	source := p.read(file)
	if _, isBuilt := goTagsFor(file, source); isBuilt {
		return ""
	}
	reason := "its name is for another system"
	if expression, err := constraint.Parse(goConstraint().FindString(source)); err == nil {
		reason = fmt.Sprintf("its build constraint is `%s`", expression)
	}
	return fmt.Sprintf("Go does not build %s on %s/%s: %s.", p.fromTop(file), build.Default.GOOS, build.Default.GOARCH, reason)
}

// goOtherWays leaves the workspace, since Go refuses a module that go.work does not list.
func goOtherWays(p folder, files []testFile) [][]invocation.Invocation {
	if _, isInWorkspace := nearest(p.repo, p.dir, []string{"go.work"}); !isInWorkspace {
		return nil
	}
	run := p.run(goTestFiles(p, files)...)
	for i := range run {
		run[i].Env = []string{"GOWORK=off"}
	}
	return [][]invocation.Invocation{run}
}

func goReveal(line, message string) string {
	rest, isGoTest := strings.CutPrefix(line, "go test ")
	if !isGoTest || strings.HasPrefix(rest, "-race ") || !goRace().MatchString(message) {
		return line
	}
	return "go test -race " + rest
}

func goAskForResults(c testCommand) *asking {
	switch {
	case c.program == "gotestsum" && !hasFlag(c.args, "--junitfile", "--watch", "tool"):
		return &asking{flags: []string{"--junitfile", c.resultsFile}}
	case c.program == "go" && hasFlag(c.args, ginkgoFocusFile) && !hasFlag(c.args, "-ginkgo.junit-report"):
		return &asking{flags: []string{"-ginkgo.junit-report=" + c.resultsFile}, flagsGoLast: true, role: mayRunTests}
	}
	return nil
}

// ginkgoSpec captures a spec's text, without the labels that its results add.
var ginkgoSpec = lazyre.New(`^\[It\] (.*?)(?: \[[^\]]*\])?$`)

// ginkgoOnly returns nil if there is no spec among the tests.
func ginkgoOnly(words []string, tests []testcase.ID) []string {
	var flags []string
	for _, name := range ownNames(tests) {
		if spec := ginkgoSpec().FindStringSubmatch(name); spec != nil {
			flags = append(flags, "-ginkgo.focus="+regexp.QuoteMeta(spec[1]))
		}
	}
	if flags == nil {
		return nil
	}
	return append(withoutFlag(words, "-ginkgo.focus"), flags...)
}

// gocheckFilter selects the tests that are methods of a suite. Their path is a package, a test and Suite.Method.
func gocheckFilter(tests []testcase.ID) []string {
	var patterns []string
	for _, test := range tests {
		if len(test.Path) == 3 && strings.Contains(test.Path[2], ".Test") {
			patterns = append(patterns, regexp.QuoteMeta(test.Path[2]))
		}
	}
	if patterns == nil {
		return nil
	}
	return []string{"-check.f=" + exactlyOneOf(distinct.Sorted(patterns))}
}
