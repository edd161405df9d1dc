package ecosystem

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/drill-tui/drill-tui/internal/coverage"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// The flags of `go test` that change what is built, or what a test does.
var (
	goBuildFlagsWithValue = []string{"-tags", "-ldflags", "-gcflags", "-mod", "-modfile"}
	goBuildSwitches       = []string{"-race", "-trimpath"}
	goTestSwitches        = []string{"-short"}
)

// goMeter measures the tests of one package. It builds one test binary, and runs that once for each test.
type goMeter struct {
	Fault
	module     folder
	modulePath string
	// dir is the package's folder in the module.
	dir string
	// variables starts a line with the assignments of the user's command.
	variables             string
	buildFlags, testFlags []string
	// failing has the path of each failing test, without its package.
	failing [][]string
	runs    int
}

func goCoverage(p folder, f Fault) ([]Probe, error) {
	m := &goMeter{Fault: f, module: p, modulePath: modfile.ModulePath([]byte(p.read("go.mod"))), dir: path.Dir(p.relative(f.File))}
	importPath := path.Join(m.modulePath, m.dir)
	for _, test := range f.Tests {
		if len(test.ID.Path) > 1 && test.ID.Path[0] == importPath {
			m.failing = append(m.failing, test.ID.Path[1:])
		}
	}
	if len(m.failing) == 0 {
		return nil, nil
	}
	m.readCommand()
	overlay, err := m.writeOverlay()
	return []Probe{{Invocation: m.goTest("-c", "-overlay="+overlay, "-o", m.binary()), Read: m.afterBuild}}, err
}

// goTest calls `go test` on the package, so that it counts how often each block of the module runs.
func (m *goMeter) goTest(flags ...string) invocation.Invocation {
	words := slices.Concat([]string{"go", "test", "-vet=off", "-coverpkg=" + m.modulePath + "/..."}, m.buildFlags)
	if !slices.Contains(m.buildFlags, "-race") { // which counts anyway
		words = append(words, "-covermode=count")
	}
	words = append(append(words, goPackage(m.dir)), flags...)
	return m.with(m.module.name(), m.variables+shell.Join(words...))
}

func (m *goMeter) binary() string {
	return filepath.Join(m.Temp, path.Base(path.Join(m.modulePath, m.dir))+".test")
}

// readCommand takes the variables and flags that matter from the user's command.
func (m *goMeter) readCommand() {
	start, arguments := m.call("go")
	m.variables = asWritten(slices.DeleteFunc(start, func(word shell.Word) bool { return !isAssignment(word.Text) }))
	for i, word := range arguments {
		name, _, hasValue := strings.Cut(word.Text, "=")
		takesValue := slices.Contains(goBuildFlagsWithValue, name)
		switch {
		case slices.Contains(goTestSwitches, name):
			m.testFlags = append(m.testFlags, "-test."+word.Text[1:])
		case slices.Contains(goBuildSwitches, name), takesValue && hasValue:
			m.buildFlags = append(m.buildFlags, word.Text)
		case takesValue && i+1 < len(arguments):
			m.buildFlags = append(m.buildFlags, word.Text, arguments[i+1].Text)
		}
	}
}

func isAssignment(word string) bool { return strings.Index(word, "=") > 0 && word[0] != '-' }

// writeOverlay tells the compiler to use copies of the package's test files that survive a panic.
func (m *goMeter) writeOverlay() (file string, err error) {
	replace := map[string]string{}
	entries, _ := fs.ReadDir(m.module.repo, m.module.fromTop(m.dir)) // the build will say what is wrong
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		original := path.Join(m.dir, entry.Name())
		replace[original] = filepath.Join(m.Temp, entry.Name())
		if err := os.WriteFile(replace[original], []byte(coverage.SurvivePanics(m.module.read(original))), 0o600); err != nil {
			return "", err
		}
	}
	overlay, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // it holds only text
	file = filepath.Join(m.Temp, "overlay.json")
	return file, os.WriteFile(file, overlay, 0o600)
}

func (m *goMeter) afterBuild(build Probed) ([]coverage.Profile, []Probe) {
	if build.Exit != 0 {
		return nil, nil
	}
	var probes, onBase []Probe
	for _, test := range m.failing[:min(len(m.failing), mostFailingTests)] {
		probe, counts := m.alone(test, true)
		probes = append(probes, probe)
		if len(test) == 1 && strings.Contains(m.OldSource, "func "+test[0]+"(") {
			onBase = append(onBase, m.asItWas(test[0], counts))
		}
	}
	return nil, slices.Concat(probes, onBase, []Probe{m.allOthers()})
}

