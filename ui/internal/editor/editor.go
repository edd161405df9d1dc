// Package editor builds the shell line that opens a file at a line.
package editor

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// arguments has the editors that do not take vi's +LINE, as Emacs, nano, micro and Kakoune do.
var arguments = map[string]string{
	"code":   "--wait --goto {file}:{line}",
	"codium": "--wait --goto {file}:{line}",
	"cursor": "--wait --goto {file}:{line}",
	"hx":     "{file}:{line}",
	"helix":  "{file}:{line}",
	"subl":   "--wait {file}:{line}",
	"zed":    "--wait {file}:{line}",
}

// Line returns the shell line for an absolute path. The setting is an editor, a template, or "" for the environment's.
func Line(setting, path string, line int) string {
	template := cmp.Or(strings.TrimSpace(setting), strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi")
	if !strings.Contains(template, "{file}") {
		template += " " + cmp.Or(arguments[filepath.Base(strings.Fields(template)[0])], "+{line} {file}")
	}
	// The path arrives quoted; quotes of the template's own around it would undo that.
	file := shell.Quote(path)
	return strings.NewReplacer(
		`"{file}:{line}"`, file+":"+strconv.Itoa(max(line, 1)), `"{file}"`, file, `'{file}'`, file, "{file}", file, "{line}", strconv.Itoa(max(line, 1)),
	).Replace(template)
}
