package document

import (
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/shell"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// Undo says how to get from HEAD to the code that red ran on: the base with only the tests.
type Undo struct {
	// Base is a commit that HEAD descends from.
	Base string
	// Fix has the files that go back to their version in Base. Kept has the other files that differ from Base.
	Fix, Kept []string
	// Mixed has the files, among Kept, that hold both tests and fix. Patch takes the fix out of them.
	Mixed []string
	Patch string
}

const (
	// abbreviated is enough of a commit's id for a repository of any size.
	abbreviated = 12
	// A longer patch or command is more than a reader wants to paste.
	longestPatch   = 40 // lines
	longestCommand = 2000
)

// recheck tells a maintainer how to see the test fail and pass, with nothing but git and the project's own runner.
func (d *Drill) recheck() string {
	if d.Undo == nil || !d.IsProven() {
		return ""
	}
	red, green := d.Gate(gate.Red).Record, d.Gate(gate.Green).Record
	if red.Cmd == "" || green.Cmd == "" {
		return ""
	}
	undo, note := d.undoCommands()
	redo := "git restore --source=HEAD --staged --worktree -- " + d.Undo.pathspecs(slices.Concat(d.Undo.Fix, d.Undo.Mixed))
	if red.Rate() != nil {
		note = phrase.Join(" ", note, "You may have to run it several times.")
	}
	first := phrase.Join("\n", undo, d.command(red.Cmd))
	second := phrase.Join("\n", redo, d.command(green.Cmd))
	// To clean a file's name after it was quoted could undo the quoting.
	isClean := d.plain(undo) == undo && d.plain(redo) == redo
	if !isClean || len(first) > 2*longestCommand || len(second) > longestCommand {
		return "To check this yourself, put back the base's version of every changed file that is not a test, and run the command in the table."
	}
	return blocks(
		phrase.Join(" ", "To check this yourself, start at the top of a clean checkout of this branch. Take the fix out, and the test fails.", note),
		Fence("sh", first),
		"Put the fix back, and it passes.",
		Fence("sh", second),
	)
}

// undoCommands takes the fix out. The note is for a step that needs the reader's help.
func (d *Drill) undoCommands() (commands, note string) {
	undo := d.Undo
	source := "--source=" + undo.Base[:min(len(undo.Base), abbreviated)]
	var lines []string
	if len(undo.Fix) > 0 {
		lines = append(lines, "git restore "+source+" --staged --worktree -- "+undo.pathspecs(undo.Fix))
	}
	switch {
	case len(undo.Mixed) == 0:
	// A patch that lost a secret or a carriage return would not apply.
	case strings.Count(undo.Patch, "\n") <= longestPatch && len(undo.Patch) <= longestCommand && d.plain(undo.Patch) == undo.Patch:
		lines = append(lines, "git apply --index <<'EOF'\n"+undo.Patch+"EOF")
	default:
		lines = append(lines, "git restore "+source+" --patch -- "+undo.pathspecs(undo.Mixed))
		note = "Git will ask about each hunk: answer `y` for the fix and `n` for tests."
	}
	return strings.Join(lines, "\n"), note
}

// pathspecs names some of the changed files as git's arguments. Where that is much shorter, it names all but the others.
func (u *Undo) pathspecs(files []string) string {
	const slack = 4
	named := map[string]bool{}
	for _, file := range files {
		named[file] = true
	}
	others := slices.DeleteFunc(slices.Concat(u.Fix, u.Kept), func(file string) bool { return named[file] })
	if len(files) <= len(others)+slack {
		return shell.Join(each(files, pathspec)...)
	}
	excluded := each(others, func(file string) string { return ":(exclude,literal)" + file })
	return shell.Join(append([]string{"."}, excluded...)...)
}

// pathspec names a file to git, which would read some characters as a pattern.
func pathspec(file string) string {
	if strings.ContainsAny(file, `:*?[\`) {
		return ":(literal)" + file
	}
	return file
}

// command is a line for the reader's shell. One that would change that shell, or end it, runs in a subshell.
func (s Scrubber) command(line string) string {
	line = strings.TrimSpace(s.plain(line))
	for _, words := range shell.Commands(line) {
		if len(words) == 0 || !changesShell[words[0].Text] {
			continue
		}
		if strings.ContainsAny(line, "#\n") { // a comment or a here-document would swallow the bracket
			return "(\n" + line + "\n)"
		}
		return "( " + line + " )"
	}
	return line
}

var changesShell = map[string]bool{"cd": true, "pushd": true, "exit": true, "exec": true, "export": true, "set": true, "source": true, ".": true}
