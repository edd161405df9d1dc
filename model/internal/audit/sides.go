package audit

import (
	"path"
	"slices"

	"github.com/drill-tui/drill-tui/internal/git"
	"github.com/drill-tui/drill-tui/internal/project"
	"github.com/drill-tui/drill-tui/internal/testsource"
	"github.com/drill-tui/drill-tui/ledger"
	"github.com/drill-tui/drill-tui/model/internal/recorded"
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
		project.Names(red.Cmd, file) && a.statusOf(file, a.world.BaseCommit(), a.treeOf(red)) == git.Added
}

const unchanged git.Status = 0

func (a *Auditor) statusOf(file, from, to string) git.Status {
	changes, _ := a.world.Changes(from, to)
	if i := slices.IndexFunc(changes, func(change git.Change) bool { return change.Path == file }); i >= 0 {
		return changes[i].Status
	}
	return unchanged
}

func sidedByContent(file string) bool {
	return testsource.MayHoldInlineTests(file) || project.IsManifest(file) || project.ManifestOf(file) != ""
}

// codeChanges lists the files in which two trees differ, tests aside.
func (a *Auditor) codeChanges(red *ledger.Record, from, to string) (files []string, known bool) {
	changes, known := a.world.Changes(from, to)
	for _, change := range changes {
		if !a.isTest(red, change.Path) && !a.onlyServesTests(from, to, change) {
			files = append(files, change.Path)
		}
	}
	return files, known
}

func (a *Auditor) onlyServesTests(from, to string, change git.Change) bool {
	file := change.Path
	// A lock file appears with the first build. Beside a changed manifest, that speaks for it.
	if manifest := project.ManifestOf(file); manifest != "" {
		return change.Status == git.Added || a.statusOf(path.Join(path.Dir(file), manifest), from, to) != unchanged
	}
	if change.Status != git.Modified || !sidedByContent(file) {
		return false
	}
	before, after := string(a.world.ReadFile(from, file)), string(a.world.ReadFile(to, file))
	if project.IsManifest(file) {
		return project.OnlyServesTests(file, before, after)
	}
	before, _ = testsource.CutInlineTests(file, before)
	after, _ = testsource.CutInlineTests(file, after)
	return sameWords(before, after)
}
