package runner

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/filestamp"
	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

// resultFiles finds the JUnit XML that an invocation writes. A file that an earlier run left says nothing about this one.
type resultFiles struct {
	dir     string
	results []string // files, folders and globs; absolute, or relative to dir
	before  map[string]filestamp.Stamp
}

var errNotWritten = errors.New("the command did not write it")

// watchResults must be called before the invocation starts.
func watchResults(dir string, results ...string) *resultFiles {
	files := &resultFiles{dir: dir, results: results}
	files.before = files.versions()
	return files
}

// resolve returns a path that is absolute or relative to dir as one that can be opened.
func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// readInto reads the files that were written since watchResults. Other XML may lie among them, such as a coverage report.
func (f *resultFiles) readInto(junit *outcome.JUnit) error {
	written := f.versions()
	maps.DeleteFunc(written, func(file string, version filestamp.Stamp) bool { return f.before[file] == version })
	if len(written) == 0 {
		return errNotWritten
	}
	for _, file := range slices.Sorted(maps.Keys(written)) {
		err := f.readFile(junit, file)
		if err != nil && file != resolve(f.dir, f.results[0]) {
			return fmt.Errorf("%s: %w", file, err)
		}
		if err != nil {
			return err
		}
	}
	return junit.Check()
}

func (f *resultFiles) readFile(junit *outcome.JUnit, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	junit.Locate = func(named string) string { return f.locate(name, named) }
	return junit.Read(file)
}

// locate returns the full path of a source file that a results file names in short, or else the name as it is.
func (f *resultFiles) locate(resultsFile, named string) string {
	relative, _ := filepath.Rel(f.dir, resultsFile) // if that fails, nothing is found
	if found := ecosystem.LocateSource(os.DirFS(f.dir), relative, named); found != "" {
		return resolve(f.dir, found)
	}
	return named
}

// versions lists the regular files that the results name now.
func (f *resultFiles) versions() map[string]filestamp.Stamp {
	versions := map[string]filestamp.Stamp{}
	for _, match := range f.matches() {
		files := []string{match}
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			files = glob(match, "**/*.xml")
		}
		for _, file := range files {
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				versions[file], _ = filestamp.Of(file) // if it has just gone, reading it says so
			}
		}
	}
	return versions
}

// matches returns the results' own paths, which may hold a glob's characters, and what they match as a glob.
func (f *resultFiles) matches() []string {
	var matches []string
	for _, results := range f.results {
		folder, pattern := doublestar.SplitPattern(filepath.Clean(results))
		matches = append(matches, resolve(f.dir, results))
		matches = append(matches, glob(resolve(f.dir, folder), pattern)...)
	}
	return matches
}

func glob(folder, pattern string) []string {
	names, _ := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithNoFollow()) // an invalid glob matches nothing
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names
}
