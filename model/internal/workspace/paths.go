package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/drill-tui/drill-tui/graph"
	"github.com/drill-tui/drill-tui/internal/invocation"
)

// ExistingFolder returns a folder's absolute path without symbolic links, or says that it is no folder.
func ExistingFolder(dir string) (string, error) {
	notAFolder := fmt.Errorf("%q is not a folder that can be opened; check the path", dir)
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", notAFolder
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return "", notAFolder
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return "", notAFolder
	}
	return resolved, nil
}

// Absolute resolves a path that the user typed.
func (w *Workspace) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Options.Dir, path)
}

// Top is the top of the home repository, and outside git the folder that holds the state directory.
func (w *Workspace) Top() string {
	if w.Home == nil {
		return w.Store.Workspace()
	}
	return w.Home.Top
}

// CommandFromHere turns a command typed in a subfolder into one that does the same from the repository's top.
func (w *Workspace) CommandFromHere(cmd string) string {
	if w.Home == nil || cmd == "" {
		return cmd
	}
	return CommandIn(w.Home.Top, w.Options.Dir, cmd)
}

// CommandIn makes a command that is started at top run in dir.
func CommandIn(top, dir, cmd string) string {
	below, err := filepath.Rel(top, dir)
	if err != nil || below == "." || !filepath.IsLocal(below) {
		return cmd
	}
	return invocation.Invocation{Dir: "./" + below, Line: cmd}.ShellLine()
}

// PathsFromHere turns paths or globs typed in any folder into ones relative to the repository's top.
func (w *Workspace) PathsFromHere(typed []string) []string {
	paths := slices.Clone(typed)
	if w.Home == nil {
		return paths
	}
	for i := range paths {
		if relative, err := filepath.Rel(w.Home.Top, w.Absolute(paths[i])); err == nil {
			paths[i] = relative
		}
	}
	return paths
}

// InDSHHome is a folder of the user's DSH settings, or "" when there is no home.
func InDSHHome(folder string) string {
	if dsh := os.Getenv("DSH_HOME"); dsh != "" {
		return filepath.Join(dsh, folder)
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".dsh", folder)
	}
	return ""
}

// ReadSource reads a file below root. It returns nil for anything but a regular file of a size that can be parsed.
func ReadSource(root, file string) []byte {
	path := filepath.Join(root, file)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > graph.MaxSourceBytes {
		return nil
	}
	content, _ := os.ReadFile(path)
	return content
}
