package audit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

// codeChanges lists the files in which two trees differ, tests aside.
func (a *Auditor) codeChanges(from, to string) (files []string, known bool) {
	changes, known := a.world.Changes(from, to)
	for _, change := range changes {
		if !a.world.IsTest(change.Path) && !a.onlyInlineTestsDiffer(from, to, change) {
			files = append(files, change.Path)
		}
	}
	return files, known
}

func mayHoldInlineTests(file string) bool { return path.Ext(file) == ".rs" }

func (a *Auditor) onlyInlineTestsDiffer(from, to string, change git.Change) bool {
	if change.Status != git.Modified || !mayHoldInlineTests(change.Path) {
		return false
	}
	before, _ := project.CutInlineTests(change.Path, string(a.world.ReadFile(from, change.Path)))
	after, _ := project.CutInlineTests(change.Path, string(a.world.ReadFile(to, change.Path)))
	return sameWords(before, after)
}

// sameWords ignores white space, so that a formatter changes no test.
func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func (a *Auditor) testChanged(red, green *ledger.Record) []gate.Doubt {
	before, after := a.treeOf(red), a.treeOf(green)
	changes, known := a.world.Changes(before, after)
	fix := orWaive(gate.Green, gate.TestChanged, proveAgain)
	if !known && red.Tree != "" && after != "" {
		return raise(gate.TestChanged, gate.Prove, "Git no longer has the code that red ran on, so its test cannot be compared.", fix)
	}
	var changed []string
	for _, change := range changes {
		if change.Status == git.Added || !a.world.IsTest(change.Path) && !mayHoldInlineTests(change.Path) {
			continue
		}
		if old, now := a.testsIn(before, change.Path), a.testsIn(after, change.Path); !sameWords(old, now) {
			changed = append(changed, a.changedIn(red, parseTestFile(change.Path, old), parseTestFile(change.Path, now))...)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	message := fmt.Sprintf("%s changed after red, so the test that passes is not the one that failed.", phrase.List(changed, namedFiles))
	return raise(gate.TestChanged, gate.Prove, message, fix)
}

func (a *Auditor) testsIn(tree, file string) string {
	source := string(a.world.ReadFile(tree, file))
	if !a.world.IsTest(file) {
		_, source = project.CutInlineTests(file, source)
	}
	return source
}

// changedIn names what differs between two versions of a file and matters to red's failure.
func (a *Auditor) changedIn(red *ledger.Record, old, now testFile) []string {
	var changed []string
	failed := failures(red)
	// Data has no tests to tell apart, and an unknown runner names none.
	wholeFile := (len(failed) == 0 || len(old.definitions) == 0) && a.belongsToTheDrill(red, old.path)
	for _, failure := range failed {
		name := cmp.Or(failure.Func, failure.Name)
		switch text := old.textOf(name); {
		case text == "":
			wholeFile = wholeFile || hasPathSuffix(old.path, failure.File) || hasPathSuffix(failure.File, old.path)
		case !sameWords(text, now.textOf(name)):
			changed = append(changed, name)
		}
	}
	// The plugin's red may have run an uncommitted version of the file, which no tree shows.
	if len(changed) == 0 && wholeFile && red.Tree != "" {
		return []string{old.path}
	}
	return slices.Compact(changed)
}

// belongsToTheDrill reports whether red's command names the test file, or the drill had edited it by then.
func (a *Auditor) belongsToTheDrill(red *ledger.Record, file string) bool {
	if strings.Contains(red.Cmd, file) {
		return true
	}
	changes, known := a.world.Changes(a.world.BaseCommit(), red.Tree)
	return !known || slices.Contains(git.Paths(changes), file)
}

func hasPathSuffix(file, suffix string) bool {
	return file == suffix || strings.HasSuffix(file, "/"+suffix)
}
