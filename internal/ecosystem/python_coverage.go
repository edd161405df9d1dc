package ecosystem

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/coverage"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// pythonCoverage traces three runs, each wider than the last: the failing command, its test file, and the project's tests.
func pythonCoverage(p folder, f Fault) ([]Probe, error) {
	var probes []Probe
	runs := append([]invocation.Invocation{f.with(f.Invocation.Dir, f.Invocation.Line)}, pythonWiderRuns(p, f)...)
	for i, run := range runs {
		notes, err := f.newFolder()
		if err != nil {
			return nil, err
		}
		prefix, err := coverage.TracePython(notes, f.Top)
		if err != nil {
			return nil, err
		}
		run.Line = prefix + run.Line
		probes = append(probes, Probe{Invocation: run, IsOptional: i > 0, Read: func(Probed) ([]coverage.Profile, []Probe) {
			return slices.DeleteFunc(coverage.ReadPython(notes), f.isOtherPythonFailure), nil
		}})
	}
	return probes, nil
}

func (f Fault) isOtherPythonFailure(profile coverage.Profile) bool {
	return profile.Failed && !slices.ContainsFunc(f.Tests, func(test testcase.Case) bool {
		return strings.HasSuffix(profile.Test, "::"+test.ID.Path[len(test.ID.Path)-1])
	})
}

// pythonWiderRuns keeps the user's way of calling pytest. For another runner it guesses.
func pythonWiderRuns(p folder, f Fault) []invocation.Invocation {
	if start, arguments := f.call("pytest"); start != nil {
		line := asWritten(start) + asWritten(f.withoutPytestSelection(arguments)) + "--continue-on-collection-errors "
		return []invocation.Invocation{
			f.with(f.Invocation.Dir, line+shell.Quote(filepath.Join(f.Top, f.File))),
			f.with(f.Invocation.Dir, line),
		}
	}
	var runs []invocation.Invocation
	for _, line := range append(pythonTestFiles(p, []testFile{{path: p.relative(f.File)}}), pythonTestAll(p)) {
		if line != "" {
			runs = append(runs, f.with(p.name(), line))
		}
	}
	return runs
}

// pytestFlagsWithPath are followed by a path that selects no test.
var pytestFlagsWithPath = []string{"-c", "--rootdir", "--ignore", "--deselect", "--confcutdir", "--basetemp", "--cov", "-p", "--junitxml"}

// withoutPytestSelection leaves out the arguments that choose tests, or stop at a failure.
func (f Fault) withoutPytestSelection(arguments []shell.Word) []shell.Word {
	var kept []shell.Word
	for i := 0; i < len(arguments); i++ {
		word := arguments[i].Text
		file, _, _ := strings.Cut(word, "::")
		switch {
		case word == "-k":
			i++
		case slices.Contains(pytestFlagsWithPath, word) && i+1 < len(arguments):
			kept = append(kept, arguments[i], arguments[i+1])
			i++
		case strings.HasPrefix(word, "-k"), word == "-x", word == "--exitfirst":
		case strings.HasPrefix(word, "-") || !f.isPath(file):
			kept = append(kept, arguments[i])
		}
	}
	return kept
}
