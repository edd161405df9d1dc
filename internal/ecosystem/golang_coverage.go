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
	build := slices.Concat(
		[]string{"go", "test", "-c", "-vet=off", "-coverpkg=" + m.modulePath + "/...", "-overlay=" + overlay, "-o", m.binary()},
		m.buildFlags, []string{goPackage(m.dir)},
	)
	return []Probe{{Invocation: m.with(p.name(), m.variables+shell.Join(build...)), Read: m.afterBuild}}, err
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
	var probes []Probe
	for _, test := range m.failing[:min(len(m.failing), mostFailingTests)] {
		probes = append(probes, m.alone(test, true))
	}
	return nil, append(probes, m.allOthers())
}

// alone measures one test. One that ends otherwise than it did among the others does not count.
func (m *goMeter) alone(test []string, fails bool) Probe {
	probe, blocks := m.probe("-test.run=" + goPattern(test))
	probe.IsOptional = !fails
	probe.Read = func(run Probed) ([]coverage.Profile, []Probe) {
		if fails && !run.Failed || !fails && !run.isGreen() {
			return nil, nil
		}
		return []coverage.Profile{{Test: strings.Join(test, "/"), Failed: fails, Blocks: blocks()}}, nil
	}
	return probe
}

// allOthers runs the rest of the package, to learn which tests pass and what they run together.
func (m *goMeter) allOthers() Probe {
	var skipped []string
	for _, test := range m.failing[:min(len(m.failing), mostSkippedTests)] {
		skipped = append(skipped, goPattern(test))
	}
	probe, blocks := m.probe("-test.skip=" + strings.Join(skipped, "|"))
	probe.IsOptional = true
	probe.Read = func(run Probed) (profiles []coverage.Profile, probes []Probe) {
		if run.isGreen() {
			profiles = append(profiles, coverage.Profile{Together: len(run.Passed), Blocks: blocks()})
		}
		// A group whose only test was skipped passes too, but would fail when run alone.
		passed := slices.DeleteFunc(run.Passed, m.holdsFailingTest)
		for _, test := range nearestTests(passed, m.failing[0], m.MostRuns-m.runs-1) {
			probes = append(probes, m.alone(test.ID.Path, false))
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
func (m *goMeter) probe(selection string) (probe Probe, blocks func() []coverage.Block) {
	m.runs++
	profile := filepath.Join(m.Temp, fmt.Sprint("profile-", m.runs))
	words := append([]string{m.binary(), "-test.v=true", "-test.coverprofile=" + profile, selection}, m.testFlags...)
	inPackage := folder{dir: m.module.fromTop(m.dir)}
	return Probe{Invocation: m.with(inPackage.name(), m.variables+shell.Join(words...))}, func() []coverage.Block {
		ran, _ := coverage.ReadGo(profile, m.modulePath, m.module.dir) // a crash leaves none
		return ran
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
