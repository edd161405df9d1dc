package audit

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/drill-tui/drill-tui/internal/ecosystem"
	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/sourcecode"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
	"github.com/drill-tui/drill-tui/model/internal/testparts"
)

// isTest reports whether a file is on the tests' side of the drill that red belongs to. It sides as `prove` does, and
// keeps the choices that were made for a proof.
func (a *Auditor) isTest(red *ledger.Record, file string) bool {
	if red.Proof != "" {
		green := recorded.Latest(a.records, func(r *ledger.Record) bool { return r.Proof == red.Proof && r.Arm == ledger.ArmFix })
		if green != nil && a.statusOf(file, red.Tree, green.Tree) != unchanged {
			return false
		}
		if !sidedByContent(file) && a.statusOf(file, recorded.MadeOn(red), red.Tree) != unchanged {
			return true
		}
	}
	return a.world.IsTest(file) || project.IsTestSettings(file) ||
		project.Names(red.Cmd, file) && a.statusOf(file, a.world.BaseCommit(), a.testTreeOf(red)) == git.Added
}

// mayHoldTests reports, without reading the file, whether a change to it could change one of red's failing tests.
func (a *Auditor) mayHoldTests(red *ledger.Record, file string) bool {
	if testsource.MayHoldInlineTests(file) || a.isTest(red, file) {
		return true
	}
	isNamed := slices.ContainsFunc(failures(red), func(failure ledger.FailedTest) bool { return isNamedBy(failure, file) })
	return project.IsCode(file) && (isNamed || a.world.IsTest(file))
}

// isTestByRule reports whether a compiler or a test runner keeps a file out of the product, whatever --fix says.
func (a *Auditor) isTestByRule(tree, file string) bool {
	return ecosystem.IsLoadedImplicitly(file) ||
		testsource.OnlyTestsCompile(file, func(file string) string { return string(a.world.ReadFile(tree, file)) })
}

// isOwnFileOfTest reports whether a file looks like a test and holds one that failed in red, whatever --fix says.
func (a *Auditor) isOwnFileOfTest(red *ledger.Record, file string) bool {
	if !a.world.IsTest(file) || !project.IsCode(file) || testsource.MayHoldInlineTests(file) {
		return false
	}
	source := a.world.ReadFile(a.testTreeOf(red), file)
	parsed := testparts.Parse(file, string(source))
	if !parsed.HasTests() { // a script, which is one test as a whole
		return project.Names(red.Cmd, file)
	}
	return slices.ContainsFunc(failures(red), func(failure ledger.FailedTest) bool {
		return parsed.Defines(testOf(failure)) || isNamedBy(failure, file)
	})
}

// preload reads files in one go, with those that say whether only tests compile them.
func (a *Auditor) preload(files []string, trees ...string) {
	all := slices.Clone(files)
	for _, file := range files {
		all = append(all, testsource.Declarers(file)...)
	}
	a.world.Preload(all, trees...)
}

const unchanged git.Status = 0

func (a *Auditor) statusOf(file, from, to string) git.Status {
	changes, _ := a.world.Changes(from, to)
	if i, found := slices.BinarySearchFunc(changes, file, func(change git.Change, file string) int { return strings.Compare(change.Path, file) }); found {
		return changes[i].Status
	}
	return unchanged
}

func sidedByContent(file string) bool {
	return testsource.MayHoldInlineTests(file) || project.IsManifest(file) || project.ManifestOf(file) != ""
}

// effect is what a change to one file does.
type effect uint8

const (
	// changesTests is for tests, and for whatever only they compile or need.
	changesTests effect = iota
	// changesWords is for documents, comments and layout.
	changesWords
	changesCode
)

// filesPerRead keeps a comparison that ends early from reading all of a large change.
const filesPerRead = 256

// effects yields each file in which two trees differ, with what that does. It parses a file only when it gets there.
func (a *Auditor) effects(red *ledger.Record, from, to string) iter.Seq2[string, effect] {
	changes, _ := a.world.Changes(from, to)
	return func(yield func(string, effect) bool) {
		for batch := range slices.Chunk(changes, filesPerRead) {
			toRead := slices.DeleteFunc(git.Paths(batch), func(file string) bool { return !project.IsCode(file) || a.isTest(red, file) })
			a.preload(toRead, from, to)
			for _, change := range batch {
				if !yield(change.Path, a.effectOf(red, from, to, change)) {
					return
				}
			}
		}
	}
}

// codeChanges lists the files in which two trees differ, apart from tests, comments and documents.
func (a *Auditor) codeChanges(red *ledger.Record, from, to string) (files []string, known bool) {
	for file, effect := range a.effects(red, from, to) {
		if effect == changesCode {
			files = append(files, file)
		}
	}
	_, known = a.world.Changes(from, to)
	return files, known
}

// differInCode reports whether codeChanges would list a file. It stops at the first.
func (a *Auditor) differInCode(red *ledger.Record, from, to string) bool {
	for _, effect := range a.effects(red, from, to) {
		if effect == changesCode {
			return true
		}
	}
	return false
}

func (a *Auditor) effectOf(red *ledger.Record, from, to string, change git.Change) effect {
	file := change.Path
	isChosenAsFix := red.Sides[file] == ledger.SideFix
	switch {
	case a.isTest(red, file), !isChosenAsFix && a.isDependencyOfTests(from, to, change):
		return changesTests
	case project.IsDocument(file):
		return changesWords
	case !project.IsCode(file) && !sourcecode.HasComments(file):
		return changesCode
	case a.isTestByRule(to, file), change.Status == git.Deleted && a.isTestByRule(from, file), a.isOwnFileOfTest(red, file):
		return changesTests
	}
	before, after := a.world.ReadFile(from, file), a.world.ReadFile(to, file)
	switch {
	case bytes.Equal(before, after): // its mode changed, or it is an empty file that came or went
		return changesCode
	case change.Status != git.Modified && sourcecode.IsOnlyComments(file, slices.Concat(before, after)):
		return changesWords
	case change.Status != git.Modified:
		return changesCode
	}
	oldProduct, oldTests := productOf(red, file, before)
	product, tests := productOf(red, file, after)
	switch {
	case !sourcecode.SameProgram(file, oldProduct, product):
		return changesCode
	case oldTests != tests:
		return changesTests
	}
	return changesWords
}

// productOf takes the tests out of a source file: those that its language sets apart, and those that failed in red.
func productOf(red *ledger.Record, file string, source []byte) (product []byte, tests string) {
	code, tests := testsource.Separate(file, string(source))
	var failing []testparts.Test
	for _, failure := range failures(red) {
		// Elsewhere, a function with the name of the test may be the one that it tests.
		if isNamedBy(failure, file) && mayDefine([]byte(code), failure) {
			failing = append(failing, testOf(failure))
		}
	}
	if len(failing) == 0 {
		return []byte(code), tests
	}
	code, cut := testparts.Cut(file, code, failing)
	return []byte(code), tests + cut
}

// isDependencyOfTests reports whether a change to a manifest or a lock file is one that only tests need.
func (a *Auditor) isDependencyOfTests(from, to string, change git.Change) bool {
	file := change.Path
	// A lock file appears with the first build. Beside a changed manifest, that speaks for it.
	if manifest := project.ManifestOf(file); manifest != "" {
		return change.Status == git.Added || a.statusOf(path.Join(path.Dir(file), manifest), from, to) != unchanged
	}
	return change.Status == git.Modified && project.IsManifest(file) &&
		project.OnlyServesTests(file, string(a.world.ReadFile(from, file)), string(a.world.ReadFile(to, file)))
}
