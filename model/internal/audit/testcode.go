package audit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/drill-tui/drill-tui/internal/distinct"
	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/phrase"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/sourcecode"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/advice"
	"github.com/drill-tui/drill-tui/model/internal/gate"
	"github.com/drill-tui/drill-tui/model/internal/testparts"
)

// testChanged doubts a green that saw another version of a test that failed in red.
func (a *Auditor) testChanged(red, green *ledger.Record) []gate.Doubt {
	before, after := a.testTreeOf(red), a.testTreeOf(green)
	changes, known := a.world.Changes(before, after)
	if !known && red.Tree != "" && after != "" {
		return waivable(gate.Green, gate.TestChanged, gate.Prove, "Git no longer has the code that red ran on, so its test cannot be compared.", proveAgain)
	}
	changed := a.compareTests(red, after, changes).changed()
	if len(changed) == 0 {
		return nil
	}
	message := "%s changed after red, so the test that passes is not the one that failed."
	if red.Tree == "" {
		message = "%s differs from the commit that red was recorded on, and the plugin does not record which version failed."
	}
	return waivable(gate.Green, gate.TestChanged, gate.Prove, fmt.Sprintf(message, phrase.List(changed, namedFiles)), proveAgain)
}

// testChangedByFix doubts a proof whose fix, as --fix can arrange, has an edit of a failing test in it.
func (a *Auditor) testChangedByFix(red, green *ledger.Record) []gate.Doubt {
	changes, _ := a.world.Changes(red.Tree, green.Tree)
	changed := a.compareTests(red, green.Tree, changes).editedInOwnFile()
	if len(changed) == 0 {
		return nil
	}
	message := fmt.Sprintf("The fix edits %s itself, so the test that passes is not the one that failed.", phrase.List(changed, namedFiles))
	return waivable(gate.Green, gate.TestChanged, gate.Prove, message, advice.Do(advice.Prove, "name the test's file with --test, and run both arms"))
}

// testTreeOf is the code that a run saw, with the tests that git ignores.
func (a *Auditor) testTreeOf(run *ledger.Record) string {
	return cmp.Or(run.TreeWithIgnoredTests(), a.treeOf(run))
}

func funcOf(failure ledger.FailedTest) string { return cmp.Or(failure.Func, failure.Name) }

func testOf(failure ledger.FailedTest) testparts.Test {
	return testparts.Test{Title: funcOf(failure), FullName: failure.Name}
}

// testComparison holds the tests that failed in red against a later tree.
type testComparison struct {
	*Auditor
	red           *ledger.Record
	before, after *testTree
	// changes are those to files that may hold tests, or their data.
	changes []git.Change
	// editedByRed lists the files of that kind that the drill had edited when red ran.
	editedByRed func() []string
	// found has red's failing tests, as far as their source can be found.
	found func() []foundTest
}

// foundTest is a failing test as red saw it.
type foundTest struct {
	failure ledger.FailedTest
	home    string
	code    testparts.Code
}

func (a *Auditor) compareTests(red *ledger.Record, after string, changes []git.Change) *testComparison {
	c := &testComparison{Auditor: a, red: red, before: a.testTree(red, a.testTreeOf(red)), after: a.testTree(red, after)}
	isIrrelevant := func(change git.Change) bool { return !a.mayHoldTests(red, change.Path) }
	c.changes = slices.DeleteFunc(slices.Clone(changes), isIrrelevant)
	c.editedByRed = sync.OnceValue(func() []string {
		edits, _ := a.world.Changes(a.world.BaseCommit(), c.before.tree)
		return git.Paths(slices.DeleteFunc(slices.Clone(edits), isIrrelevant))
	})
	c.found = sync.OnceValue(c.findTests)
	return c
}

// sources lists where the failing tests and their helpers may be: where the log points, among the drill's own tests,
// and in the files that changed since.
func (c *testComparison) sources() []string {
	changed := git.Paths(c.changes)
	places := slices.Concat(changed, c.editedByRed())
	for _, failure := range failures(c.red) {
		places = append(places, ecosystem.PlacesOf(failure.File, changed)...)
	}
	places = slices.DeleteFunc(places, func(file string) bool { return !project.IsCode(file) })
	return distinct.Sorted(places)
}

func (c *testComparison) findTests() []foundTest {
	sources := c.sources()
	c.before.load(sources)
	c.after.load(sources)
	var found []foundTest
	for _, failure := range failures(c.red) {
		for _, home := range c.before.homesOf(failure) {
			found = append(found, foundTest{failure, home, c.before.codeOf(failure, home)})
		}
	}
	return found
}

// changed names the failing tests that differ, and the other files in which something that they use does.
func (c *testComparison) changed() []string {
	if len(c.changes) == 0 {
		return nil
	}
	names := c.editedInOwnFile()
	// The plugin's red may have run an uncommitted version of any file, which no tree shows.
	if c.red.Tree == "" {
		return names
	}
	for _, test := range c.found() {
		now := c.codeNow(test)
		for _, change := range c.changes {
			if change.Path != test.home && test.code[change.Path] != now[change.Path] {
				names = append(names, change.Path)
			}
		}
	}
	for _, change := range c.changes {
		if c.countsAsAWhole(change) && !c.isSameFile(change) {
			names = append(names, change.Path)
		}
	}
	return distinct.Sorted(names)
}

