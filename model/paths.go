package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// absolute resolves a path that the user typed.
func (d *Drill) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(d.options.Dir, path)
}

// belowRoot resolves a path that the user typed: relative to the repository's top if it lies there, or else absolute.
func (d *Drill) belowRoot(t *task, typed string) string {
	return strings.TrimPrefix(d.absolute(typed), t.root+string(filepath.Separator))
}

// fromTop lets the file in a target be named from the user's folder too.
func (d *Drill) fromTop(t *task, target string) string {
	file, rest, found := strings.Cut(target, ":")
	if _, err := os.Stat(filepath.Join(t.root, file)); !found || err == nil {
		return target
	}
	if info, err := os.Stat(d.absolute(file)); err == nil && !info.IsDir() {
		if relative, err := filepath.Rel(t.root, d.absolute(file)); err == nil && filepath.IsLocal(relative) {
			return relative + ":" + rest
		}
	}
	return target
}

// FromHere turns a command typed in a subfolder into one that does the same from the repository's top, where runs
// start. The record then says where it ran.
func (d *Drill) FromHere(cmd string) string {
	if d.home == nil || cmd == "" {
		return cmd
	}
	return inFolder(d.home.Top, d.options.Dir, cmd)
}

// PathsFromHere turns paths or globs typed in any folder into ones relative to the repository's top.
func (d *Drill) PathsFromHere(typed []string) []string {
	paths := slices.Clone(typed)
	for i := range paths {
		if relative, err := filepath.Rel(orZero(d.home).Top, d.absolute(paths[i])); err == nil {
			paths[i] = relative
		}
	}
	return paths
}

// inFolder makes a command that is started at top run in dir.
func inFolder(top, dir, cmd string) string {
	below, err := filepath.Rel(top, dir)
	if err != nil || below == "." || !filepath.IsLocal(below) {
		return cmd
	}
	if strings.ContainsAny(cmd, ";&|\n") {
		return "cd " + shell.Quote("./"+below) + " || exit 127; " + cmd
	}
	return "cd " + shell.Quote("./"+below) + " && " + cmd
}