// alone measures one test. One that ends otherwise than it did among the others does not count.
func (m *goMeter) alone(test []string, fails bool) (probe Probe, counts func() coverage.Counts) {
	probe, counts = m.probe("-test.run=" + goPattern(test))
	probe.IsOptional = !fails
	probe.Read = func(run Probed) ([]coverage.Profile, []Probe) {
		if fails && !run.Failed || !fails && !run.isGreen() {
			return nil, nil
		}
		return []coverage.Profile{{Test: strings.Join(test, "/"), Failed: fails, Blocks: counts().Blocks()}}, nil
	}
	return probe, counts
}

// asItWas measures a failing test as the base has it. Many tables have no subtests, so that a new row cannot run
// alone. But if the old table passes, the failure lies in the blocks that now run more often.
func (m *goMeter) asItWas(test string, now func() coverage.Counts) Probe {
	file, counts := m.newProfile()
	flags := append([]string{"-test.coverprofile=" + file, "-test.run=" + goPattern([]string{test})}, m.testFlags...)
	return Probe{Invocation: m.goTest(flags...), IsOptional: true, IsOnBase: true, Read: func(run Probed) ([]coverage.Profile, []Probe) {
		earlier := counts()
		ofNewRows := now().Beyond(earlier)
		if !run.isGreen() || len(ofNewRows) == 0 {
			return nil, nil
		}
		return []coverage.Profile{{Test: test, Failed: true, Blocks: ofNewRows}, {Test: test, Blocks: earlier.Blocks()}}, nil
	}}
}

// allOthers runs the rest of the package, to learn which tests pass and what they run together.
func (m *goMeter) allOthers() Probe {
	var skipped []string
	for _, test := range m.failing[:min(len(m.failing), mostSkippedTests)] {
		skipped = append(skipped, goPattern(test))
	}
	probe, counts := m.probe("-test.skip=" + strings.Join(skipped, "|"))
	probe.IsOptional = true
	probe.Read = func(run Probed) (profiles []coverage.Profile, probes []Probe) {
		if run.isGreen() {
			profiles = append(profiles, coverage.Profile{Together: len(run.Passed), Blocks: counts().Blocks()})
		}
		// A group whose only test was skipped passes too, but would fail when run alone.
		passed := slices.DeleteFunc(run.Passed, m.holdsFailingTest)
		for _, test := range nearestTests(passed, m.failing[0], m.MostRuns-m.runs-1) {
			alone, _ := m.alone(test.ID.Path, false)
			probes = append(probes, alone)
		}
		return profiles, probes
	}
	return probe
}

// mostSkippedTests keeps the line short.
const mostSkippedTests = 200

func (m *goMeter) holdsFailingTest(group testcase.Case) bool {
	return slices.ContainsFunc(m.failing, func(test []string) bool {
		return len(test) >= len(group.ID.Path) && slices.Equal(test[:len(group.ID.Path)], group.ID.Path)
	})
}

// probe runs the binary with a selection of tests. The flag and its value are one argument, since some tests read os.Args.
func (m *goMeter) probe(selection string) (probe Probe, counts func() coverage.Counts) {
	file, counts := m.newProfile()
	words := append([]string{m.binary(), "-test.v=true", "-test.coverprofile=" + file, selection}, m.testFlags...)
	inPackage := folder{dir: m.module.fromTop(m.dir)}
	return Probe{Invocation: m.with(inPackage.name(), m.variables+shell.Join(words...))}, counts
}

// newProfile names the file for one more run, and returns the function that reads it afterwards.
func (m *goMeter) newProfile() (file string, read func() coverage.Counts) {
	m.runs++
	file = filepath.Join(m.Temp, fmt.Sprint("profile-", m.runs))
	return file, func() coverage.Counts {
		counts, _ := coverage.ReadGo(file, m.modulePath, m.module.dir) // a crash leaves none
		return counts
	}
}

// goPattern selects exactly one test or subtest.
func goPattern(test []string) string {
	var levels []string
	for name := range strings.SplitSeq(strings.Join(test, "/"), "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(name)+"$")
	}
	return strings.Join(levels, "/")
}
