package runner

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sys/unix"

	"github.com/drill-tui/drill-tui/runner/internal/outcome"
)

// resultFiles finds the JUnit XML that an invocation writes. A file that an earlier run left says nothing about this one.
type resultFiles struct {
	dir     string
	results string // a file, a folder or a glob; absolute, or relative to dir
	before  map[string]fileVersion
}

// fileVersion changes whenever a file does. No program can set the inode's change time back.
type fileVersion struct {
	inode             uint64
	size              int64
	modified, changed unix.Timespec
}

// watchResults must be called before the invocation starts.
func watchResults(dir, results string) *resultFiles {
	files := &resultFiles{dir: dir, results: results}
	files.before = files.versions()
	return files
}

func (f *resultFiles) path() string { return f.resolve(f.results) }

func (f *resultFiles) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

// readInto reads the files that were written since watchResults. Other XML may lie among them, such as a coverage report.
func (f *resultFiles) readInto(junit *outcome.JUnit) error {
	written := f.versions()
	maps.DeleteFunc(written, func(file string, version fileVersion) bool { return f.before[file] == version })
	if len(written) == 0 {
		return errors.New("the command did not write it")
	}
	for _, file := range slices.Sorted(maps.Keys(written)) {
		err := readResultFile(junit, file)
		if err != nil && file != f.path() {
			return fmt.Errorf("%s: %w", file, err)
		}
		if err != nil {
			return err
		}
	}
	return junit.Check()
}

func readResultFile(junit *outcome.JUnit, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return junit.Read(file)
}

// versions lists the regular files that the results name now.
func (f *resultFiles) versions() map[string]fileVersion {
	versions := map[string]fileVersion{}
	for _, match := range f.matches() {
		files := []string{match}
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			files = glob(match, "**/*.xml")
		}
		for _, file := range files {
			var stat unix.Stat_t
			if unix.Stat(file, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG {
				versions[file] = fileVersion{inode: stat.Ino, size: stat.Size, modified: stat.Mtim, changed: stat.Ctim}
			}
		}
	}
	return versions
}

// matches returns the results' own path, which may hold a glob's characters, and what they match as a glob.
func (f *resultFiles) matches() []string {
	folder, pattern := doublestar.SplitPattern(filepath.Clean(f.results))
	return append(glob(f.resolve(folder), pattern), f.path())
}

func glob(folder, pattern string) []string {
	names, _ := doublestar.Glob(os.DirFS(folder), pattern, doublestar.WithNoFollow()) // an invalid glob matches nothing
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names
}
