package audit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/gate"
)

func (a *Auditor) testChanged(red, green *ledger.Record) []gate.Doubt {
	before, after := a.treeOf(red), a.treeOf(green)
	changes, known := a.world.Changes(before, after)
	if !known && red.Tree != "" && after != "" {
		return waivable(gate.Green, gate.TestChanged, gate.Prove, "Git no longer has the code that red ran on, so its test cannot be compared.", proveAgain)
	}
	failing := failingTests{Auditor: a, red: red}
	failing.homes = sync.OnceValue(func() []testFile { return failing.findHomes(git.Paths(changes)) })
	var changed []string
	for _, change := range changes {
		if a.mayHoldTests(red, change.Path) {
			changed = append(changed, failing.changedBy(change, after)...)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	message := "%s changed after red, so the test that passes is not the one that failed."
	if red.Tree == "" {
		message = "%s differs from the commit that red was recorded on, and the plugin does not record which version failed."
	}
	return waivable(gate.Green, gate.TestChanged, gate.Prove, fmt.Sprintf(message, phrase.List(changed, namedFiles)), proveAgain)
}

func (a *Auditor) mayHoldTests(red *ledger.Record, file string) bool {
	return testsource.MayHoldInlineTests(file) || a.isTest(red, file)
}

// failingTests are the tests that failed in red, as red saw them.
type failingTests struct {
	*Auditor
	red *ledger.Record
	// homes are the files that define them, as far as those can be found.
	homes func() []testFile
}

func funcOf(failure ledger.FailedTest) string { return cmp.Or(failure.Func, failure.Name) }

func (f failingTests) testsIn(tree, file string) string {
	source := string(f.world.ReadFile(tree, file))
	if !f.isTest(f.red, file) {
		_, source = testsource.CutInlineTests(file, source)
	}
	return source
}

// editedByRed lists the test files that the drill had edited when red ran.
func (f failingTests) editedByRed() []string {
	changes, _ := f.world.Changes(f.world.BaseCommit(), f.treeOf(f.red))
	return slices.DeleteFunc(git.Paths(changes), func(file string) bool { return !f.mayHoldTests(f.red, file) })
}

// findHomes looks where the log points, among the drill's own tests, and in and beside the files that changed since.
func (f failingTests) findHomes(changed []string) []testFile {
	changed = slices.DeleteFunc(changed, func(file string) bool { return !f.mayHoldTests(f.red, file) })
	places := slices.Concat(changed, f.editedByRed())
	for _, failure := range failures(f.red) {
		places = append(places, ecosystem.PlacesOf(failure.File, changed)...)
	}
	var homes []testFile
	for _, place := range slices.Compact(slices.Sorted(slices.Values(places))) {
		if !project.IsCode(place) {
			continue
		}
		if file := parseTestFile(place, f.testsIn(f.treeOf(f.red), place)); f.textIn(file) != "" {
			homes = append(homes, file)
		}
	}
	return homes
}

func (f failingTests) textIn(home testFile) string {
	var text strings.Builder
	for _, failure := range failures(f.red) {
		text.WriteString(home.textOf(funcOf(failure)))
	}
	return text.String()
}

// changedBy names what a change to a test file alters of the failing tests.
func (f failingTests) changedBy(change git.Change, after string) []string {
	// The plugin's red may have run an uncommitted version of the file, which no tree shows.
	seen := f.red.Tree != ""
	if change.Status == git.Added {
		return onlyIf(seen && (loadsUnasked(change.Path) || !project.IsCode(change.Path) && f.mention(change.Path)), change.Path)
	}
	old := parseTestFile(change.Path, f.testsIn(f.treeOf(f.red), change.Path))
	now := parseTestFile(change.Path, f.testsIn(after, change.Path))
	if old.source == now.source || project.IsCode(old.path) && sameWords(old.source, now.source) {
		return nil
	}
	var changed []string
	failed := failures(f.red)
	// Data has no tests to tell apart, and an unknown runner names none.
	wholeFile := (len(failed) == 0 || len(old.definitions) == 0) && f.mayUse(old.path)
	for _, failure := range failed {
		switch text := old.textOf(funcOf(failure)); {
		case text == "":
			wholeFile = wholeFile || hasPathSuffix(old.path, failure.File) || hasPathSuffix(failure.File, old.path)
		case !sameWords(text, now.textOf(funcOf(failure))):
			changed = append(changed, funcOf(failure))
		}
	}
	if len(changed) == 0 {
		return onlyIf(seen && (wholeFile || f.borrowedHelperChanged(old, now)), old.path)
	}
	return slices.Compact(changed)
}

// loadsUnasked reports whether a runner reads the file for every test.
func loadsUnasked(file string) bool {
	return project.IsTestSettings(file) || ecosystem.IsLoadedImplicitly(file)
}

func onlyIf(condition bool, file string) []string {
	if condition {
		return []string{file}
	}
	return nil
}

// mayUse reports whether a file without tests of its own is likely to be part of red's. Where the drill brought no
// test, what failed is one that was there before, and nothing says which files that reads.
func (f failingTests) mayUse(file string) bool {
	edited := f.editedByRed()
	return loadsUnasked(file) || strings.Contains(f.red.Cmd, file) || len(edited) == 0 || slices.Contains(edited, file) || f.mention(file)
}

// mention reports whether a failing test names the data file, or the file is named after it.
func (f failingTests) mention(file string) bool {
	name := path.Base(file)
	return slices.ContainsFunc(failures(f.red), func(failure ledger.FailedTest) bool {
		return slices.Contains(identifier().FindAllString(file, -1), funcOf(failure))
	}) || slices.ContainsFunc(f.homes(), func(home testFile) bool { return strings.Contains(f.textIn(home), name) })
}

// borrowedHelperChanged compares what the failing tests take from a file other than their own.
func (f failingTests) borrowedHelperChanged(old, now testFile) bool {
	return slices.ContainsFunc(f.homes(), func(home testFile) bool {
		if home.path == old.path || !old.lendsTo(home) {
			return false
		}
		borrowed := home.undefined(f.textIn(home))
		text := old.helpers(borrowed, nil)
		return text != "" && !sameWords(text, now.helpers(borrowed, nil))
	})
}

func hasPathSuffix(file, suffix string) bool {
	return file == suffix || strings.HasSuffix(file, "/"+suffix)
}
