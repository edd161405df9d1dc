package model

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/drill-tui/drill-tui/model/internal/digest"
	"github.com/drill-tui/drill-tui/runner"
)

// junitFile is the results file of a step that is about to run.
type junitFile struct {
	path   string
	before string
	watch  []string
}

func watchJUnit(st step) junitFile {
	path := st.junit
	if !filepath.IsAbs(path) {
		path = filepath.Join(st.dir, path)
	}
	return junitFile{path: path, before: digest.Identity(path), watch: st.watch}
}

// read returns what the file says. One that an earlier run left behind says nothing about this run.
func (f junitFile) read(d *Drill, result runner.Result) runner.Report {
	report, err := f.parse(result.Exit)
	if err == nil {
		return report
	}
	d.notify("No results in %s: %v.", f.path, err)
	report = runner.Report{Kind: runner.NoTests, Runner: "junit", Excerpt: result.Report.Excerpt}
	if kind := result.Report.Kind; kind == runner.NotRun || kind == runner.BuildError {
		report.Kind = kind
	}
	return report
}

func (f junitFile) parse(exit int) (runner.Report, error) {
	if digest.Identity(f.path) == f.before {
		return runner.Report{}, errors.New("the command did not write it")
	}
	file, err := os.Open(f.path)
	if err != nil {
		return runner.Report{}, err
	}
	defer file.Close()
	return runner.ReadJUnit(file, exit, f.watch...)
}