// editedInOwnFile names the failing tests whose code differs in the file that defines them.
func (c *testComparison) editedInOwnFile() []string {
	if len(c.changes) == 0 {
		return nil
	}
	var names []string
	for _, test := range c.found() {
		if c.statusOf(test.home, c.before.tree, c.after.tree) != unchanged && test.code[test.home] != c.codeNow(test)[test.home] {
			names = append(names, funcOf(test.failure))
		}
	}
	return distinct.Sorted(names)
}

// codeNow is a test's code in the later tree. If its file has another name there, the code has it under the old one.
func (c *testComparison) codeNow(test foundTest) testparts.Code {
	home := test.home
	if c.statusOf(home, c.before.tree, c.after.tree) == git.Deleted {
		isNew := func(file string) bool { return c.statusOf(file, c.before.tree, c.after.tree) == git.Added }
		homes := c.after.homesOf(test.failure)
		if i := slices.IndexFunc(homes, isNew); i >= 0 {
			home = homes[i]
		}
	}
	code := c.after.codeOf(test.failure, home)
	if home != test.home {
		code[test.home] = code[home]
		delete(code, home)
	}
	return code
}

// countsAsAWhole reports whether any change to a file counts, because the tests that use it cannot be told apart.
func (c *testComparison) countsAsAWhole(change git.Change) bool {
	file := change.Path
	switch {
	case project.IsTestSettings(file):
		return true
	case !project.IsCode(file) && change.Status == git.Added:
		return c.isMentioned(file)
	case !project.IsCode(file):
		return c.mayUse(file)
	case change.Status != git.Added && project.Names(c.red.Cmd, file) && !c.before.parse(file).HasTests():
		return true // a script that runs the tests
	}
	failed := failures(c.red)
	lost := slices.DeleteFunc(slices.Clone(failed), func(failure ledger.FailedTest) bool {
		return slices.ContainsFunc(c.found(), func(test foundTest) bool { return test.failure == failure })
	})
	switch {
	case len(failed) > 0 && len(lost) == 0:
		return false
	case ecosystem.IsLoadedImplicitly(file):
		return true
	case change.Status == git.Added:
		return false
	case slices.ContainsFunc(lost, func(failure ledger.FailedTest) bool { return isNamedBy(failure, file) }):
		return true
	case len(failed) > 0 && c.before.parse(file).HasTests():
		// A test with a computed title is in some file with tests. If the log does not say which, red's own are meant.
		return slices.ContainsFunc(lost, func(failure ledger.FailedTest) bool { return failure.File == "" }) && slices.Contains(c.editedByRed(), file)
	}
	return c.mayUse(file)
}

func (c *testComparison) isSameFile(change git.Change) bool {
	file := change.Path
	if !project.IsCode(file) || c.isTest(c.red, file) {
		return change.Status == git.Modified &&
			sourcecode.SameCode(file, c.world.ReadFile(c.before.tree, file), c.world.ReadFile(c.after.tree, file))
	}
	// Of a file of the product, only the tests inside it count. Its examples may be the ones that failed.
	return sourcecode.SameCode(file, []byte(c.before.testsIn(file)), []byte(c.after.testsIn(file))) && c.keepsExamples(file)
}

// keepsExamples reports whether a file still has each example of its documentation, if a failure points to the file.
func (c *testComparison) keepsExamples(file string) bool {
	if !slices.ContainsFunc(failures(c.red), func(failure ledger.FailedTest) bool { return isNamedBy(failure, file) }) {
		return true
	}
	now := sourcecode.Examples(file, c.world.ReadFile(c.after.tree, file))
	return len(absent(sourcecode.Examples(file, c.world.ReadFile(c.before.tree, file)), now)) == 0
}

// mayUse reports whether a file without tests of its own is likely to be part of red's. Where the drill brought no
// test, what failed is one that was there before, and nothing says which files that reads.
func (c *testComparison) mayUse(file string) bool {
	edited := c.editedByRed()
	return strings.Contains(c.red.Cmd, file) || len(edited) == 0 || slices.Contains(edited, file) || c.isMentioned(file)
}

var identifier = lazyre.New(`[\pL_][\pL\pN_]*`)

// isMentioned reports whether a failing test names the file, or the file is named after one.
func (c *testComparison) isMentioned(file string) bool {
	words := identifier().FindAllString(file, -1)
	if slices.ContainsFunc(failures(c.red), func(failure ledger.FailedTest) bool { return slices.Contains(words, funcOf(failure)) }) {
		return true
	}
	for _, test := range c.found() {
		for _, text := range test.code {
			if strings.Contains(text, path.Base(file)) {
				return true
			}
		}
	}
	return false
}

// isNamedBy reports whether the log puts a failure in the file. A log may give more of the path, or less.
func isNamedBy(failure ledger.FailedTest, file string) bool {
	return file == failure.File || strings.HasSuffix(file, "/"+failure.File) || strings.HasSuffix(failure.File, "/"+file)
}
