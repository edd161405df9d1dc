// Package invocation describes a command as a value that can be stored and repeated whole: its folder, its shell line,
// its variables, the results that it writes and its time limit.
package invocation

import (
	"slices"
	"strings"
	"time"

	"github.com/drill-tui/drill-tui/internal/shell"
)

// Invocation is one command for one project. A run is a list of them, and all of them run.
type Invocation struct {
	// Dir is where the command starts, relative to the repository's top; "" is the top itself.
	Dir string `json:"dir,omitempty"`
	// Line is a line for bash.
	Line string `json:"line"`
	// Env holds further variables, each as NAME=value.
	Env []string `json:"env,omitempty"`
	// Results is the JUnit XML that the command writes: a file, a folder or a glob. It is absolute, or relative to the
	// repository's top. Without it the tests are read from the log.
	Results string `json:"results,omitempty"`
	// Timeout is the configured one when zero, and none when negative.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// ShellLine is the line that does the same when it is typed at the repository's top.
func (i Invocation) ShellLine() string {
	line := i.Line
	if len(i.Env) > 0 {
		line = shell.Join(append([]string{"export"}, i.Env...)...) + "; " + line
	}
	if i.Dir == "" {
		return line
	}
	dir := i.Dir
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	if shell.IsAndList(line) {
		return "cd " + shell.Quote(dir) + " && " + line
	}
	// After `cd DIR && a; b`, b would run even if the folder is missing.
	return "cd " + shell.Quote(dir) + " || exit 127; " + line
}

// ShellLines has the shell line of each invocation.
func ShellLines(run []Invocation) (lines []string) {
	for _, each := range run {
		lines = append(lines, each.ShellLine())
	}
	return lines
}

// ShellLine is the one line that stands for a run in records and messages.
func ShellLine(run []Invocation) string {
	if len(run) == 1 {
		return run[0].ShellLine()
	}
	lines := ShellLines(run)
	for n, each := range run {

		if each.Dir != "" || !shell.IsAndList(lines[n]) {
			lines[n] = "(" + lines[n] + ")"
		}
	}
	return strings.Join(lines, " && ")
}

// Parse turns a line that someone typed at the repository's top into an invocation. A `cd` at its start, into a
// folder of the repository, becomes Dir.
func Parse(line string) Invocation {
	dir, rest, found := shell.CutLeadingCd(line)
	if !found {
		return Invocation{Line: line}
	}
	return Invocation{Dir: dir, Line: rest}
}

// For returns the invocations of a shell line: the known ones if they amount to that very line, and otherwise what
// Parse makes of it. So what runs is always what the user was shown, whatever a ledger or a request claims.
func For(line string, known []Invocation) []Invocation {
	parsed := Parse(line)
	if len(known) > 0 && (ShellLine(known) == line || ShellLine(known) == parsed.ShellLine()) {
		return slices.Clone(known)
	}
	return []Invocation{parsed}
}
