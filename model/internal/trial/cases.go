package trial

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// CasesFile is a stored list of tests, and its SHA-256.
type CasesFile struct {
	Path string
	Sum  []byte
}

// casesWriter stores a step's tests as they end. It creates its file with the first one.
type casesWriter struct {
	path string
	// top is that of the checkout where the tests run.
	top      string
	projects map[string]string // by the folder that a command starts in

	file   *os.File
	hash   hash.Hash
	writer *testcase.Writer
	err    error
}

func newCasesWriter(path, top string) *casesWriter {
	return &casesWriter{path: path, top: top, projects: map[string]string{}}
}

func (w *casesWriter) add(c testcase.Case) {
	if w.file == nil && w.err == nil {
		w.err = w.create()
	}
	if w.err != nil {
		return
	}
	c.ID.Project = w.projectOf(c.ID.Project)
	c.File = RelativeTo(w.top, c.File)
	w.err = w.writer.Write(c)
}

func (w *casesWriter) create() error {
	file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	w.file = file
	w.hash = sha256.New()
	w.writer = testcase.NewWriter(io.MultiWriter(file, w.hash))
	return nil
}

func (w *casesWriter) projectOf(dir string) string {
	project, isKnown := w.projects[dir]
	if !isKnown {
		project = ecosystem.ProjectOf(os.DirFS(w.top), dir)
		w.projects[dir] = project
	}
	return project
}

// RelativeTo shortens a path in a checkout, so that it names the same file in every checkout.
func RelativeTo(top, file string) string {
	if relative, isInside := strings.CutPrefix(strings.TrimPrefix(file, "file://"), top+"/"); isInside {
		return relative
	}
	return file
}

// finish closes the list. Like a long log it is not synced: lost in a power cut, it fails its hash.
func (w *casesWriter) finish() (CasesFile, error) {
	if w.file != nil {
		w.err = errors.Join(w.err, w.writer.Flush(), w.file.Close())
	}
	if w.err != nil {
		return CasesFile{}, fmt.Errorf("store the list of tests: %w", w.err)
	}
	if w.file == nil {
		return CasesFile{}, nil
	}
	return CasesFile{Path: w.path, Sum: w.hash.Sum(nil)}, nil
}

// discard removes the list of a step that proves nothing.
func (w *casesWriter) discard() {
	if w.file != nil {
		_ = w.file.Close()
		_ = os.Remove(w.path)
	}
}

// Each shows each test in the list to visit. A step that named no test has no list.
func (f CasesFile) Each(visit func(testcase.Case)) error {
	if f.Path == "" {
		return nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return testcase.Each(file, visit)
}
