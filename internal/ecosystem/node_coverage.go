package ecosystem

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/coverage"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// nodeMeter measures tests of Node's own runner, with one process for each.
type nodeMeter struct {
	Fault
	project folder
	// runner is the words that run the test files which follow them. It starts in dir.
	runner    []string
	dir       string
	variables string
	// selected has the titles that have had their run.
	selected map[string]bool
	runs     int
}

func nodeCoverage(p folder, f Fault) ([]Probe, error) {
	if !nodeImportsRunner().MatchString(p.read(p.relative(f.File))) {
		return nil, nil
	}
	m := &nodeMeter{Fault: f, project: p, dir: p.name(), selected: map[string]bool{}, runner: shell.Words(nodeRunnerFor(p, p.relative(f.File)))}
	if start, arguments := f.call("node"); start != nil {
		m.dir = f.Invocation.Dir
		m.variables = asWritten(start[:len(start)-1])
		m.runner = shell.Words(scriptCall{words: arguments}.withSetupFlags("node --test"))
	}
	if m.runner[0] != "node" {
		return nil, nil // it transforms the code
	}
	var probes []Probe
	for _, test := range f.Tests[:min(len(f.Tests), mostFailingTests)] {
		probes = append(probes, m.alone(test, true)...)
	}
	return append(probes, m.wholeFile()), nil
}

// alone measures one test of the failing file. A test that has been measured with another gives no probe.
func (m *nodeMeter) alone(test testcase.Case, fails bool) []Probe {
	title := m.titleToSelect(test.ID)
	if m.selected[title] {
		return nil
	}
	m.selected[title] = true
	runner := nodeOnly(slices.Clone(m.runner), []testcase.ID{{Path: []string{title}}})
	return []Probe{m.probe(runner, m.File, coverage.Profile{Test: title, Failed: fails})}
}

// titleToSelect is a test's own title, but for a subtest that of the test around it: Node cannot run a subtest alone.
func (m *nodeMeter) titleToSelect(test testcase.ID) string {
	source := m.project.read(m.project.relative(m.File))
	for _, title := range test.Path {
		if regexp.MustCompile(`\b(?:test|it)\(\s*.` + regexp.QuoteMeta(strings.ToValidUTF8(title, "")) + `.\s*,`).MatchString(source) {
			return title
		}
	}
	return test.Path[len(test.Path)-1]
}

// wholeFile learns which tests of the failing file pass. Runs that those leave over go to the test files beside it.
func (m *nodeMeter) wholeFile() Probe {
	m.runs++
	read := func(run Probed) (_ []coverage.Profile, probes []Probe) {
		for _, test := range nearestTests(run.Passed, m.Tests[0].ID.Path, m.MostRuns-m.runs) {
			probes = append(probes, m.alone(test, false)...)
		}
		for _, file := range m.filesBeside() {
			if m.runs < m.MostRuns {
				probes = append(probes, m.probe(m.runner, file, coverage.Profile{Test: file}))
			}
		}
		return nil, probes
	}
	return Probe{Invocation: m.with(m.dir, m.line(m.runner, m.File)), IsOptional: true, Read: read}
}

func (m *nodeMeter) filesBeside() []string {
	var files []string
	entries, _ := fs.ReadDir(m.project.repo, path.Dir(m.File)) // the failing file was read from it
	for _, entry := range entries {
		file := path.Join(path.Dir(m.File), entry.Name())
		if file != m.File && IsTest(file) && nodeImportsRunner().MatchString(m.project.read(m.project.relative(file))) {
			files = append(files, file)
		}
	}
	return files
}

// probe runs a test file, and fills the profile in if the run ends as that says.
func (m *nodeMeter) probe(runner []string, file string, profile coverage.Profile) Probe {
	m.runs++
	reports := filepath.Join(m.Temp, fmt.Sprint("reports-", m.runs))
	line := "export NODE_V8_COVERAGE=" + shell.Quote(reports) + "; " + m.line(runner, file)
	return Probe{Invocation: m.with(m.dir, line), IsOptional: !profile.Failed, Read: func(run Probed) ([]coverage.Profile, []Probe) {
		if profile.Failed && !run.Failed || !profile.Failed && !run.isGreen() {
			return nil, nil
		}
		profile.Blocks = coverage.ReadNode(reports, m.Top)
		return []coverage.Profile{profile}, nil
	}}
}

func (m *nodeMeter) line(runner []string, file string) string {
	return m.variables + shell.Join(runner...) + " " + shell.Quote(filepath.Join(m.Top, file))
}
