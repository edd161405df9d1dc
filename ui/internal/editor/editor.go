// Package editor builds the shell line that opens a file at a line.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// viArguments also suit Emacs, nano, micro and Kakoune.
const viArguments = "+{line} {file}"

// arguments has the editors that do not take viArguments.
var arguments = map[string]string{
	"code":   "--wait --goto {file}:{line}",
	"codium": "--wait --goto {file}:{line}",
	"cursor": "--wait --goto {file}:{line}",
	"hx":     "{file}:{line}",
	"helix":  "{file}:{line}",
	"subl":   "--wait {file}:{line}",
	"zed":    "--wait {file}:{line}",
}

// Line returns the shell line that opens path. The setting is an editor, a template, or "" for the environment's editor.
func Line(setting, path string, line int) (string, error) {
	template := cmp.Or(strings.TrimSpace(setting), strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi")
	if !filepath.IsAbs(path) {
		path = "./" + path // so that a name such as -c or +x is not taken for an option
	}
	complete := template
	if !shell.HasSlot(template, "{file}") {
		complete += " " + cmp.Or(arguments[shell.FirstProgram(template)], viArguments)
	}
	command, err := shell.Fill(complete, map[string]string{"{file}": path, "{line}": strconv.Itoa(max(line, 1))})
	if err != nil {
		return "", fmt.Errorf("the editor command %q cannot be used (%w); correct `editor` in the configuration, $VISUAL or $EDITOR", template, err)
	}
	return command, nil
}
