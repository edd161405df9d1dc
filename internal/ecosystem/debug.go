package ecosystem

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/internal/testcase"
)

// Stop is a line at which a debugger stops. File is an absolute path.
type Stop struct {
	File string
	Line int
}

// A debugSession is one test to run under a debugger.
type debugSession struct {
	// words are those of the command that runs only this test.
	words []string
	test  testcase.ID
	stops []Stop
	// tempDir is a folder for the debugger's own files.
	tempDir string
}

// Debugger is a shell line that starts a debugger.
type Debugger struct {
	Line string
	// Program has to be installed for it, as Install says. Both are "" if the runner brings its debugger along.
	Program, Install string
}

// Debug returns the debugger for an invocation that Only has narrowed to one test. It starts in the invocation's folder.
func Debug(narrowed invocation.Invocation, test testcase.ID, stops []Stop, tempDir string) (debugger Debugger, isKnown bool) {
	words := shell.PlainCommand(narrowed.Line)
	for _, eco := range table {
		if eco.debug == nil || len(words) == 0 {
			continue
		}
		if debugger = eco.debug(debugSession{slices.Clone(words), test, stops, tempDir}); debugger.Line != "" {
			return debugger, true
		}
	}
	return debugger, false
}

// commands are what Delve and pdb both take to run up to the first stop.
func (s debugSession) commands() (lines []string) {
	for _, stop := range s.stops {
		lines = append(lines, fmt.Sprintf("break %s:%d", stop.File, stop.Line))
	}
	if len(lines) == 0 {
		return nil
	}
	return append(lines, "continue")
}

func delve(s debugSession) Debugger {
	run := slices.Index(s.words, "-run")
	if s.words[0] != "go" || run < 0 {
		return Debugger{}
	}
	script := filepath.Join(s.tempDir, "delve.init")
	words := []string{"dlv", "test", "--init", script, "--output", filepath.Join(s.tempDir, "debug.test")}
	var buildFlags []string
	for i, word := range s.words[:run] {
		if word == "-race" || strings.HasPrefix(word, "-tags=") {
			buildFlags = append(buildFlags, word)
		} else if word == "-tags" {
			buildFlags = append(buildFlags, "-tags="+strings.ReplaceAll(s.words[i+1], " ", ","))
		}
	}
	if len(buildFlags) > 0 {
		words = append(words, "--build-flags="+strings.Join(buildFlags, " "))
	}
	words = append(words, s.test.Path[0], "--", "-test.run="+s.words[run+1])
	writeScript := shell.Join(append([]string{"printf", `%s\n`}, s.commands()...)...) + " >" + shell.Quote(script)
	return Debugger{Line: writeScript + " && " + shell.Join(words...), Program: "dlv", Install: "go install github.com/go-delve/delve/cmd/dlv@latest"}
}

func pdb(s debugSession) Debugger {
	underPdb := []string{"-m", "pdb"}
	for _, command := range s.commands() {
		underPdb = append(underPdb, "-c", command)
	}
	words := s.words
	if runs(words, "pytest") {
		words = append(words, "-s") // otherwise pytest keeps the terminal from pdb
	}
	for i, word := range words {
		program := path.Base(word)
		switch {
		case strings.HasPrefix(program, "python"):
			return Debugger{Line: shell.Join(slices.Insert(words, i+1, underPdb...)...)}
		case program == "pytest":
			python := strings.TrimSuffix(word, program) + "python3"
			return Debugger{Line: shell.Join(slices.Concat(words[:i], []string{python}, underPdb, []string{"-m", program}, words[i+1:])...)}
		}
	}
	return Debugger{}
}
