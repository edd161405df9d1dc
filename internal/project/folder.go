package project

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// folder is a project within the repository.
type folder struct{ root, dir string }

func (p folder) has(file string) bool {
	_, err := os.Stat(filepath.Join(p.root, p.dir, file))
	return err == nil
}

func (p folder) hasAny(files ...string) bool { return slices.ContainsFunc(files, p.has) }

// read returns "" for a file that is not there.
func (p folder) read(file string) string {
	data, _ := os.ReadFile(filepath.Join(p.root, p.dir, file))
	return string(data)
}

func (p folder) relative(file string) string { return strings.TrimPrefix(file, p.dir+"/") }

// from returns the command as it is run from the repository's top.
func (p folder) from(command string) string {
	if p.dir == "." || command == "" {
		return command
	}
	return "cd " + shell.Quote(operand(p.dir)) + " && " + command
}

// operand keeps a path from being taken for an option.
func operand(file string) string {
	if strings.HasPrefix(file, "-") {
		return "./" + file
	}
	return file
}

// nearest returns the closest folder above a file that holds one of the manifests.
func nearest(root, file string, manifests []string) (folder, bool) {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if p := (folder{root, dir}); p.hasAny(manifests...) {
			return p, true
		} else if dir == "." || dir == "/" {
			return folder{root, "."}, false
		}
	}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// hasMatch says whether a folder holds a file whose name matches the pattern.
func hasMatch(root, dir, pattern string) bool {
	entries, _ := os.ReadDir(filepath.Join(root, dir))
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		matches, _ := path.Match(pattern, entry.Name())
		return matches
	})
}
