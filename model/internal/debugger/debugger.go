// Package debugger writes the shell line that runs one test under a debugger, stopped at a line.
package debugger

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/invocation"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/pins"
	"github.com/drill-tui/drill-tui/model/internal/task"
)

// Request is a test, and the line to stop at.
type Request struct {
	Test pins.Test
	// File is a path from the repository's top. Without it, the debugger stops only at the line that localize names.
	File string
	Line int
}

// Session is a debugger that is ready to be started in the user's terminal.
type Session struct {
	// Line is a shell line for the repository's top.
	Line string
	// Commands are the shell lines that it is made from, and that the repository or its ledger may have chosen.
	Commands []string
}

// Plan prepares a session. The setting debug.command comes before the debuggers that the ecosystems know.
func Plan(t *task.Task, r Request) (Session, error) {
	if err := t.Workspace.CheckWritable(); err != nil {
		return Session{}, err
	}
	session := Session{Commands: pins.Commands([]pins.Test{r.Test})}
	run := r.Test.Alone()
	var err error
	if template := t.Config().DebugCommand; template != "" {
		if t.Config().FromRepo("debug.command") {
			session.Commands = append(session.Commands, template)
		}
		run.Line, err = fillTemplate(template, run, r, t.Root)
	} else {
		run.Line, err = knownDebugger(t, run, r)
	}
	session.Line = run.ShellLine()
	return session, err
}

func fillTemplate(template string, narrowed invocation.Invocation, r Request, top string) (string, error) {
	line, err := shell.Fill(template, map[string]string{
		"{file}": filepath.Join(top, r.File), "{line}": strconv.Itoa(max(r.Line, 1)),
		"{test}": r.Test.ID.Path[len(r.Test.ID.Path)-1], "{command}": narrowed.Line,
	})
	if err != nil {
		return "", fmt.Errorf("debug.command cannot be used (%w); correct it in the configuration", err)
	}
	return line, nil
}

func knownDebugger(t *task.Task, narrowed invocation.Invocation, r Request) (string, error) {
	tempDir, err := t.Workspace.TempFolder()
	if err != nil {
		return "", err
	}
	debugger, isKnown := ecosystem.Debug(narrowed, r.Test.ID, stops(t, r), tempDir)
	if !isKnown {
		return "", fmt.Errorf("no debugger is known for `%s`; set debug.command in .drill.toml, with {file}, {line}, {test} or {command} in it",
			phrase.Cut(r.Test.RanBy.Line, 60))
	}
	if _, err := exec.LookPath(debugger.Program); debugger.Program != "" && err != nil {
		return "", fmt.Errorf("%s is not installed; install it with `%s`", debugger.Program, debugger.Install)
	}
	return debugger.Line, nil
}

// stops are the request's line, and the one that localize names.
func stops(t *task.Task, r Request) (all []ecosystem.Stop) {
	add := func(file string, line int) {
		stop := ecosystem.Stop{File: filepath.Join(t.Root, file), Line: line}
		// A debugger would read what follows a line break, or pdb's separator, as a further command.
		isOneWord := !strings.ContainsAny(file, "\r\n") && !strings.Contains(file, ";;")
		if line > 0 && filepath.IsLocal(file) && isOneWord && !slices.Contains(all, stop) {
			all = append(all, stop)
		}
	}
	if marked := gate.Deciding(gate.Localize, t.Records); marked != nil && len(marked.Files) > 0 {
		file, number, _ := strings.Cut(marked.Files[0], ":")
		line, _ := strconv.Atoi(number) // a file without a line is no stop
		add(file, line)
	}
	add(r.File, r.Line)
	return all
}
