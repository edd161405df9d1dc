// Package editor builds the shell line that opens a file at a line.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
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
	command, err := fillTemplate(template, path, max(line, 1))
	if err != nil {
		return "", fmt.Errorf("the editor command %q cannot be used (%w); correct `editor` in the configuration, $VISUAL or $EDITOR", template, err)
	}
	return command, nil
}

func fillTemplate(template, path string, line int) (string, error) {
	script, err := parse(template)
	if err != nil {
		return "", err
	}
	if len(offsetsOf(fileSlot, template)) == 0 {
		script, err = parse(template + " " + cmp.Or(arguments[programOf(script)], viArguments))
		if err != nil {
			return "", err
		}
	}
	// The printer writes `command` as $(command), which is the only form in which quotes protect every name.
	var printed strings.Builder
	if err := syntax.NewPrinter().Print(&printed, script); err != nil {
		return "", err
	}
	template = strings.TrimSuffix(printed.String(), "\n")
	template = replaceSlots(template, lineSlot, func(int) string { return strconv.Itoa(line) })

	names, err := quotedNames(template, path)
	if err != nil {
		return "", err
	}
	return replaceSlots(template, fileSlot, func(index int) string { return names[index] }), nil
}

// programOf is the name of the first program that a script calls, without its folder.
func programOf(script *syntax.File) string {
	for node := range syntax.Preorder(script) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			return filepath.Base(unquoted(call.Args[0].Parts))
		}
	}
	return ""
}
