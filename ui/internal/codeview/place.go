package codeview

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/model"
)

// Place is a line of a file.
type Place struct {
	// File is the name that is shown. For a file of the repository, it is the path from the top.
	File string
	// Path is the file on disk. It is "" if the file is not on this machine.
	Path   string
	Line   int
	Symbol string
	// Approximate says that Line is only near the line that is meant. It is shown, and not marked.
	Approximate bool
	// Revision is the full id of a git tree or commit to read File from. Without it, Path is read.
	Revision string
	// RevisionName says what Revision is, such as "red's tree". Without it, the short id is shown.
	RevisionName string
}

// String is file:line.
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// fileID tells one version of a file from every other file.
type fileID struct {
	path    string
	version model.FileVersion
}

func (p Place) fileID() fileID { return fileID{p.Path, p.version()} }

func (p Place) version() model.FileVersion {
	return model.FileVersion{File: p.File, Revision: p.Revision}
}

func (p Place) inRepository() bool { return filepath.IsLocal(p.File) }

// revisionLabel is "" for the working tree.
func (p Place) revisionLabel() string {
	if p.Revision == "" {
		return ""
	}
	return "as in " + cmp.Or(p.RevisionName, git.Short(p.Revision))
}
